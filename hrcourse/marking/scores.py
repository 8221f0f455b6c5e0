"""From results and hand marks to each student's marks, and to what the instructor should see."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from hrcourse.checks.exercise import BLANK, RIGHT, WRONG, Verdict
from hrcourse.marking.assessing.keys import ALONE
from hrcourse.marking.class_list_headings import words
from hrcourse.marking.intake import text_cells, written
from hrcourse.marking.intake.notebooks import CHECKED, Notebook, names_in
from hrcourse.marking.intake.students import Student
from hrcourse.marking.intake.submissions import Submission, Unread
from hrcourse.marking.notebook_run import FAILED, MISSING, STOPPED, UNREADABLE, NotebookRun
from hrcourse.marking.schemes import Scheme, Task

WRITTEN, UNREAD = "written", "unread"  # both await a person
# Errors that the same cell may not have raised on the student's own machine.
ELSEWHERE = re.compile(r"raised (ModuleNotFound|Import|FileNotFound|Permission|EOF|OS)Error")


class HandMark(NamedTuple):
    mark: Fraction | None
    comment: str
    version: str
    place: str


class Line(NamedTuple):
    """One student's answer to one exercise. `doubt` says why a person should look at it."""

    task: Task
    verdict: Verdict
    file: str
    text: str = ""
    doubt: str = ""
    hand: HandMark | None = None

    @property
    def mark(self) -> Fraction | None:
        """None while the answer awaits its mark."""
        if self.hand and self.hand.mark is not None:
            return self.hand.mark
        status = self.verdict.status
        return (
            None if status in (WRITTEN, UNREAD) else Fraction(self.task.marks * (status == RIGHT))
        )

    @property
    def version(self) -> str:
        """Changes when the answer does. The letter keeps a spreadsheet from reading a number."""
        answer = self.text if self.task.is_written else self.verdict.status
        return "v" + hashlib.sha256(answer.encode()).hexdigest()[:6]


class Script(NamedTuple):
    """A student's marked sheet. `rivals` are their other files for the same sheet."""

    submission: Submission
    lines: list[Line]
    result: NotebookRun
    rivals: Sequence[str] = ()

    @property
    def student(self) -> Student:
        return self.submission.origin.student

    @property
    def paper(self) -> Scheme:
        return self.submission.paper

    @property
    def total(self) -> Fraction:
        return sum((line.mark for line in self.lines if line.mark), Fraction(0))

    @property
    def awaiting(self) -> int:
        return sum(line.mark is None for line in self.lines)

    @property
    def is_marked(self) -> bool:
        return self.awaiting < len(self.lines)


def scripts(marked: Sequence[tuple[Submission, NotebookRun]]) -> list[Script]:
    """One for each student and sheet."""
    attempts = defaultdict(list)
    for submission, result in marked:
        script = Script(submission, list(_lines(submission, result)), result)
        attempts[str(script.student).casefold(), script.student, script.paper.title].append(script)
    chosen = []
    for _, group in sorted(attempts.items()):
        best, *rest = sorted(group, key=_claim, reverse=True)
        lines = [_or_borrowed(line, rest) for line in best.lines]
        chosen.append(
            Script(best.submission, lines, best.result, [s.submission.path for s in rest])
        )
    return chosen


def for_hand_marking(file: Unread, paper: Scheme) -> Script:
    """A script for a file that could not be read, with every answer left to a person."""
    lines = [Line(task, Verdict(UNREAD, ""), file.path) for task in paper.tasks]
    paper = replace(paper, owner="", numbers={})  # whose copy it is cannot be told
    return Script(
        Submission(file.path, file.origin, paper, Notebook([], {}), {}), lines, NotebookRun({}, [])
    )


def _or_borrowed(line: Line, rivals: Sequence[Script]) -> Line:
    """A file may win on its checked answers, and lack a written one that is worth more."""
    found = (
        other
        for rival in rivals
        for other in rival.lines
        if other.text and other.task.name == line.task.name and not rival.submission.is_solutions
    )
    return line if line.text else next(found, line)


def _claim(script: Script) -> tuple[bool, bool, str, Fraction, int]:
    """Their own work before a blank or the solutions; then the latest if known, else the best."""
    is_begun = any(line.verdict.status not in (BLANK, MISSING) for line in script.lines)
    submission = script.submission
    length = sum(len(line.text) for line in script.lines)
    return not submission.is_solutions, is_begun, submission.origin.when, script.total, length


def _lines(submission: Submission, result: NotebookRun) -> Iterator[Line]:
    notebook = submission.notebook
    checks = [CHECKED.findall(cell.source) for cell in notebook.code if cell.said_right]
    seen_right = {names[-1] for names in checks if names}
    in_text = text_cells.answered_in_text(notebook, submission.paper)
    for task in submission.paper.tasks:
        if task.is_written:
            text = written.answer(notebook, submission.paper, task)
            yield Line(task, Verdict(WRITTEN if text else BLANK, ""), submission.path, text)
            continue
        verdict, doubt = result.verdicts[task.name], ""
        may_be_unfair = result.was_stopped or submission.paper.is_assessed
        if verdict.status in (STOPPED, UNREADABLE) or (
            verdict.status == FAILED and (may_be_unfair or ELSEWHERE.search(verdict.message))
        ):
            doubt = verdict.message
        elif verdict.status != RIGHT and task.name in seen_right:
            doubt = f"The saved notebook shows it as right, but run afresh it is {verdict.status}."
        elif verdict.status != RIGHT and task.name in in_text:
            doubt = "A Markdown or raw cell seems to answer it, and was not run."
        told = Verdict(BLANK, "") if verdict.status == BLANK else verdict
        yield Line(task, told, submission.path, doubt=doubt)


def remarks(all_scripts: Sequence[Script]) -> Iterator[str]:
    names = dict.fromkeys(script.student.name for script in all_scripts)
    for name in names:
        if inside := [other for other in names if other.startswith(f"{name}/")]:
            yield f"{name} and {inside[0]} count as two students. If they are one, use one folder."
    holders = defaultdict(list)
    for script in all_scripts:
        yield from (f"{script.student}, {script.paper.title}: {r}" for r in _remarks(script))
        if script.paper.is_assessed:
            holders[f"{script.paper.owner} {script.paper.numbers}"].append(script)
    for first, *more in holders.values():
        if more:
            sharing = " and ".join(str(script.student) for script in [first, *more])
            yield f"{sharing} handed in the same copy of {first.paper.title}."


def _remarks(script: Script) -> Iterator[str]:
    submission, owner = script.submission, script.paper.owner
    if script.rivals:
        yield f"{submission.path} counts, and not {', '.join(script.rivals)}."
    if submission.notebook.is_damaged:
        yield f"{submission.path} is damaged; the cells that could be read were marked."
    if restored := [cell.source for cell in submission.notebook.code if cell.was_text]:
        names = sorted({*script.paper.checked} & names_in("\n".join(restored))) or ["a function"]
        yield f"code for {', '.join(names)} was in a Markdown or raw cell, and was run."
    if submission.is_solutions:
        yield "this is a copy of the worked solutions."
    if submission.origin.is_late:
        yield "handed in late. No marks were taken off."
    if denials := script.result.denials:
        yield f"its code was denied access, which may have spoilt an answer: {'; '.join(denials)}"
    is_told = any(line.doubt for line in script.lines)
    if (
        script.result.was_stopped
        and not is_told
        and WRONG in (x.verdict.status for x in script.lines)
    ):
        yield "a cell was stopped, which may have spoilt an answer. The feedback says which."
    if owner and not _may_be(script.student, owner):
        yield f"this copy was set for {owner}."
    for line in script.lines:
        if line.file != submission.path:
            yield f"{line.task.name} is taken from {line.file}."
        if line.hand and line.hand.mark is not None:
            if line.hand.version not in ("", line.version):
                yield f"{line.task.name} has changed since it was marked in {line.hand.place}."
        elif line.doubt:
            yield f"look at {line.task.name}. {line.doubt}"


def _may_be(student: Student, owner: str) -> bool:
    """Platforms run names together and turn them round, so only the words are looked for."""
    name, _, id = owner.removesuffix(")").partition(" (")
    known = "".join(words(str(student)))
    is_named = all(word in known for word in words(name))
    return is_named or owner == ALONE or id in (student.id or None, f"Participant {student.id}")


def shown(mark: Fraction | None) -> str:
    return "" if mark is None else f"{float(mark):g}"
