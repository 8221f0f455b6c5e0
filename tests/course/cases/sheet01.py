import sys
from functools import partial

import numpy as np
import sympy as sp

from hrcourse.games import humble

i, j, n = sp.symbols("i j n")
LUCKY = [(0, 1), (1, 0), (2, 3), (3, 2), (4, 5), (5, 4)]

FOUR = [(3, 2), (2, 3), (5, 4), (4, 5)]


def streak(rounds, is_lucky=LUCKY.__contains__, pick=max):
    marks = "".join("x" if is_lucky(tuple(shown)) else " " for shown in rounds)
    return pick([len(run) for run in marks.split(" ")])


def streak_by_numpy(rounds):
    lucky = [0, *(a // 2 == b // 2 and a != b for a, b in rounds), 0]
    return np.max(np.diff(np.flatnonzero(np.array(lucky) == 0))) - 1


def unbroken_by_draws(rounds):
    return streak([(a, b) for a, b in rounds if a != b])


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
    "draw_fee": (
        [13.0, -13, "13 yen", "¥13"],
        (26, "together"),
        (-12, "net loss"),
        (13.51, "answer 13.51 is not"),
    ),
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
        [streak, streak_by_numpy, lambda rounds: float(streak(rounds))],
        (partial(streak, pick=lambda runs: runs[-1]), "last run"),
        (partial(streak, pick=lambda runs: max(runs[:-1], default=0)), "very end"),
        (partial(streak, pick=lambda runs: min(max(runs), 7)), "should give"),
        (partial(streak, is_lucky=lambda r: abs(r[0] - r[1]) == 1), "must also be odd"),
        (partial(streak, is_lucky=lambda r: r in LUCKY[1::2]), "either player"),
        (partial(streak, is_lucky=lambda r: r in LUCKY or r == (5, 2)), "should give"),
        (unbroken_by_draws, "should give"),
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
        (lambda view: 2.5, "played 2.5"),
    ),
}
