from dataclasses import replace
from functools import partial, reduce

import numpy as np
import sympy as sp

from hrcourse.games.matrix.bots.calculator import Calculator

n, p = sp.symbols("n p")


def eight_records(its, yours, late=False):
    kept, s = np.full(8, 2 / 3), 0
    for move, y in zip(its, yours, strict=True):
        new = 4 * move + 2 * y + s // 2 % 2
        kept[new if late else s] = (kept[new if late else s] + y) / 2
        s = new
    return kept


def challenger(view):
    """Answers with numpy's booleans, and guesses the learner from one move."""
    kept, s, h, t, followed = np.full(8, 2 / 3), 0, 2 / 3, 1 / 2, True
    for move, y in zip(view.theirs, view.mine, strict=True):
        followed, h = move == (kept[s] < 2 / 3), 0.9 * h + 0.1 * y
        kept[s], t = (kept[s] + y) / 2, (t + (0.75 if h <= 2 / 3 else 0.25)) / 2
        s = 4 * move + 2 * y + s // 2 % 2
    return kept[s] < 2 / 3 if followed else t > 0.5


def by_calculator(its, yours):
    machine = Calculator.start()
    for move, y in zip(its, yours, strict=True):
        machine = replace(machine, move=move).play(y)
    return dict(enumerate(machine.records))


def averaged(its, yours, blend=np.mean, bits=(4, 2, 1)):
    seen, s = [[2 / 3] for _ in range(8)], 0
    for move, y, before in zip(its, yours, [0, *yours], strict=False):
        seen[s].append(y)
        s = np.dot(bits, [move, y, before])
    return [blend(each) for each in seen]


def halving(seen):
    return reduce(lambda record, y: (record + y) / 2, seen)


CASES = {
    "forecast": ([{0: 0.25, 1: -0.25}], ((-0.25, 0.25), "your winnings")),
    "tendency": ([0.586], (0.567, "comes last")),
    "zeros_needed": ([4.0], (7, "not 1/2"), (3, "still above")),
    "mix": ([0.375], (5 / 16, "lead of 0")),
    "stubborn": ([-1.0], (1, "calculator wins"), (-2, "for certain")),
    "spread": ([(2 * n) ** 0.5, 2**0.5 * sp.sqrt(n)], (2 * n, "square root")),
    "rounds_needed": ([200.0], (50, "one standard"), ([0, 200], "just one")),
    "affordable": (
        [(0.425, 0.65), (p >= 0.425) & (p <= 0.65)],
        ((0.35, 0.575), "chances of 0"),
    ),
    "records": (
        [eight_records, by_calculator, partial(averaged, blend=halving)],
        (partial(eight_records, late=True), "were in"),
        (lambda its, yours: eight_records(yours, its), "come first"),
        (partial(averaged, blend=lambda seen: halving([0.5, *seen[1:]])), "starts at 2/3"),
        (partial(averaged, blend=lambda seen: halving([2 / 3, *seen[1:][-3:]])), "should give"),
        (partial(averaged, blend=halving, bits=(4, 1, 2)), "should give"),
        (averaged, "should give"),
    ),
    "challenger": (
        [challenger],
        (lambda view: "001111101"[(view.round - 1) % 9], "needs 0.2"),
        (lambda view: view.theirs[-1], "IndexError"),
        (lambda view: 2, "not from 0 to 1"),
    ),
}
