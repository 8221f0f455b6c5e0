"""The mixtures that Wierzbicki discusses, worked out from the standard rules.

Bots use them, so this needs only the standard library. The lessons derive the same numbers with
sympy, and the tests compare the two.
"""

from collections.abc import Callable
from fractions import Fraction

from hrcourse.games.humble.rules import Settings

Chances = dict[int, Fraction]
TABLE = Settings().table

# Printed in Table 7 as an equilibrium, which it is not, so there is nothing to derive it from.
TABLE_7_AS_PRINTED = ("0.318", "0.176", "0.151", "0.132", "0.117", "0.106")


def payoff(weight: Fraction) -> Callable[[int, int], Fraction]:
    """A round's worth to someone who puts this weight on points and the rest on money."""
    return lambda i, j: weight * TABLE[i][j].points[0] + (1 - weight) * TABLE[i][j].gain[0]


def levelling(low: int, high: int, weight: Fraction = Fraction(0)) -> Chances:
    """The mixture of two moves between which an opponent with this weight is indifferent."""
    u = payoff(weight)
    pull_up, pull_down = u(high, low) - u(low, low), u(low, high) - u(high, high)
    p = pull_down / (pull_up + pull_down)
    return {low: p, high: 1 - p}


def jointly_best(low: int, high: int) -> Chances:
    """The mixture of two moves that earns most money when both players use it."""
    u = payoff(Fraction(0))
    apart = u(low, high) + u(high, low)
    p = (apart - 2 * u(high, high)) / (2 * (apart - u(low, low) - u(high, high)))
    return {low: p, high: 1 - p}


def spread() -> Chances:
    """Table 7's joint optimum: each move in inverse proportion to the fee for a draw with it."""
    weights = [Fraction(1, -row[i].capital[0]) for i, row in enumerate(TABLE)]
    return {i: weight / sum(weights) for i, weight in enumerate(weights)}
