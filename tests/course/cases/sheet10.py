import math
from functools import partial

import numpy as np
import sympy as sp

from hrcourse import Game
from hrcourse.theory.symmetric import classify

lam, c = sp.symbols("lam c", positive=True)


def by_library(R, S, T, P):
    return classify(Game.symmetric([[R, S], [T, P]]))


def by_signs(R, S, T, P):
    both = "Prisoners Dilemma" if R > P else "Deadlock"
    return [["Harmony", "Stag Hunt"], ["Chicken", both]][T > R][P > S]


def by_motives(R, S, T, P, is_hunt=lambda *_: True, is_dilemma=lambda *_: True):
    if (T > R) != (P > S):
        return "chicken" if T > R else "stag hunt" if is_hunt(R, S, T, P) else "harmony"
    if (T > R) == (R > P) and is_dilemma(R, S, T, P):
        return "prisoner's dilemma"
    return "deadlock" if T > R else "harmony"


CASES = {
    "rate": ([0.2 / 0.5, "2/5", "40%"], (0.2, "largest"), (2.5, "turn it over"), (2 / 3, "Game")),
    "motives": (
        [[3, -2], {"fear": -2, "greed": 3}],
        ((3, 2), "sign"),
        ((-2, 3), "order"),
        ((-3, -8), "within a column"),
    ),
    "kinds": (
        [("Deadlock", "stag-hunt", "PD"), ["deadlock", "a stag hunt", "prisoners’ dilemma"]],
        (["dilemma", "stag hunt", "dilemma"], "compare R with P"),
        (["deadlock", "chicken", "dilemma"], "game 2"),
        (["deadlock"], "three names"),
    ),
    "on_the_map": (
        [(1.5, 0.25), {"S": 1 / 4, "T": 3 / 2}],
        ((6, 1), "divide"),
        ((9 / 7, 4 / 7), "subtract"),
    ),
    "wary_hunt": (
        [np.array([[1, -0.3], [0.9, 0]]), Game.symmetric([[10, 1], [8, 7]])],
        ([[5, 2], [2, 3]], "1/4"),
        ([[4, 3], [5, 0]], "chicken"),
    ),
    "study_range": (
        [(1 / 3, 2 / 3), sp.Interval.open(sp.Rational(1, 3), sp.Rational(2, 3))],
        ((0, 2 / 3), "deadlock"),
        ((1 / 3, 1), "greed"),
    ),
    "study_mix": (
        [(lam - 1) / (1 - 2 * lam), [(0.5 - lam / 2) / (lam - 0.5)]],
        ((3 * lam - 2) / (2 * lam - 1), "defecting"),
        ((1 - lam) / (3 - 4 * lam), "sign"),
    ),
    "odd_couple": (
        [(1 / 11, 0.5), {"Blue": "1/2", "Red": "1/11"}],
        ((1 / 2, 1 / 11), "other's rate"),
        ((10 / 11, 1 / 2), "defecting"),
    ),
    "kind_of": (
        [by_library, by_motives],
        (by_signs, "both would rather"),
        (lambda R, S, T, P: "PD" if T > R and P > S else by_motives(R, S, T, P), "R with P"),
        (partial(by_motives, is_hunt=lambda R, S, T, P: R > P), "should give 'stag hunt'"),
        (partial(by_motives, is_dilemma=lambda R, S, T, P: 2 * max(R, P) > T + S), "should"),
        (lambda R, S, T, P: by_motives(R, T, S, P), "should"),
        (lambda *_: "chicken", "should"),
    ),
    "evidence": ([27 / 16, 243 / 144], (16 / 27, "upside down"), (1 / 144, "divide")),
    "best_weight": (
        [0.5 + math.log(2) / c, (c + sp.log(4)) / (2 * c)],
        (0.5 - math.log(2) / c, "second track"),
        (0.8, "share"),
    ),
}
