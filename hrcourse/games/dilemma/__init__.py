"""The Student's Dilemma (L. Ackerman and S. Hardy, Worcester Polytechnic Institute, 2002).

Playing needs only this package. Its modules `analysis`, `plots`, `report` and `explorer` load
sympy, matplotlib or pandas, so they are imported separately.
"""

from collections.abc import Mapping
from inspect import signature
from typing import Any

from hrcourse.common.errors import InputError, quoted
from hrcourse.games.dilemma.bots import weighted
from hrcourse.games.dilemma.bots.character import BALANCED, Character
from hrcourse.games.dilemma.definition import GAME as _GAME
from hrcourse.games.dilemma.records import Calls as _Calls
from hrcourse.games.dilemma.records import estimate
from hrcourse.games.dilemma.rules.cards import CARDS, Hand
from hrcourse.play.bots import Bot

__all__ = [
    "bot",
    "estimate",
    "latest",
    "play",
    "replay",
    "score",
    "simulate",
    "tournament",
    "weighted",
]
_HABITS = {
    "track": ("view", "rng"),
    "card": ("view", "rng"),
    "answer": ("view", "challenge", "rng"),
    "punish": ("view",),
}

_calls = _Calls(_GAME, __name__)
play, simulate, tournament = _calls.play, _calls.simulate, _calls.tournament
replay, score, latest = _calls.replay, _calls.score, _calls.latest


def bot(name: str = "mine", *, hand: Mapping[str, int] | None = None, **habits: Any) -> Bot:
    """A bot from any of four functions. It draws lots for the rest, and never punishes unasked.

    track(view, rng) names a track. card(view, rng) gives (card, seat) or None.
    answer(view, challenge, rng) gives "C", "D" or "sleep". punish(view) lists (seat, track) pairs.
    """
    for habit, function in habits.items():
        if habit not in _HABITS or not callable(function):
            raise InputError(f"the habits are functions: track, card, answer, punish; not {habit}")
        try:
            signature(function).bind(*_HABITS[habit])
        except TypeError:
            raise InputError(f"{habit} must take ({', '.join(_HABITS[habit])})") from None
    if hand is not None and not (isinstance(hand, Mapping) and set(hand) <= set(CARDS)):
        raise InputError(f"a hand has numbers of {', '.join(CARDS)}; not {quoted(hand)}")
    character = Character(BALANCED if hand is None else Hand(**hand), **habits)
    return character.as_bot(f"{name}()", "A bot of your own.")
