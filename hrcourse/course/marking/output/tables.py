"""The gradebook, in the columns that the class's platform imports, and the marks behind it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction

from hrcourse import tabular
from hrcourse.course.marking.intake.students import BLACKBOARD, CANVAS, MOODLE, Student
from hrcourse.course.marking.scores import Script, shown


def gradebook(scripts: Sequence[Script], unread: Iterable[Student]) -> str:
    """A sheet that was not marked has an empty cell, which is not a zero."""
    students = sorted({*(s.student for s in scripts), *unread}, key=lambda s: str(s).casefold())
    out_of = dict(sorted((script.paper.title, script.paper.marks) for script in scripts))
    totals = {(script.student, script.paper.title): script.total for script in scripts}
    platforms = Counter(student.platform for student in students if student.platform)
    platform = max(platforms, key=platforms.__getitem__, default="")
    rows = []
    for student in students:
        marks = {title: totals.get((student, title)) for title in out_of}
        rows.append(_who(student, platform) | {title: shown(m) for title, m in marks.items()})
        if platform == MOODLE:
            given = [mark for mark in marks.values() if mark is not None]
            rows[-1]["Grade"] = shown(sum(given, Fraction(0)) if given else None)
    table: list[Sequence[object]] = [[*rows[0]], *([*row.values()] for row in rows)]
    if platform == CANVAS:
        table.insert(1, ["Points Possible", "", "", "", "", *out_of.values()])
    return tabular.to_csv(table)


def _who(student: Student, platform: str) -> dict[str, str]:
    if platform == CANVAS:
        unknown = dict.fromkeys(["SIS User ID", "SIS Login ID", "Section"], "")
        return {"Student": student.name, "ID": student.id} | unknown
    if platform == MOODLE:
        who = {"Identifier": f"Participant {student.id}", "Full name": student.name}
        return who | {"Grade": "", "Last modified (grade)": ""}
    if platform == BLACKBOARD:
        return {"Username": student.id or student.name}
    return {"Student": student.name}


def details(scripts: Sequence[Script]) -> str:
    head = ["Student", "Sheet", "Exercise", "Status", "Mark", "Out of", "Remark", "File"]
    rows = [
        [
            *(str(script.student), script.paper.title, line.task.name, line.verdict.status),
            *(shown(line.mark), line.task.marks, line.verdict.message, line.file),
        ]
        for script in scripts
        for line in script.lines
    ]
    return "\ufeff" + tabular.to_csv([head, *rows])  # without the mark, Excel garbles names
