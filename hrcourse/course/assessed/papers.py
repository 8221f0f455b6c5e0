"""Which questions each assessed paper asks."""

from types import ModuleType
from typing import NamedTuple

from hrcourse.checks.question import Question
from hrcourse.common.errors import InputError, quoted
from hrcourse.course.assessed import first, mock, mock_written, second, third


class Outline(NamedTuple):
    title: str
    scope: str
    questions: list[Question]


def _all_in(module: ModuleType) -> list[Question]:
    return [found for found in vars(module).values() if isinstance(found, Question)]


PAPERS = {
    "first": Outline("First assessed sheet", "It covers lessons 01 to 04.", _all_in(first)),
    "second": Outline("Second assessed sheet", "It covers lessons 05 to 08.", _all_in(second)),
    "third": Outline("Third assessed sheet", "It covers lessons 09 to 13.", _all_in(third)),
    "mock": Outline(
        "Mock exam",
        "It covers the whole course. Allow 90 minutes, and work on paper before you type.",
        [*_all_in(mock), *_all_in(mock_written)],
    ),
}


def outline(paper: str) -> Outline:
    if paper not in PAPERS:
        raise InputError(f"there is no paper {quoted(paper)}; there are {', '.join(PAPERS)}")
    return PAPERS[paper]


def question(name: str) -> Question:
    return next(q for paper in PAPERS.values() for q in paper.questions if q.name == name)
