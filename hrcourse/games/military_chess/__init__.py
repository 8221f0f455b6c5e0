"""Military Chess (junqi), with the player that samples worlds and vetoes risky moves.

The source is a text with neither title nor author, whose §3 and §4 outline that player. Playing
needs only this package. Its modules `experiment`, `explorer` and `plots` are imported separately.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from hrcourse.games.military_chess.analysis import decide
from hrcourse.games.military_chess.bots import thinker
from hrcourse.games.military_chess.definition import GAME as _GAME
from hrcourse.games.military_chess.records import (
    beliefs,
    latest,
    possible,
    score,
    simulate,
    think,
    views,
)
from hrcourse.play import settings as _settings

if TYPE_CHECKING:
    from hrcourse.play.match import RecordOrPath
    from hrcourse.play.table import Table
    from hrcourse.play.tournament.result import Result

__all__ = [
    "beliefs",
    "decide",
    "latest",
    "play",
    "possible",
    "replay",
    "score",
    "simulate",
    "think",
    "thinker",
    "tournament",
    "views",
]


def play(
    opponent: object = None,
    *,
    name: str = "",
    seed: int | None = None,
    resume: "RecordOrPath | None" = None,
    **settings: Any,
) -> "Table":
    """A table at which to play. With no opponent it opens on its menu.

    The opponent is a bot's name, "mystery", "person" for two people at one screen, a Bot, or
    your own function of a view. The board is "mini", "two" or "four". With four, one opponent
    takes all the other seats, or a list names three: on your right, your partner, on your left.
    """
    from hrcourse.play import table

    seats = _GAME.rules.seats(_settings.build(_GAME.settings, settings))
    return table.play(_GAME, table.seated(opponent, name, len(seats)), settings, seed, resume)


def replay(record: "RecordOrPath") -> "Table":
    """A table that steps through a record. If the game is over, every rank is shown."""
    from hrcourse.play import table

    return table.replay(_GAME, record)


def tournament(
    *entrants: object,
    bots: Iterable[object] | None = None,
    games: int = 10,
    seed: int = 0,
    **settings: Any,
) -> "Result":
    """A simulated round robin: each bot meets each other, and itself, `games` times in each seat.

    Entrants are your own functions, Bots or bots' names. They join `bots`, which is by default
    every bot of the game.
    """
    from hrcourse.play.tournament import run

    return run(_GAME, entrants, bots, games, seed, settings)
