"""Humble Shall be Rewarded (A. P. Wierzbicki, IIASA working paper WP-92-081, 1992).

Playing needs only this package. Its modules `analysis`, `plots` and `explorers` load sympy or
matplotlib, so they are imported separately.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from hrcourse.games.humble.bots import always, mixture
from hrcourse.games.humble.bots.machines import partner
from hrcourse.games.humble.definition import GAME as _GAME
from hrcourse.games.humble.records import appendix, latest, score, simulate

if TYPE_CHECKING:
    from hrcourse.games.humble.dynamic.chain import Outlook
    from hrcourse.games.humble.dynamic.reply import BestReply
    from hrcourse.play.match import RecordOrPath
    from hrcourse.play.table import Table
    from hrcourse.play.tournament.result import Result

__all__ = [
    "always",
    "appendix",
    "best_reply",
    "latest",
    "mixture",
    "outlook",
    "partner",
    "play",
    "replay",
    "score",
    "simulate",
    "tournament",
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
    your own function of a view. Settings such as rounds=10 change the rules.
    """
    from hrcourse.play import table

    return table.play(_GAME, table.against(opponent, name), settings, seed, resume)


def outlook(p: object, q: object = None, **settings: Any) -> "Outlook":
    """How games end, and what they pay, if A always plays the mixture p and B the mixture q.

    A mixture is a list of chances, a dict {move: chance}, a move, or a bot that plays one. If q
    is left out, it is p. Nothing is sampled.
    """
    from hrcourse.games.humble.dynamic import chain

    return chain.outlook(p, p if q is None else q, settings)


def best_reply(partner: object, aim: str = "points", **settings: Any) -> "BestReply":
    """The best play for "points" or "money" against a mixture or a partner with few states."""
    from hrcourse.games.humble.dynamic import reply

    return reply.best_reply(partner, aim, settings)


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
    every bot of the game that can play with these settings.
    """
    from hrcourse.play.tournament import run

    return run(_GAME, entrants, bots, games, seed, settings)
