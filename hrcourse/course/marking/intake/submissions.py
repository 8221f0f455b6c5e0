"""Gathering the submissions. All are read before any is run."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from hrcourse.course.assessed.keys import Copy
from hrcourse.course.marking import papers
from hrcourse.course.marking.intake import files, notebooks, students
from hrcourse.course.marking.intake.files import Parts
from hrcourse.course.marking.intake.notebooks import Notebook
from hrcourse.course.marking.intake.students import Origin, Student
from hrcourse.course.marking.papers import Paper
from hrcourse.errors import InputError

OPENED = re.compile(r"""Sheet\(\s*["']?(\d\d?)\b""")
TICKET = re.compile(r"\bT-[0-9a-f]{12}\b")
LESSON = re.compile(r"""claims\("\d\d"\)|Sheet\("00"\)""")
COMPANION = re.compile(r"(\w[\w -]{0,60}?)(-\d)?(\.(py|csv|json|txt))")
MOST_COMPANION_BYTES, MOST_COMPANIONS = 1_000_000, 5


class Submission(NamedTuple):
    path: str
    origin: Origin
    paper: Paper
    notebook: Notebook
    companions: dict[str, bytes]  # small files that came with it, and that its code names

    @property
    def is_solutions(self) -> bool:
        return "worked=True" in self.notebook.text


class Unread(NamedTuple):
    path: str
    student: Student | None  # if it is plainly somebody's work
    why: str


def gather(
    source: Path, copies: Mapping[str, Copy], is_skipped: Callable[[Path], bool]
) -> tuple[list[Submission], list[Unread]]:
    found: dict[Parts, tuple[Notebook, list[Paper]]] = {}
    troubles: dict[Parts, str] = {}
    others: dict[Parts, bytes] = {}
    for file in files.walk(source, is_skipped):
        parts, content = file.parts, file.content or b""
        while parts in found:  # a zip may hold one name twice
            parts = (*parts[:-1], f"{parts[-1]} (2)")
        try:
            if file.trouble:
                raise InputError(file.trouble)
            if ".ipynb" in parts[-1].lower() or b'"cell_type"' in content[:2000]:
                notebook = notebooks.read(content)
                found[parts] = notebook, _papers_of(notebook, copies)
            else:
                others[parts] = content if len(content) <= MOST_COMPANION_BYTES else b""
        except InputError as error:
            troubles[parts] = str(error)
    receipts = {path: text[:300].decode("utf-8-sig", "replace") for path, text in others.items()}
    origins = students.from_platforms([*found, *troubles, *others], receipts)
    sheets = {path: its[0].name for path, (_, its) in found.items() if its}
    plain = {path: sheets.get(path, "") for path in [*sheets, *troubles] if path not in origins}
    named = students.from_names(plain)
    origins |= {path: Origin(student, path[-1]) for path, student in named.items()}
    submissions = [
        Submission(
            "/".join(path),
            origins[path],
            paper,
            notebook,
            _companions(path, notebook, others, origins),
        )
        for path, (notebook, its) in found.items()
        for paper in its
    ]
    heard = {origins[path].student for path in [*sheets, *troubles]}
    for path in [*found, *others]:
        if path in origins and origins[path].student not in heard:
            troubles[path] = "it is no exercise sheet, and this student has handed in none"
    unread = [Unread("/".join(path), origins[path].student, why) for path, why in troubles.items()]
    used = {content for submission in submissions for content in submission.companions.values()}
    spare = [*found, *(path for path, content in others.items() if content not in used)]
    owners = {path: origin.student for path, origin in origins.items()}
    for path in students.unclaimed([path for path in spare if path not in origins], owners):
        unread.append(Unread("/".join(path), None, "no exercise sheet was found in it"))
    return submissions, unread


def _papers_of(notebook: Notebook, copies: Mapping[str, Copy]) -> list[Paper]:
    """The sheet whose exercises it answers, or several if pasted together. A lesson has none."""
    code = "\n".join(cell.source for cell in notebook.code)
    if tickets := TICKET.findall(f"{code} {notebook.text} {notebook.label}"):
        if tickets[0] not in copies:
            raise InputError("it is an assessed sheet whose key is not here; name it with --key")
        return [_assessed(copies[tickets[0]])]
    checked = {*notebooks.CHECKED.findall(code), *papers.WRITTEN.findall(notebook.text)}
    named = notebooks.names_in(code)
    claimed = [f"{number:0>2}" for number in OPENED.findall(code)[:20]]
    claimed.append(str(notebook.label.get("sheet")))

    def evidence(paper: Paper) -> int:
        names = {task.name for task in paper.tasks}
        return 2 * len(names & checked) + len(names & named) + 2 * claimed.count(paper.name)

    best, *rest = sorted(papers.sheets().values(), key=evidence, reverse=True)
    if LESSON.search(code) and not checked.intersection(best.checked):
        return []
    if evidence(best) < 2:
        raise InputError("it answers the exercises of no sheet")
    beyond = checked.difference(best.checked)
    return [best, *(paper for paper in rest if len(beyond.intersection(paper.checked)) >= 3)]


def _assessed(copy: Copy) -> Paper:
    # These load sympy, which marking needs for nothing else.
    from hrcourse.course.assessed import notebook
    from hrcourse.course.assessed.papers import outline

    cells = notebook.cells(copy, is_worked=True)
    paper = papers.of_master(copy.paper, outline(copy.paper).title, cells)
    return replace(paper, owner=copy.student, numbers=copy.numbers)


def _companions(
    path: Parts, notebook: Notebook, others: Mapping[Parts, bytes], origins: Mapping[Parts, Origin]
) -> dict[str, bytes]:
    found, code = {}, "\n".join(cell.source for cell in notebook.code)
    for other, content in others.items():
        origin = origins.get(other, origins[path]._replace(file=other[-1]))
        is_beside = other[:-1] == path[:-1] and origin.student == origins[path].student
        if is_beside and content and (name := COMPANION.fullmatch(origin.file)):
            # Canvas adds a number to a file that is handed in again.
            stem = name[1] + (name[2] if name[2] and name[0] in code else "")
            if re.search(rf"(import|from) {stem}\b|{stem}\{name[3]}", code):
                found[stem + name[3]] = content
    return dict(list(found.items())[:MOST_COMPANIONS])
