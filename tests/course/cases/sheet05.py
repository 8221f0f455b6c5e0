import numpy as np
import sympy as sp

from hrcourse import Game
from hrcourse.course.sheets.sheet05 import MONEY, TICKETS

p, q, b = sp.symbols("p q b")


def regret(A, p, q):
    """Adding in place, numpy refuses fractions."""
    earned = np.zeros(len(A))
    for column, chance in zip(np.array(A).T, q, strict=True):
        earned += column * chance
    return earned.max() - np.array(p, dtype=float) @ earned


def by_library(A, p, q):
    game = Game.zero_sum(A)
    return max(game.earnings("row", q).values()) - game.payoffs(p, q)[0]


def by_matrices(A, p, q, best=lambda earned, p: max(earned)):
    earned = sp.Matrix(A) * sp.Matrix(q)
    return best(list(earned), p) - earned.dot(p)


def among_rows_in_use(earned, p):
    return max(x for x, chance in zip(earned, p, strict=True) if chance)


CASES = {
    "expected_gain": ([-0.5], (7, "not equally likely")),
    "middle_chance": ([0.44, {2: 11 / 25, 3: 14 / 25}], (14 / 25, "showing 3")),
    "middle_gain": ([4.64, (4.64, 4.64)], (9.28, "together"), (4.6, "rounded")),
    "inspection": (
        [
            {"check": 0.2, "dodge": 1 / 6},
            TICKETS.equilibria(),
            ({"dodge": 1 / 6, "pay": 5 / 6}, {"check": 0.2, "rest": 0.8}),
            sp.linsolve([6 * p - 1, 5 * q - 1], p, q),
            sp.solve([6 * p - 1, 5 * q - 1], dict=True),
        ],
        ((1 / 5, 1 / 6), "Swap"),
        ({"check": 1 / 6, "dodge": 0.2}, "Swap"),
        ((0.167, 0.2), "rounded"),
    ),
    "joint_high": ([61 / 116], (13 / 29, "equilibrium")),
    "lucky_rounds": (
        [100 * (15 / 28) * (1 - 15 / 28)],
        (50 * 195 / 784, "either player"),
        (25, "rounded"),
    ),
    "bonus_formula": (
        [1 - 24 / (b + 22)],
        ((b + 3) / (b + 27), "not just b"),
        (lambda b: b, "Python function"),
    ),
    "regret": (
        [regret, by_library, by_matrices],
        (lambda A, p, q: -regret(A, p, q), "never negative"),
        (lambda *case: by_matrices(*case, lambda earned, p: max(0, *earned)), "less than 0"),
        (lambda *case: by_matrices(*case, among_rows_in_use), "should give"),
        (lambda A, p, q: regret(A, [1 / len(p)] * len(p), q), "should give"),
        (lambda A, p, q: regret(np.array(A).T, q, p), "should give"),
    ),
    "points_mixture": (
        [(5, [1 / 6] * 6), ({1: 0.1, 2: 0.9}, [5])],
        ((5, 0), "pure one"),
        (({4: 0.1, 5: 0.9},) * 2, "by showing 5"),
    ),
    "without_five": (
        [MONEY.equilibria()[6], ({1: 0.9, 3: 0.1}, {0: 0.7, 2: 0.3})],
        (({0: 3 / 7, 1: 1 - 3 / 7},) * 2, "by showing 2"),
        (({0: 0.633, 3: 0.367}, {1: 0.9, 2: 0.1}), "rounded"),
    ),
}
