"""Runs one notebook for marking, and has its answers judged, whatever was done to its cells.

An answer is what is passed to a check, or what a cell leaves in the exercise's variable. It is
judged there and then, so later cells cannot spoil it.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hrcourse.checks.exercise import BLANK, RIGHT, Verdict
from hrcourse.isolation.frames import Frame
from hrcourse.isolation.process import START_SECONDS
from hrcourse.marking.intake.notebooks import SubmittedCell, names_in
from hrcourse.marking.running.judge_client import JudgeClient, error_in
from hrcourse.marking.running.kernel_client import (
    CellStatement,
    KernelClient,
    KernelStopped,
    TooManyStops,
)
from hrcourse.marking.schemes import Scheme
from hrcourse.marking.verdicts import FAILED, MISSING, STATUSES, STOPPED, NotebookRun

SET_UP = -1  # the place of the sheet's own first cell, and of a last look at the variables
MAX_RETRIES, MAX_PROBLEMS = 10, 20


class Attempt(NamedTuple):
    verdict: Verdict
    cell: int
    was_checked: bool = False


NOTHING = Attempt(Verdict(MISSING, "No answer with this name was found."), SET_UP)


def run_notebook(
    scheme: Scheme, cells: Sequence[SubmittedCell], kernel: KernelClient, judge: JudgeClient
) -> NotebookRun:
    """Run from top to bottom. What is not right by then gets its chance in other orders."""
    first = Pass(scheme, cells, kernel, judge, scheme.checked)
    try:
        first.go(range(len(cells)))
    except TooManyStops:
        given_up = Verdict(STOPPED, "The notebook had to be stopped too often to get this far.")
        return NotebookRun(
            dict.fromkeys(scheme.checked, given_up) | first.verdicts(), first.problems(), True
        )
    try:
        for order, names in _other_orders(first):
            if names := [name for name in names if first.is_open(name)]:
                again = Pass(scheme, cells, kernel, judge, names)
                again.go(order)
                first.adopt(again)
    except TooManyStops:
        pass
    verdicts = dict.fromkeys(scheme.checked, NOTHING.verdict) | first.verdicts()
    return NotebookRun(verdicts, first.problems(), bool(kernel.stops))


def _other_orders(first: "Pass") -> Iterator[tuple[list[int], list[str]]]:
    cells, names = first.cells, first.scheme.checked
    ran = [place for place, cell in enumerate(cells) if cell.execution_count]
    as_run = sorted(ran, key=lambda place: cells[place].execution_count)
    if as_run and as_run != list(range(len(cells))):
        yield as_run, names
    if first.retries:
        yield [*range(len(cells))] * 2, names
    for name in names:  # alone, in case another cell has spoilt a symbol or an import
        yield [place for place, cell in enumerate(cells) if name in names_in(cell.source)], [name]


class Pass:
    """One run through some cells, from no variables but those that the sheet sets up."""

    def __init__(
        self,
        scheme: Scheme,
        cells: Sequence[SubmittedCell],
        kernel: KernelClient,
        judge: JudgeClient,
        names: list[str],
    ) -> None:
        self.scheme, self.cells, self._names = scheme, cells, names
        self._kernel, self._judge = kernel, judge
        self._best: dict[str, Attempt] = {}
        self._troubles: dict[int, Verdict] = {}
        self._awaited: dict[int, str] = {}  # the undefined name at which a cell failed
        self._stuck: set[tuple[str, str]] = set()
        self.retries: Counter[int] = Counter()

    def go(self, order: Sequence[int]) -> None:
        self._kernel.clear()
        self._run(SET_UP)
        self._variables()
        for place in order:
            due = [place]
            while due:
                due += [cell for cell in self._run_and_judge(due.pop(0)) if cell not in due]
        for name in self._variables(all=True)[0]:
            if self.is_open(name):
                self._check(name, SET_UP, was_checked=False)

    def _run_and_judge(self, place: int) -> list[int]:
        """Run a cell, and return those that were waiting for something that it defines."""
        self._troubles.pop(place, None)
        self._awaited.pop(place, None)
        self._run(place)
        changed, defined = self._variables()
        for name in dict.fromkeys(changed):
            self._check(name, place, was_checked=False)
        if place in self._troubles:
            for name in names_in(self.cells[place].source).intersection(self._names):
                self._note(name, Attempt(self._troubles[place], place))
        ready = [cell for cell, name in self._awaited.items() if name in defined]
        self.retries.update(ready)
        return sorted(cell for cell in ready if self.retries[cell] <= MAX_RETRIES)

    def _run(self, place: int) -> None:
        """An error costs only its own statement."""
        source = self.scheme.set_up if place == SET_UP else self.cells[place].source
        try:
            parsed = self._kernel.ask("split", source=source).head
        except KernelStopped:
            parsed = {"error": "SyntaxError", "message": "the cell is too large to read"}
        self._note_error(parsed, place)
        seconds = START_SECONDS if place == SET_UP else None  # its imports are not the student's
        for statement in range(min(parsed.get("statements", 0), len(source))):
            try:
                reply = self._kernel.run(CellStatement(source, statement), seconds)
            except KernelStopped as stop:
                self._troubles[place] = Verdict(STOPPED, f"{self._cell(place)} {stop}.")
                continue
            self._note_error(reply, place)
            for name in dict.fromkeys(reply["checked"]):
                self._check(name, place, was_checked=True)

    def _note_error(self, reply: dict[str, str], place: int) -> None:
        if "error" in reply:
            message = f"{self._cell(place)} raised {error_in(Frame(reply))}."
            self._troubles.setdefault(place, Verdict(FAILED, message))
            self._wait(place, reply.get("missing"))

    def _wait(self, place: int, name: str | None) -> None:
        if name and place != SET_UP:
            self._awaited.setdefault(place, name)

    def _variables(self, all: bool = False) -> tuple[list[str], list[str]]:
        try:
            found = self._kernel.ask("variables", all=all, awaited=[*self._awaited.values()]).head
        except KernelStopped:
            return [], []
        return found.get("changed", []), found.get("defined", [])

    def _check(self, name: str, place: int, was_checked: bool) -> None:
        is_settled = self._status(name) == RIGHT and not self.scheme.is_assessed
        source = self.cells[place].source if place != SET_UP else ""
        if name not in self._names or is_settled or (name, source) in self._stuck:
            return
        if not was_checked and place != SET_UP and not re.search(rf"\b{name}\b", source):
            return  # a new kernel takes every variable for changed
        verdict, missing = self._judge.check(self._kernel, self.scheme, name, was_checked)
        if verdict.status == STOPPED:
            self._stuck.add((name, source))
        self._wait(place, missing)
        self._note(name, Attempt(verdict, place, was_checked))

    def _note(self, name: str, attempt: Attempt) -> None:
        if self._weight(attempt) >= self._weight(self._best.get(name, NOTHING)):
            self._best[name] = attempt

    def _weight(self, attempt: Attempt) -> tuple[int, ...]:
        """On an ordinary sheet the best attempt counts, and on an assessed one the last."""
        rank = STATUSES.index(attempt.verdict.status)
        if not self.scheme.is_assessed:
            return rank, attempt.was_checked, attempt.cell
        is_answer = attempt.verdict.status not in (MISSING, BLANK, FAILED, STOPPED)
        return is_answer, attempt.was_checked if is_answer else rank, attempt.cell

    def _status(self, name: str) -> str:
        return self._best.get(name, NOTHING).verdict.status

    def is_open(self, name: str) -> bool:
        """Whether another try could help, at a cost worth paying."""
        return self._status(name) not in (RIGHT, STOPPED) and name in self._names

    def adopt(self, other: "Pass") -> None:
        for name, attempt in other._best.items():
            is_same_cell = attempt.cell == self._best.get(name, NOTHING).cell
            if attempt.verdict.status == RIGHT and (is_same_cell or not self.scheme.is_assessed):
                self._best[name] = attempt

    def verdicts(self) -> dict[str, Verdict]:
        return {name: self._explained(attempt) for name, attempt in self._best.items()}

    def _explained(self, attempt: Attempt) -> Verdict:
        """An answer that is not right may be so only because its cell did not finish."""
        trouble = self._troubles.get(attempt.cell)
        if attempt.verdict.status in (RIGHT, STOPPED) or trouble is None:
            return attempt.verdict
        if trouble.status == STOPPED or attempt.verdict.status in (FAILED, BLANK):
            return trouble
        return Verdict(attempt.verdict.status, f"{attempt.verdict.message} {trouble.message}")

    def problems(self) -> list[str]:
        return [trouble.message for _, trouble in sorted(self._troubles.items())][:MAX_PROBLEMS]

    def _cell(self, place: int) -> str:
        if place == SET_UP:
            return "The sheet's own first cell"
        lines = (line.strip() for line in self.cells[place].source.splitlines())
        opening = next((line for line in lines if line and not line.startswith("#")), "")
        return f"The cell that begins “{opening[:40]}”"
