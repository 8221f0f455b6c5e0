from math import comb, factorial

import numpy as np
import sympy as sp

p, n = sp.symbols("p n", positive=True)
ARRANGED = 2 * comb(9, 3) * comb(16, 2) * factorial(19)


def negamax(tree, sign=1):
    if isinstance(tree, int):
        return tree
    return sign * max(sign * negamax(branch, -sign) for branch in tree)


def vetoed(favourite, rival, D, within=np.less_equal, middle=np.mean):
    lead = np.array(rival) - favourite
    danger = within(favourite, np.mean(favourite) - D)
    return danger.any() and middle(lead[danger]) > -middle(lead[~danger])


CASES = {
    "general_attack": ([20 / 7, "20/7"], (-2, "twice"), (-50 / 7, "falls too"), (2.86, "rounded")),
    "after_moving": ([126_000 * 0.6], (50_400, "struck out"), (60_480, "bomb"), (0.6, "share")),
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
    "minimax": ([negamax], (lambda tree: negamax(tree, -1), "move first")),
    "vetoed": (
        [vetoed, lambda *case: int(vetoed(*case))],
        (lambda *case: vetoed(*case, within=np.less), "exactly"),
        (lambda *case: vetoed(*case, middle=np.sum), "means"),
        (lambda favourite, rival, D: min(favourite) <= np.mean(favourite) - D, "not enough"),
        (lambda *case: True, "gives True, and should give False"),
        (lambda *case: "yes", "True or False"),
    ),
    "scout_price": ([200 - 200 * p], (200 * p - 100, "marching"), (100 - 100 * p, "loses 100")),
}
