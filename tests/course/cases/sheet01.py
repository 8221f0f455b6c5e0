import sys

import numpy as np
import sympy as sp

from hrcourse.games import humble

i, j, n = sp.symbols("i j n")
LUCKY = [(0, 1), (1, 0), (2, 3), (3, 2), (4, 5), (5, 4)]

FOUR = [(3, 2), (2, 3), (5, 4), (4, 5)]


def streak(rounds):
    marks = "".join("x" if tuple(shown) in LUCKY else " " for shown in rounds)
    return max(map(len, marks.split(" ")))


def sly(view):
    return 2 if not view.mine else 5 if view.mine[-1] < 4 else 0 if view.score.streak > 2 else 5


CASES = {
    "round_points": (
        [[0, 2], np.array([0, 2]), {"B": 2, "A": 0}],
        ((0, 3), "limit"),
        ((2, 0), "order"),
        ({"B": 0, "A": 2}, "order"),
        ({0, 2}, "round brackets"),
    ),
    "draw_fee": ([13.0, -13], (26, "together"), (12, "net loss")),
    "lucky_gains": ([["20", "11"]], ((10, -9), "lucky"), ((20, 1), "first number is right")),
    "lucky_cells": (
        [set(LUCKY), np.array(LUCKY[::-1])],
        (LUCKY[1::2], "B can win"),
        (LUCKY[:5], "1 more"),
        ([(1, 2)], "does not belong"),
    ),
    "draw_gain": ([-3 * n], (-5 - 2 * n, "reward"), (3 * n, "negative")),
    "joint_gain": ([10 - (j + i)], (20 - i - j, "cancel")),
    "fastest_end": ([np.int64(7)], (10, "cost more"), (6, "a little left")),
    "longest_streak": (
        [streak],
        (lambda rounds: sum(r in LUCKY for r in rounds), "all lucky rounds"),
        (lambda rounds: None, "return missing"),
        (lambda rounds: rounds[99], "IndexError"),
        (lambda rounds: sys.exit(), "SystemExit."),
        (2, "function itself"),
    ),
    "too_lucky": (
        [[(1, 0), (2, 0), *FOUR, (0, 2), *FOUR, (1, 1), *FOUR]],
        ([(1, 0)] * 13, "in a row"),
        ([(1, 0), (0, 2)] * 13, "fewer"),
        ([*FOUR, (0, 0)] * 4, "over after round 16"),
        (set(FOUR), "no order"),
        (FOUR, "4 lucky rounds"),
    ),
    "my_bot": (
        [sly, lambda view: float(sly(view))],
        (lambda view: 5, "too many"),
        (humble.always(0), "scored 0"),
        (lambda view: 6, "from 0 to 5"),
    ),
}
