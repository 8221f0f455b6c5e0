"""Reads a mark scheme from a master: what the sheet asks, and what each answer is worth."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from hrcourse.checks import masters
from hrcourse.checks.course import Course

HEADING = re.compile(r"^### \d+\. (.*)", re.MULTILINE)
WRITTEN = re.compile(r"Your answer to `?(\w+)`?")
RUBRIC = re.compile(r"\*\*Rubric\*\* \((\d+) marks?\)")


class Task(NamedTuple):
    """A checked exercise is worth one mark, and a written one what its rubric says."""

    name: str
    title: str
    marks: int = 1
    question: str = ""
    rubric: str = ""  # with the model answer
    cell_id: str = ""

    @property
    def is_written(self) -> bool:
        return bool(self.question)


@dataclass(frozen=True)
class Scheme:
    """An assessed paper belongs to one student, and has the numbers for each exercise."""

    name: str
    title: str
    tasks: tuple[Task, ...]
    set_up: str
    given: frozenset[str]  # the cells as they were handed out
    owner: str = ""
    numbers: Mapping[str, Mapping[str, int]] = field(default_factory=dict)

    @property
    def is_assessed(self) -> bool:
        return bool(self.numbers)

    @property
    def checked(self) -> list[str]:
        return [task.name for task in self.tasks if not task.is_written]

    @property
    def marks(self) -> int:
        return sum(task.marks for task in self.tasks)


def of_master(name: str, title: str, cells: list[dict[str, Any]]) -> Scheme:
    """A scheme, from the cells of its worked solutions."""
    tasks: list[Task] = []
    heading = question = set_up = ""
    given = set()
    for cell in cells:
        source = "".join(cell["source"])
        if masters.is_solution(cell):
            if (rubric := RUBRIC.search(source)) and tasks[-1].is_written:
                tasks[-1] = tasks[-1]._replace(marks=int(rubric[1]), rubric=source)
            continue
        given |= {source.replace(words, "").strip() for words in ("", *masters.ONLY_WHEN_WORKED)}
        if cell["cell_type"] == "code":
            set_up = set_up or source
            tasks += [Task(checked, heading) for checked in masters.CHECK.findall(source)[:1]]
        elif written := WRITTEN.search(source):
            tasks.append(Task(written[1], heading, question=question, cell_id=cell["id"]))
        elif found := HEADING.search(source):
            heading, question = found[1], source[found.end() :].strip()
    return Scheme(name, title, tuple(tasks), set_up, frozenset(given))


@cache
def sheets(course: Course) -> dict[str, Scheme]:
    """The course's exercise sheets by number."""
    found = {}
    for master in masters.paths(course):
        number, cells = master.name[:2], json.loads(master.read_bytes())["cells"]
        found[number] = of_master(number, f"Sheet {number}", cells)
    return found
