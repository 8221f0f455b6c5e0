import sympy as sp

from hrcourse import Game
from hrcourse.theory import repeated
from hrcourse.theory.repeated import Automaton

b, c, delta, t = sp.symbols("b c delta t")
greek = sp.Symbol("δ", positive=True)
C, D = "cooperate", "defect"
STEEP = Game.symmetric([[5, 0], [9, 2]], [C, D])
UNEVEN = Game([[5, 0], [1, 3]], [[1, 2], [6, 0]])
CHECK = repeated.one_deviation(STEEP, repeated.trigger())
LEAST = sp.Rational(4, 7)
LAST_TWO = {
    x + y: (D if x == y == "d" else C, {C: y + "c", D: y + "d"}) for x in "cd" for y in "cd"
}
AMENDS = {
    "calm": (C, {(D, C): "sorry", (C, D): "owed"}),
    "sorry": (C, {(C, D): "calm", (C, C): "calm"}),
    "owed": (D, {C: "calm"}),
}
STERN_AMENDS = {
    "calm": (C, {(D, C): "guilty", (C, D): "wronged"}),
    "guilty": (D, {(D, D): "sorry", (D, C): "wronged"}),
    "wronged": (D, {(D, D): "owed", (C, D): "guilty"}),
    "sorry": (C, {(C, D): "calm", (D, D): "guilty", ...: "calm"}),
    "owed": (D, {(D, C): "calm", (D, D): "wronged", ...: "calm"}),
}

CASES = {
    "stream": (
        [10.5, "21/2", "10 1/2", "10½", 6 + sp.Sum(2 * sp.Rational(3, 4) ** t, (t, 2, sp.oo))],
        (12, "δ²"),
        (21 / 8, "average"),
    ),
    "least_delta": (
        [
            4 / 7,
            [LEAST],
            CHECK,
            CHECK.deltas,
            delta >= LEAST,
            sp.Le(LEAST, delta),
            (delta >= LEAST) & (delta < 1),
        ],
        (3 / 7, "stopping"),
        (4 / 9, "still gets P"),
        (0.571, "rounded"),
        (delta <= LEAST, "smallest δ itself"),
    ),
    "favours": ([1 - (b - c) / b, delta >= c / b, sp.Eq(delta, c / b)], (b / c, "upside down")),
    "two_tats": (
        [LAST_TWO, Automaton(LAST_TWO)],
        (repeated.tit_for_tat(), "played defect, yours plays defect"),
        ({0: (C, {D: 1}), 1: (C, {D: 2}), 2: (D, {C: 0})}, "defect, cooperate, defect"),
        ({0: ("C", {})}, "actions are 'cooperate'"),
    ),
    "advantage": (
        [
            (5 - 4 * greek**2) / (1 - greek),
            "5 + 5δ + δ²/(1 − δ)",
            5 + 5 * delta + sp.summation(delta**t, (t, 2, sp.oo)),
            5 + 5 * delta + sp.Sum(delta**t, (t, 2, sp.oo)),
        ],
        (5 + delta / (1 - delta), "two defections"),
        (5 - 4 * delta**2, "average"),
    ),
    "sentence": ([5.0], (2, "discounted"), (4, "still pays")),
    "long_enough": (["4"], (3, "first round too"), (10 / 3, "whole number")),
    "held_down": (
        [
            (3, 15 / 7),
            {"mixed": "15/7", "pure": 3},
            [repeated.minmax(UNEVEN, "row", mixed) for mixed in (False, True)],
        ],
        ((1, 15 / 7), "maximin"),
        ((2, 12 / 7), "column player's"),
    ),
    "corners": (
        [
            {(2, 2), (1, 2.5), (1, 1), (2.5, 1)},
            [[1, 1], ["5/2", 1], [2, 2], [1, "5/2"], [1, 1]],
            sp.Polygon((1, 1), (2.5, 1), (2, 2), (1, 2.5)),
        ],
        ([(1, 1), (3, 0), (2, 2), (0, 3)], "cut off"),
        ([(1, 1), (3, 1), (2, 2), (1, 3)], "(1, 3) is not"),
        ([(1, 1), (2.4, 1)], "(2.4, 1) is not"),
        ([(1, 1), (2, 2)], "4 corners"),
    ),
    "knife_edge": (
        [
            (1.75, 1, 0.75, 0),
            {"S": -3, "P": 0, "R": 1, "T": 4},
            (1, 4 / 7, 3 / 7, 0),
            Game.symmetric([[4, 0], [7, 3]]),
        ],
        ((5, 3, 1, 0), "Nash equilibrium"),
        ((3, 2, 1, 0), "δ = 1/2"),
        ((9, 3, 1, 0), "from the start"),
        ((0, 3, 4, 7), "T > R"),
    ),
    "lenient": (
        [repeated.trigger(rounds=4), repeated.trigger(rounds=12), STERN_AMENDS],
        (repeated.trigger(), "never settle"),
        (repeated.tit_for_tat(), "never settle"),
        (repeated.trigger(rounds=2), "better to defect"),
        (AMENDS, "deviation pays"),
        (repeated.always(D), "every round"),
    ),
}
