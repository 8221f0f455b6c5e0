from operator import floordiv, truediv

import sympy as sp

from hrcourse import Game
from hrcourse.course.sheets.sheet03 import WIDE
from hrcourse.games.matrix.analysis import two_by_two

a, b, c = sp.symbols("a b c")
KICK = two_by_two(90, 60, 50, 100)


def by_crossing(a, b, c, d):
    """The highest point of the lower line, in floats."""
    D = a + d - b - c
    chances = [0, 1, *([min(max((a - c) / D, 0), 1)] if D else [])]
    return max(min(a + (b - a) * q, c + (d - c) * q) for q in chances)


def by_formula(a, b, c, d, divide=truediv):
    floor, ceiling = max(min(a, c), min(b, d)), min(max(a, b), max(c, d))
    return floor if floor == ceiling else divide(a * d - b * c, a + d - b - c)


def strict_saddles_only(a, b, c, d):
    for own, beside, below in [(a, b, c), (b, a, d), (c, d, a), (d, c, b)]:
        if beside < own < below:
            return own
    return (a * d - b * c) / (a + d - b - c or 1)


CASES = {
    "bounds": ([[-1, 3], {"ceiling": 3, "floor": -1}], ((-1, 1), "picks a column")),
    "saddles": (
        [{(3, 3), (1, 1), (3, 1), (1, 3)}],
        ([(1, 1), (1, 3), (3, 1), (3, 3), (2, 3)], "not every cell"),
        ((1, 1), "3 more"),
    ),
    "relabelled": (
        [[[4, -3], [-1, 2]], two_by_two(-1, 2, 4, -3).largest_first("Human")],
        ((4, 2, -1, -3), "whole rows"),
        ((2, -1, -3, 4), "must be the largest"),
    ),
    "penalty": (
        [(0.375, 0.5), KICK.equilibria(), KICK.solve_on([0, 1])],
        ((0.38, 0.5), "rounded"),
        ((0.5, 0.375), "swap"),
        ((5 / 8, 0.5), "action 0"),
    ),
    "goals": (
        [75.0, 0.75, "75%", KICK.maximin("Human", mixed=True)],
        (25, "not scored"),
        ("25%", "not scored"),
        ("0.75%", "is not it"),
    ),
    "fair_d": ([c * b / a, "b*c/a"], (b + c - a, "numerator"), ("bc/a", "* between")),
    "chance_of_zero": ([2 / (a + 4)], ((a + 2) / (a + 4), "chance of 1")),
    "parallel": (
        [(0, 1, 2, 3), {"a": 5, b: 3, c: 1, "d": -1}, [[1, 0.5], [4, 3.5]]],
        ((4, 3, 2, 1), "worth 2"),
        ((5, 3, 1, 0), "D is 1"),
    ),
    "game_value": (
        [
            lambda *payoffs: round(float(two_by_two(*payoffs).value("Human")), 10),
            by_crossing,
            by_formula,
            lambda *game: by_formula(*game, sp.Rational),
        ],
        (lambda *game: by_formula(*game, floordiv), "rounds down"),
        (lambda *game: by_formula(*game, lambda x, y: x / abs(y)), "should give"),
        (lambda a, b, c, d: max(min(a, c), min(b, d)), "the floor"),
        (strict_saddles_only, "should give"),
        (lambda a, b, c, d: Game.zero_sum([[a, b], [c, d]]).value(), "you have the columns"),
        (lambda *game: two_by_two(*game).value("Human") if len(set(game)) > 2 else 0, "given"),
        (lambda a, b, c, d: (a * d - b * c) / (a + d - b - c), "saddle point"),
    ),
    "three_rows": (
        [(0.5, -0.5), ({0: 0.5, 1: 0.5}, -0.5), WIDE.maximin("Human", mixed=True)],
        ((4 / 7, 0), "row 2"),
        (WIDE.maximin("Human"), "neither"),
    ),
}
