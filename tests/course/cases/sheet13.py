import numpy as np
import sympy as sp

from hrcourse import Game
from hrcourse.games.bargaining import experiments

a, b, d, e = sp.symbols("a b d e", positive=True)
CHANGE = experiments.sweep("strikes", [0, 100], games=40, seed=1, map="west").change(
    "efficiency", 0, 100
)


def by_sorting(points):
    kept = []
    for point in sorted(points, reverse=True):
        kept += [point] * (not kept or point[1] > kept[-1][1])
    return np.array(kept)


def weakly(points):
    return {(x, y) for x, y in points if not any(u > x and v > y for u, v in points)}


def plain_wall(view, rng):
    missing = ({"MT", "WY", "UT", "AZ"} & view.may_place) - set(view.my_chips)
    return " ".join(missing) or ("accept" if view.offered else "offer")


def kept_unless(beats):
    return lambda points: [v for v in points if not any(beats(u, v) for u in points if u != v)]


def in_one_pass(points):
    return [
        point
        for k, point in enumerate(points)
        if list(point) in by_sorting(points[: k + 1]).tolist()
    ]


CASES = {
    "earnings": (
        [340.0, "340", "340¢", "$3.40"],
        (3.4, "in cents"),
        (350, "own strikes"),
        (355, "in all"),
    ),
    "enclosed": (
        ["wa or id nv ut", {"Utah", "Nevada", "Idaho", "Oregon", "WA"}, "OR, WA, ID, NV, UT"],
        ("OR WA CA AZ ID NV UT NM", "leaks"),
        ("OR WA ID NV UT NM", "corner"),
        (["OR", "WA"], "wall belong"),
        (["OR", "XX"], "no state"),
    ),
    "long_reach": (
        [("ga", "tn", "va"), "Virginia, Tennessee, Georgia"],
        ("MI IN KY TN MS", "takes 5 chips"),
        ("ID UT AZ", "nearer"),
        ("OH KY GA", "leaks"),
        ("NC", "Blue's home"),
    ),
    "efficient": (
        [by_sorting, kept_unless(lambda u, v: min(np.subtract(u, v)) >= 0)],
        (kept_unless(lambda u, v: u[0] > v[0] and u[1] >= v[1]), "should give"),
        (kept_unless(lambda u, v: u[0] >= v[0] and u[1] > v[1]), "should give"),
        (lambda ps: [p for p in by_sorting(ps) if min(p) >= 0], "should give"),
        (lambda ps: {max(ps), max(ps, key=lambda p: p[::-1])}, "should give"),
        (in_one_pass, "should give"),
        (weakly, "the same for the other"),
        (lambda ps: [p for p in ps if sum(p) == max(map(sum, ps))], "greatest total"),
    ),
    "nash_share": (
        [(1 + d / a - e / b) / 2, [0.5 + d / (2 * a) - e / (2 * b)]],
        ((1 + d / a) / 2, "from e"),
        ((b + d - e) / (a + b), "gains equal"),
        ((1 + d - e) / 2, "check your algebra"),
        ((a + d - e) / (2 * a), "depends on b too"),
        ((1 + d / a + e / b) / 2, "sign"),
        (0.5, "both fallbacks are 0"),
    ),
    "leaving": (
        [(1 / 3, 1 / 6), {"Blue": "1/6", "Red": "1/3"}],
        ((1 / 6, 1 / 3), "other player indifferent"),
        ((2 / 3, 5 / 6), "staying"),
    ),
    "belief": (
        [3 / 19, "3/19"],
        (3 / 16, "odds"),
        (3 / 7, "or else starts from even odds"),
        (0.158, "rounded"),
    ),
    "bluffing": ([1 / 6], (1 / 3, "share of attacks"), (1 / 8, "all Blues")),
    "welcome_spy": (
        [([[5, 0], [0, 1]], [[2, 3], [0, 1]]), Game([[0, 9], [2, 1]], [[7, 6], [0.5, 0]])],
        (Game([[50, -20], [0, 0]], [[0, -30], [50, 40]]), "Red gets 50 without"),
        (Game.symmetric([[8, 0], [4, 6]]), "just one equilibrium"),
        (Game([[1, 2, 3]], [[1, 2, 3]]), "two actions"),
    ),
    "price_of_strikes": (
        [round(CHANGE.mean, 1), repr(CHANGE), f"{CHANGE.mean:.1f}%"],
        (-CHANGE.mean, "other way"),
    ),
    "negotiator": (
        [plain_wall],
        (lambda view: "offer", "earns 150.0¢"),
        (lambda view: "OK", "rival's home"),
        (lambda view: view.chips, "AttributeError"),
    ),
}
