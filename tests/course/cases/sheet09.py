import random

import sympy as sp

from hrcourse.games import humble

low, high, k = sp.symbols("low high k")


def coin_tosser(view):
    if not view.mine or view.mine[-1] == view.theirs[-1]:
        return random.Random(f"{view.seat}/{view.round}").choice([0, 5])
    return view.mine[-1] < view.theirs[-1] and 2


def punishing(rounds):
    def after(state, own, other):
        if state == "high":
            return rounds if other >= own and rounds else "low"
        return "high" if state == "low" else state - 1 or "low"

    return humble.partner("low", lambda state: {"low": 0, "high": 2}.get(state, 5), after)


CASES = {
    "one_and_three": ([3], (6, "two rounds")),
    "turns_gain": ([5 - 0.5 * (low + high)], (10 - low - high, "two rounds")),
    "coin_rounds": ([2], (1, "settles it")),
    "muddle_fees": ([{"teachers": 2, "coin": 10}], ((12, 20), "no draw")),
    "lucky_gain": ([125 + 26 * k], (125 + 31 * k, "replace"), (225 + 26 * k, "capital")),
    "worthwhile": ([26 / 27], (1 / 27, "money")),
    "small_record": ([34], (32, "last round"), (36, "lead of 5")),
    "good_partner": (
        [coin_tosser],
        (lambda view: 5 * (view.round % 2), "needs 45"),
        (lambda view: 6, "not from 0 to 5"),
    ),
    "record_breaker": (
        [lambda view: 5 if view.round == 50 else 2 * (view.round % 2)],
        (lambda view: 2 * (view.round % 2), "needs over 50"),
    ),
    "forgiver": (
        [punishing(4)],
        (punishing(0), "too mild"),
        (punishing(20), "forgive sooner"),
        (humble.always(0), "faithful"),
        (lambda view: 0, "humble.partner"),
    ),
}
