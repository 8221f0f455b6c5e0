"""Any two-player table of payoffs, played repeatedly, and Michael Segal's calculator that learns.

Playing needs only this package. Its modules `analysis`, `plots`, `explorer`, `trust` and `solver`
load sympy or matplotlib, so they are imported separately.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from hrcourse.games.matrix.bots.calculator import Calculator
from hrcourse.games.matrix.bots.simple import always, cycle, mixture
from hrcourse.games.matrix.definition import GAME as _GAME
from hrcourse.games.matrix.definition import VILLAGE as _VILLAGE
from hrcourse.games.matrix.records import latest, score, simulate

if TYPE_CHECKING:
    from hrcourse.play.match import RecordOrPath
    from hrcourse.play.table import Table
    from hrcourse.play.tournament.result import Result

__all__ = [
    "Calculator",
    "always",
    "cycle",
    "latest",
    "mixture",
    "play",
    "replay",
    "score",
    "simulate",
    "tournament",
    "village",
]


def play(
    game: object = None,
    opponent: object = None,
    *,
    name: str = "",
    seed: int | None = None,
    resume: "RecordOrPath | None" = None,
    **settings: Any,
) -> "Table":
    """A table at which to play a Game, or one from the gallery, such as "stag-hunt".

    The opponent is a bot's name, "mystery", "person" for two people at one screen, a Bot, or
    your own function of a view. With none, the table opens on its menu.
    """
    from hrcourse.play import table

    chosen = settings if game is None else {"game": game, **settings}
    return table.play(_GAME, table.against(opponent, name), chosen, seed, resume)


def village() -> "Table":
    """The menu, set for thirty rounds of a coordination game against a population."""
    from hrcourse.play import table

    return table.play(_VILLAGE, [], {"game": "coordination-1", "rounds": 30}, None, None)


def replay(record: "RecordOrPath") -> "Table":
    """A table that steps through a record, round by round."""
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
    every bot of the game that can play with these settings. Choose the table with `game`, as in
    game="prisoners-dilemma".
    """
    from hrcourse.play.tournament import run

    return run(_GAME, entrants, bots, games, seed, settings)
