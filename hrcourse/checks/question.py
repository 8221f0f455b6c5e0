"""Defines an assessed paper's questions, whose numbers differ from student to student.

A question is a function from its numbers to its wording, its judge and a worked answer.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

import sympy as sp

from hrcourse.checks.exercise import Exercise, Judge


class Unsuitable(Exception):
    """These numbers make a poor question."""


class Numbers:
    """Draws numbers and remembers them, or gives back those that were drawn before."""

    def __init__(self, drawn: Mapping[str, int], rng: Random | None = None) -> None:
        self.drawn, self._rng = dict(drawn), rng

    def __call__(self, name: str, low: int, high: int) -> sp.Integer:
        if self._rng:
            self.drawn[name] = self._rng.randint(low, high)
        return sp.Integer(self.drawn[name])

    def matrix(self, name: str, rows: int, cols: int, low: int, high: int) -> list[list[int]]:
        return [[int(self(f"{name}{i}{j}", low, high)) for j in range(cols)] for i in range(rows)]

    def require(self, is_suitable: object) -> None:
        if self._rng and not is_suitable:
            raise Unsuitable


class Posed(NamedTuple):
    """`answer` is Python, worked out apart from the judge. In writing, it is the model answer."""

    text: str
    answer: str
    working: str
    judge: Judge | None = None


@dataclass(frozen=True)
class Question:
    """`form` reads an answer without judging it. A written question has none."""

    name: str
    title: str
    form: Callable[[Any], object] | None
    _pose: Callable[[Numbers], Posed]

    def draw(self, rng: Random) -> dict[str, int]:
        while True:
            with suppress(Unsuitable):
                self._pose(numbers := Numbers({}, rng))
                return numbers.drawn

    def posed(self, numbers: Mapping[str, int]) -> Posed:
        return self._pose(Numbers(numbers))

    def exercise(self, numbers: Mapping[str, int]) -> Exercise:
        return Exercise(self.name, self.title, judge=self.posed(numbers).judge)


class Paper(NamedTuple):
    """An assessed paper. `scope` tells the student what it covers."""

    title: str
    scope: str
    questions: dict[str, Question]


def question(
    form: Callable[[Any], object] | None,
) -> Callable[[Callable[[Numbers], Posed]], Question]:
    """The function's name and docstring become the question's name and title."""
    return lambda pose: Question(pose.__name__, str(pose.__doc__).rstrip("."), form, pose)


def table(rows: Sequence[str], cols: Sequence[str], *payoffs: Sequence[Sequence[Any]]) -> str:
    """A Markdown table of one player's payoffs, or of both."""
    lines = [f"| | {' | '.join(cols)} |", "|---" * (len(cols) + 1) + "|"]
    for i, row in enumerate(rows):
        cells = (", ".join(str(own[i][j]) for own in payoffs) for j in range(len(cols)))
        lines.append(f"| **{row}** | {' | '.join(cells).replace('-', '−')} |")
    return "\n\n" + "\n".join(lines)


def written(*values: sp.Rational) -> str:
    """One exact number, or a pair, as Python."""
    each = [str(x) if x.is_Integer else f"sp.Rational({x.p}, {x.q})" for x in map(sp.S, values)]
    return each[0] if len(each) == 1 else f"({', '.join(each)})"
