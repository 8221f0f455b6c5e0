"""The map game of T. C. Schelling, "Experimental Games and Bargaining Theory" (1961).

Playing needs only this package. Its modules `analysis`, `experiments` and `plots` load sympy or
matplotlib, so they are imported separately.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from hrcourse.games.bargaining.definition import GAME as _GAME
from hrcourse.games.bargaining.records import latest, score, simulate
from hrcourse.play.settings import build as _build

if TYPE_CHECKING:
    from hrcourse.play.match import RecordOrPath
    from hrcourse.play.table import Table
    from hrcourse.play.tournament.result import Result

__all__ = ["latest", "play", "replay", "score", "simulate", "tournament"]


def play(
    opponents: object = None,
    *,
    name: str = "",
    seed: int | None = None,
    resume: "RecordOrPath | None" = None,
    **settings: Any,
) -> "Table":
    """A table at which to play. With no opponent it opens on its menu, or starts the tutorial.

    An opponent is a bot's name, "mystery", "person" for a friend at the same screen, a Bot, or
    your own function of a view. A list of two or three makes a game for three or four.
    """
    from hrcourse.play import host, table

    if isinstance(opponents, list | tuple):
        settings = {"players": len(opponents) + 1} | settings
    if settings.get("map") == "tutorial":
        players: list[object] = [host.person(name)]
    else:
        seats = _build(_GAME.settings, settings).players
        players = table.seated(opponents, name, seats)
    return table.play(_GAME, players, settings, seed, resume)


def replay(record: "RecordOrPath") -> "Table":
    """A table that steps through a record. If the game is over, it shows all prizes and notes."""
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
