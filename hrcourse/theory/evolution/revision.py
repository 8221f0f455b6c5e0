"""A member's best responses to the rest of a population. It needs no sympy, so a bot can use it."""

from collections.abc import Sequence
from fractions import Fraction
from operator import mul

from hrcourse.theory.game.bimatrix import Payoffs


def earnings(A: Payoffs, others: Sequence[int]) -> list[Fraction]:
    """Each action's average payoff, given how many of the others play each."""
    return [sum(map(mul, row, others), Fraction(0)) / sum(others) for row in A]


def best_responses(A: Payoffs, others: Sequence[int], habit: int) -> list[int]:
    """The actions that a member may turn to. Nobody gives up a habit that is as good as any."""
    earned = earnings(A, others)
    best = [action for action, payoff in enumerate(earned) if payoff == max(earned)]
    return [habit] if habit in best else best
