"""Tests whether an answer has the form that its question asks for, without knowing the answer."""

from collections.abc import Callable
from typing import Any

from hrcourse.checks import answers
from hrcourse.checks.exercise import Mistake
from hrcourse.checks.formatting import typed
from hrcourse.checks.functions import call
from hrcourse.theory import Game

ROWS, COLS = ["top", "middle", "bottom"], ["left", "centre", "right"]
BOARD = Game.zero_sum([[0] * len(COLS)] * len(ROWS), ROWS, COLS)
ROUNDED = "that looks rounded; give the exact value, as a fraction such as 2/3"


def number(answer: Any) -> None:
    """No right answer has a denominator as round and large as that of 0.333."""
    given = answers.number(answer)
    if given.q >= 1000 and 10**9 % given.q == 0:
        raise Mistake(ROUNDED)
    if isinstance(answer, str) and "," in answer and abs(given) >= 1000:
        raise Mistake(f"{typed(answer)} is read as {given}; if it is a decimal, write a point")


def pair(answer: Any) -> None:
    for entry in answers.pair(answer, "a pair of numbers"):
        number(entry)


def formula(answer: Any) -> None:
    if [symbol.name for symbol in answers.value(answer).free_symbols] != ["x"]:
        raise Mistake("the answer is a formula in x")


def cells(answer: Any) -> frozenset[Any]:
    return answers.cells(answer, BOARD)


def function(*example: Any) -> Callable[[Any], object]:
    when = f"given {', '.join(map(typed, example))}"
    return lambda answer: answers.number(call(answer, *example, when=when))
