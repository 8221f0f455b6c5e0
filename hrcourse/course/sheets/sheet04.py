"""Sheet 04: a calculator that learns to learn."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial, reduce
from itertools import count
from random import Random
from typing import Any

import sympy as sp

from hrcourse.checks import answers
from hrcourse.checks.exercise import Exercise, Mistake, exercise
from hrcourse.checks.expect import expect_formula, expect_number, expect_pair
from hrcourse.checks.functions import Case, checked_bot, expect_function, varied
from hrcourse.games.matrix import analysis
from hrcourse.games.matrix.bots import calculator
from hrcourse.games.matrix.bots.calculator import CONSERVATISM, Calculator

TITLE = "A calculator that learns to learn"
SEGAL = analysis.classic("segal")
TARGET, GAMES, ROUNDS = 0.2, 15, 200
p, n = sp.symbols("p n")


def _after(moves: Sequence[int]) -> Calculator:
    return reduce(Calculator.play, moves, Calculator.start())


@exercise(
    "The table shows your winnings, so change each sign to get the calculator's.",
    "Its 0 loses 2 with chance 1/4, and wins 1 with chance 3/4.",
)
def forecast(answer: Any) -> None:
    """Acting on a forecast."""
    zero, one = SEGAL.earnings("Calculator", ["1/4", "3/4"]).values()
    swapped = SEGAL.earnings("Calculator", ["3/4", "1/4"])
    expect_pair(
        answer,
        "(what its 0 earns it, what its 1 earns it)",
        (zero, one),
        ((-zero, -one), "those are your winnings, or else they are in the wrong order"),
        (tuple(swapped.values()), "3/4 is the chance of your 1, not of your 0"),
        keys=("0 zero", "1 one"),
    )


@exercise(
    "Start at 2/3. Each round, multiply by 9/10, and add a tenth of your move.",
    "After the two zeros, h is 27/50.",
)
def tendency(answer: Any) -> None:
    """A fading average."""
    expect_number(
        answer,
        _after([0, 0, 1]).h,
        (_after([1, 0, 0]).h, "the 1 comes last, so it has the largest weight"),
        (Fraction(1, 3), "that is the plain average; h starts at 2/3, and fades"),
    )


@exercise(
    "After k zeros, h is 0.9 to the power k.",
    "Find the first k at which that is 2/3 or less.",
)
def zeros_needed(answer: Any) -> None:
    """How long is its memory?"""
    Q = Calculator.start().game.Q
    right = next(k for k in count() if CONSERVATISM**k <= Q)
    half = next(k for k in count() if CONSERVATISM**k <= Fraction(1, 2))
    if right - 1 < answers.number(answer) < right:
        raise Mistake("nearly: rounds come whole, so round that up")
    expect_number(
        answer,
        right,
        (right - 1, "after that many, h is still above 2/3"),
        (half, "the dividing line is Q = 2/3, not 1/2"),
    )


@exercise(
    "A positive lead moves m halfway to 1, and a negative one halfway to 0. Its size is ignored.",
    "A lead of 0 leaves m alone. After the first two checks m is 1/2.",
)
def mix(answer: Any) -> None:
    """Learning which learner to trust."""

    def after(leads: Sequence[int]) -> Fraction:
        return reduce(calculator.checked, map(Fraction, leads), Fraction(0))

    expect_number(
        answer,
        after([3, 0, 1, -7]),
        (after([3, -1, 1, -7]), "a lead of 0 leaves m where it is"),
        (after([3, 1, 1, -7]), "a lead of 0 leaves m where it is"),
    )


@exercise(
    "If you always choose 0, then h stays below Q. Where does t end up?",
    "It plays 1 with chance 3/4, which costs you 2, and otherwise 0, which wins you 2.",
)
def stubborn(answer: Any) -> None:
    """A stubborn opponent."""
    goal = calculator.HIGH_GOAL
    right = SEGAL.payoffs([1 - goal, goal], 0)[1]
    expect_number(
        answer,
        right,
        (-right, "that is what the calculator wins"),
        (SEGAL[1, 0][1], "this learner never plays 1 for certain: t stops at its goal"),
    )


@exercise(
    "One round has variance 2, and the variances of the rounds add up.",
    "The standard deviation is the square root of the variance: use sp.sqrt.",
)
def spread(answer: Any) -> None:
    """The size of luck."""
    (safe,) = SEGAL.equilibria()
    variance = sum(chance * SEGAL[0, j][1] ** 2 for j, chance in enumerate(safe.col))
    expect_formula(
        answer,
        sp.sqrt(variance * n),
        (variance * n, "that is the variance; take its square root"),
        (sp.sqrt(variance) * n, "variances add up, but standard deviations do not"),
    )


@exercise(
    "After n rounds you expect to be n/5 down. Set that equal to two standard deviations.",
    "Solve n/5 = 2 sqrt(2n), by squaring both sides.",
)
def rounds_needed(answer: Any) -> None:
    """How long until it shows?"""
    two, one = (max(sp.solve(n / 5 - k * sp.sqrt(2 * n), n)) for k in (2, 1))
    expect_number(answer, two, (one, "that is for one standard deviation, and we asked for two"))


@exercise(
    "It expects 4p - 2 against your 0, and 1 - 2p against your 1.",
    "Neither may be below -3/10. One gives a lowest p, and the other a highest.",
)
def affordable(answer: Any) -> None:
    """What a budget allows."""
    earned = (SEGAL.payoffs([1 - p, p], j)[0] for j in SEGAL.cols)
    low, high = (sp.solve(payoff + sp.Rational(3, 10), p)[0] for payoff in earned)
    if isinstance(answer, sp.And) and len(answer.free_symbols) == 1:
        answer = answer.as_set()
    if isinstance(answer, sp.Interval):
        answer = answer.start, answer.end
    expect_pair(
        answer,
        "(lowest p, highest p)",
        (low, high),
        ((1 - high, 1 - low), "those are its chances of 0"),
        keys=("low lowest min", "high highest max"),
    )


def _records(
    its: Sequence[int], yours: Sequence[int], first: Fraction | None = None, lag: int = 1
) -> list[Fraction]:
    """With no lag, each move is wrongly credited to the situation that it creates."""
    records = [first] * 8 if first else list(Calculator.start().records)
    situations = [0, *(4 * x + 2 * y + z for x, y, z in zip(its, yours, [0, *yours], strict=False))]
    for s, y in zip(situations[1 - lag :], yours, strict=False):
        records[s] = (records[s] + y) / 2
    return records


def _some_moves(rng: Random, _: Sequence[int]) -> Case:
    rounds = rng.choice([2, 3, 5, 8, 20, 60])
    return rng.choices([0, 1], k=rounds), rng.choices([0, 1], k=rounds)


@exercise(
    "Keep a list of eight records, the situation s, and your previous move. Loop with zip.",
    "In each round, first update records[s] with your move. Only then work out the new s.",
)
def records(answer: Any) -> None:
    """The eight records."""

    def read(result: Any) -> list[sp.Rational]:
        entries = [result[s] for s in sorted(result)] if isinstance(result, dict) else result
        return answers.numbers(entries, "a list of eight records")

    expect_function(
        answer,
        read,
        _records,
        [([1], [0]), *varied(12, _some_moves)],
        (partial(_records, lag=0), "update the situation that you were in, and only then move on"),
        (partial(_records, first=Fraction(1, 2)), "every record starts at 2/3"),
        (lambda its, yours: _records(yours, its), "the calculator's moves come first, then yours"),
    )


@exercise(
    "You want to match its move. From the two lists you can work out h, t and the records. "
    "Use floats, which are much faster here than fractions.",
    "The behaviouristic learner plays 1 if the record in use is below 2/3. The stochastic one "
    "probably plays 1 if t is above 1/2.",
    "Guess which learner is in charge. Did its last two moves agree with the records?",
)
def challenger(answer: Any) -> None:
    """Beat the calculator."""
    won = analysis.average(checked_bot(answer, (0, 1)), "calculator", games=GAMES, rounds=ROUNDS)
    if won < TARGET:
        rounded = min(won, TARGET - 0.01)  # a near miss must not show as the target
        raise Mistake(f"in simulated games it wins {rounded:.2f} a round, and needs {TARGET}")


no_free_lunch = Exercise("no_free_lunch", "Is the predictor unbeatable?")
