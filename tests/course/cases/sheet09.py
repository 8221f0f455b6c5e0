import random

import sympy as sp

from hrcourse.games import humble

low, high, k = sp.symbols("low high k")


def coin_tosser(view):
    if not view.mine or view.mine[-1] == view.theirs[-1]:
        return random.Random(f"{view.seat}/{view.round}").choice([0, 5])
    return view.mine[-1] < view.theirs[-1] and 2


def punishing(rounds, calms=lambda other: True, sentence=lambda other: 1):
    def after(state, own, other):
        if state == "high":
            return rounds * sentence(other) if other >= own and rounds else "low"
        return "high" if state == "low" else state - calms(other) or "low"

    return humble.partner("low", lambda state: {"low": 0, "high": 2}.get(state, 5), after)


def sulking(moves, then):
    """Once robbed it shows these moves, and then goes to the one at `then`, or back to turns."""

    def after(state, own, other):
        if state == "high":
            return 0 if other >= own else None
        return "high" if state is None else state + 1 if state + 1 < len(moves) else then

    def move(state):
        return 0 if state is None else 2 if state == "high" else moves[state]

    return humble.partner(None, move, after)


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
        [
            punishing(4),
            punishing(2, calms=lambda other: other == 0),
            sulking([5, 5, 0, 5], then=2),
            sulking([5, 5, {4: 0.5, 5: 0.5}], then=None),
        ],
        (sulking([4], then=0), "does not go back to taking turns"),
        (sulking([5, 5, 4, 5], then=3), "does not go back to taking turns"),
        (sulking([5, 5, 5, 5, 0, 5], then=5), "does not go back to taking turns"),
        (punishing(2, sentence=lambda other: 9 if other == 5 else 1), "by a 5 in round 2"),
        (humble.partner(0, lambda state: [0, 2][state], lambda s, *_: s + 1), "in move(2)"),
        (humble.partner(0, lambda state: 0, lambda *_: []), "unhashable"),
        (humble.partner(0, lambda state: None, lambda *_: 0), "return missing"),
        (punishing(0), "too mild"),
        (punishing(20), "forgive sooner"),
        (humble.always(0), "faithful"),
        (lambda view: 0, "humble.partner"),
    ),
}
