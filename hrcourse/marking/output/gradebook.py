"""Makes the gradebook, in the columns that the class's platform imports.

A row is written only for a student whose place on the platform is certain, and no mark is ever
empty, since a platform may take that as an order to erase the one that it has.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from fractions import Fraction
from typing import NamedTuple

from hrcourse.common import tabular
from hrcourse.marking.class_lists import ClassList, ClassListEntry
from hrcourse.marking.intake.platforms import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE
from hrcourse.marking.intake.students import Submitter
from hrcourse.marking.output import matching
from hrcourse.marking.output.folder import slug
from hrcourse.marking.scores import UNREAD, MarkedSheet, shown

NAME = "gradebook.csv"
NEEDED = {
    MOODLE: "the assignment's grading worksheet",
    BRIGHTSPACE: "an export of the grades with usernames and names",
    BLACKBOARD: "a download of the Grade Centre",
    CANVAS: "an export of the gradebook",
}
PRESUMED = (
    f"{NAME} suits an assignment for individuals, on a Moodle in English. "
    f"For groups or another language, grade again with --students and {NEEDED[MOODLE]}."
)
Table = list[Sequence[object]]
Marks = Mapping[str, Fraction]  # by the sheet's title


class Gradebook(NamedTuple):
    """`imports` names those of the `files` that the platform takes."""

    files: dict[str, str]
    imports: list[str]
    remarks: list[str]


def gradebook(
    marked_sheets: Sequence[MarkedSheet], unread: Iterable[Submitter], export: ClassList | None
) -> Gradebook:
    students = sorted(
        {*(s.student for s in marked_sheets), *unread}, key=lambda s: str(s).casefold()
    )
    out_of = dict(sorted((marked.scheme.title, marked.scheme.marks) for marked in marked_sheets))
    marks: dict[Submitter, dict[str, Fraction]] = {student: {} for student in students}
    for marked in marked_sheets:
        if marked.is_marked:
            marks[marked.student][marked.scheme.title] = marked.total
    files = {NAME: tabular.to_csv(_overview(marks, out_of))}
    platforms = Counter(student.platform for student in students if student.platform)
    if not platforms:
        return Gradebook(files, [], [])
    platform = max(sorted(platforms), key=platforms.__getitem__)
    theirs = [student for student in students if student.platform == platform]
    is_presumed = platform == MOODLE and export is None
    if is_presumed:
        export = matching.presumed_worksheet(theirs, sum(out_of.values()))
    places = matching.places(theirs, export)
    if not places:
        return Gradebook(files, [], [_no_import(platform, students, export)])
    # Part of a total must not replace a whole one that was imported when the file could be read.
    waiting = [
        s
        for s in marked_sheets
        if any(x.mark is None and x.verdict.status == UNREAD for x in s.answers)
    ]
    for marked in waiting:
        for title in out_of if platform == MOODLE else [marked.scheme.title]:
            marks[marked.student].pop(title, None)
    rows = [
        (entry, marks[student])
        for student, entries in places.items()
        for entry in entries
        if marks[student]
    ]
    remarks = [
        f"{student} is left out of the import, since it is not certain who that is in {platform}; "
        f"enter {' and '.join(f'{shown(m)} for {t}' for t, m in its.items())} there by hand."
        for student, its in marks.items()
        if its and student not in places
    ]
    if platform == MOODLE and export:
        tables = {NAME: _moodle(rows, export)} if rows else {}
        remarks += [PRESUMED] if is_presumed else _other_maximum(export, sum(out_of.values()))
    else:
        tables = {
            name: _import(platform, [r for r in rows if r[1].keys() >= its.keys()], its, export)
            for name, its in _full_tables(rows, out_of).items()
        }
    files |= {name: tabular.to_csv(table) for name, table in tables.items()}
    return Gradebook(files, [*tables], remarks)


def _overview(marks: Mapping[Submitter, Marks], titles: Collection[str]) -> Table:
    """For a person to read. An empty cell is no zero, and no platform imports these columns."""
    has_ids = any(student.platform == CANVAS for student in marks)  # elsewhere it may be a group's
    table: Table = [["Student", *["ID"] * has_ids, *titles]]
    for student, its in marks.items():
        who = [student.name, student.id] if has_ids else [str(student)]
        table.append([*who, *(shown(its.get(title)) for title in titles)])
    return table


def _no_import(platform: str, students: Sequence[Submitter], export: ClassList | None) -> str:
    if all(student.name.startswith("anon_") for student in students):
        return "Canvas imports no marks while students are anonymous; enter them in SpeedGrader."
    why = "nobody here is in the file given as --students" if export else "its names are not enough"
    return (
        f"{NAME} cannot be imported into {platform}, since {why}. "
        f"Download {NEEDED[platform]}, and grade again with --students FILE."
    )


def _full_tables(
    rows: Sequence[tuple[ClassListEntry, Marks]], out_of: Mapping[str, int]
) -> dict[str, Mapping[str, int]]:
    """The sheets of each file: all in one if that leaves no gap, and otherwise one in each."""
    titles = [title for title in out_of if any(title in marks for _, marks in rows)]
    if rows and all(len(marks) == len(titles) for _, marks in rows):
        return {NAME: {title: out_of[title] for title in titles}}
    return {f"gradebook-{slug(title)}.csv": {title: out_of[title]} for title in titles}


def _import(
    platform: str,
    rows: Sequence[tuple[ClassListEntry, Marks]],
    out_of: Mapping[str, int],
    export: ClassList | None,
) -> Table:
    ending = " Points Grade" * (platform == BRIGHTSPACE)
    titles = [_heading(title, export) or title + ending for title in out_of]
    lines = [(entry, [shown(marks[title]) for title in out_of]) for entry, marks in rows]
    if platform == CANVAS:
        return [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *titles],
            ["Points Possible", "", "", "", "", *out_of.values()],
            *([entry.name, entry.id, "", "", "", *its] for entry, its in lines),
        ]
    key = export.header.get(export.columns.get("id", -1), "Username") if export else "Username"
    if platform == BLACKBOARD:
        return [[key, *titles], *([entry.id, *its] for entry, its in lines)]
    return [[key, *titles, "End-of-Line Indicator"], *([e.id, *its, "#"] for e, its in lines)]


def _heading(title: str, export: ClassList | None) -> str:
    """The platform's own heading for a sheet, with the number by which it finds the column."""
    pattern = re.compile(rf"(?i){title.replace(' 0', ' 0?')} (\(\d+\)|\[.*|[^<\d]*<.*)")
    found = [text for text in export.header.values() if pattern.fullmatch(text)] if export else []
    return found[0] if len(found) == 1 else ""


def _moodle(rows: Sequence[tuple[ClassListEntry, Marks]], export: ClassList) -> Table:
    """Moodle skips a mark that is older than its own, and empties comments that it is sent."""
    columns = matching.worksheet_columns(export)
    now = datetime.now(UTC).isoformat(timespec="seconds")
    who = [0, 1] if 1 in export.columns.values() else [0]
    return [
        [export.header[col] for col in (*who, columns.grade, columns.modified)],
        *(
            [*(e.cells.get(c, "") for c in who), shown(sum(m.values(), Fraction(0))), now]
            for e, m in rows
        ),
    ]


def _other_maximum(export: ClassList, marks: int) -> list[str]:
    theirs = export.entries[0].cells[matching.worksheet_columns(export).grade + 1]
    if Fraction(theirs.replace(",", ".")) == marks:
        return []
    return [f"Moodle's maximum grade is {theirs}; set it to {marks} before you import."]
