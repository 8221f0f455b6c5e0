from functools import partial
from math import comb, factorial, inf, log
from statistics import fmean

import numpy as np
import sympy as sp

from hrcourse.games.military_chess import decide

p, n = sp.symbols("p n", positive=True)
ARRANGED = 2 * comb(9, 3) * comb(16, 2) * factorial(19)


def negamax(tree, sign=1):
    if isinstance(tree, int):
        return tree
    return sign * max(sign * negamax(branch, -sign) for branch in tree)


def pruning(tree, mine=True, alpha=-inf, beta=inf):
    if not isinstance(tree, list):
        return float(tree)
    for branch in tree:
        value = pruning(branch, not mine, alpha, beta)
        alpha, beta = (max(alpha, value), beta) if mine else (alpha, min(beta, value))
        if alpha >= beta:
            break
    return alpha if mine else beta


def choosing(*choosers, width=None):
    def value(tree, level=0):
        if not isinstance(tree, list):
            return tree
        return choosers[level % len(choosers)]([value(x, level + 1) for x in tree[:width]])

    return value


def vetoed(favourite, rival, D, within=np.less_equal, middle=np.mean, centre=np.mean):
    lead = np.array(rival) - favourite
    danger = within(favourite, centre(favourite) - D)
    return 0 < danger.sum() < len(lead) and middle(lead[danger]) > -middle(lead[~danger])


def by_logarithm(favourite, rival, D, least=0):
    worlds = list(zip(favourite, rival, strict=True))
    danger = [(x, y) for x, y in worlds if x <= fmean(favourite) - D]
    if not danger or (L := fmean(y for _, y in danger) - fmean(x for x, _ in danger)) < 0:
        return False
    return log(L / fmean(x - y for x, y in worlds if (x, y) not in danger)) > least


def by_chances(favourite, rival, D):
    chances, lead = np.full(len(rival), 1 / len(rival)), np.subtract(rival, favourite)
    danger = favourite <= chances @ favourite - D
    if not danger.any():
        return False
    saved, rest = (np.average(lead[part], weights=chances[part]) for part in (danger, ~danger))
    return saved > -rest


def by_library(favourite, rival, D):
    return bool(decide([favourite, rival], danger=D).vetoed)


def worst_only(pays, bar):
    return (np.array(pays) == min(pays)) & (min(pays) <= bar)


CASES = {
    "general_attack": ([20 / 7, "20/7"], (-2, "twice"), (-50 / 7, "falls too"), (2.86, "rounded")),
    "after_moving": (
        [126_000 * 0.6, "75,600", "75 600"],
        (50_400, "struck out"),
        (60_480, "bomb"),
        (0.6, "share"),
    ),
    "was_bomb": ([25_200 / 39_600], (0.5, "fewer places"), (0.2, "before"), (7 / 12, "elsewhere")),
    "loss_and_gain": (
        [[60, 14.0], {"G": 14, "L": 60}],
        ((60, 12), "twice as likely"),
        ((6, 12.6), "divide each"),
        ((14, 60), "wrong order"),
    ),
    "break_even": ([0.1], (1 / 9, "odds"), (0.9, "no danger")),
    "seen": ([-((1 - p) ** n) + 1], (n * p, "expected number"), ((1 - p) ** n, "missed")),
    "full_board": (
        [709_596_419_051_520_000, ARRANGED / 3456, sp.Integer(ARRANGED) / 3456],
        (ARRANGED, "alike"),
        (7.1e17, "exact"),
        (factorial(25), "too many"),
    ),
    "minimax": (
        [negamax, pruning, choosing(np.max, np.min)],
        (lambda tree: negamax(tree, -1), "move first"),
        (choosing(max), "who minimises"),
        (choosing(max, *[min] * 9), "third level"),
        (choosing(max, min, max, min, *[max] * 6), "should give"),
        (choosing(max, min, width=2), "should give"),
        (choosing(lambda values: max(0, *values), min), "should give"),
        (choosing(max, fmean), "should give"),
    ),
    "vetoed": (
        [vetoed, lambda *case: int(vetoed(*case)), by_logarithm, by_chances, by_library],
        (partial(vetoed, within=worst_only), "not only the worst"),
        (partial(vetoed, centre=lambda _: 0), "not at −D"),
        (partial(vetoed, centre=np.median), "not its median"),
        (partial(vetoed, centre=max), "should give"),
        (partial(vetoed, middle=np.median), "should give"),
        (lambda favourite, rival, D: vetoed(favourite, rival, 30), "should give"),
        (lambda favourite, rival, D: vetoed(sorted(favourite), sorted(rival), D), "should give"),
        (partial(by_logarithm, least=-1e-9), "L equals G"),
        (partial(by_logarithm, least=-inf), "positive L"),
        (lambda *case: vetoed(*case, within=np.less), "exactly"),
        (lambda *case: vetoed(*case, middle=np.sum), "means"),
        (lambda favourite, rival, D: min(favourite) <= np.mean(favourite) - D, "not enough"),
        (lambda *case: True, "gives True, and should give False"),
        (lambda *case: "yes", "True or False"),
    ),
    "scout_price": ([200 - 200 * p], (200 * p - 100, "marching"), (100 - 100 * p, "loses 100")),
}
