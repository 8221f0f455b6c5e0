"""The Student's Dilemma (L. Ackerman and S. Hardy, Worcester Polytechnic Institute, 2002).

Playing needs only this package. Its modules `analysis`, `plots`, `report` and `explorer` load
sympy, matplotlib or pandas, so they are imported separately.
"""

from collections.abc import Iterable, Mapping
from inspect import signature
from typing import TYPE_CHECKING, Any

from hrcourse.common.errors import InputError, quoted
from hrcourse.games.dilemma.bots import weighted
from hrcourse.games.dilemma.bots.character import BALANCED, Character
from hrcourse.games.dilemma.definition import GAME as _GAME
from hrcourse.games.dilemma.records import estimate, latest, score, simulate
from hrcourse.games.dilemma.rules.cards import CARDS, Hand
from hrcourse.play import settings as _settings_of
from hrcourse.play.bots import Bot

if TYPE_CHECKING:
    from hrcourse.play.match import RecordOrPath
    from hrcourse.play.table import Table
    from hrcourse.play.tournament.result import Result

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


def play(
    opponents: object = None,
    *,
    name: str = "",
    seed: int | None = None,
    resume: "RecordOrPath | None" = None,
    **settings: Any,
) -> "Table":
    """A table at which to play. With no opponents it opens on its menu.

    An opponent is a bot's name, "mystery", "person" for somebody else at this screen, or a Bot.
    Give a list of them, or one for every other seat. Settings such as turns=8 change the rules.
    """
    from hrcourse.play import table

    if isinstance(opponents, list | tuple):
        settings = {"players": len(opponents) + 1} | settings
    seats = _settings_of.build(_GAME.settings, settings).players
    return table.play(_GAME, table.seated(opponents, name, seats), settings, seed, resume)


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


def replay(record: "RecordOrPath") -> "Table":
    """A table that steps through a record, with every player's comments."""
    from hrcourse.play import table

    return table.replay(_GAME, record)


def tournament(
    *entrants: object,
    bots: Iterable[object] | None = None,
    games: int = 10,
    seed: int = 0,
    **settings: Any,
) -> "Result":
    """A simulated round robin: each bot takes each seat among copies of each other bot.

    Entrants are Bots or bots' names. They join `bots`, which is by default every bot of the game.
    """
    from hrcourse.play.tournament import run

    return run(_GAME, entrants, bots, games, seed, settings)
