"""Humble Shall be Rewarded (A. P. Wierzbicki, IIASA working paper WP-92-081, 1992).

Playing needs only this package. Its modules `analysis`, `plots` and `explorers` load sympy or
matplotlib, so they are imported separately.
"""

from typing import TYPE_CHECKING, Any

from hrcourse.games.humble.bots import always, mixture
from hrcourse.games.humble.bots.machines import partner
from hrcourse.games.humble.definition import GAME as _GAME
from hrcourse.games.humble.records import Calls as _Calls
from hrcourse.games.humble.records import appendix

if TYPE_CHECKING:
    from hrcourse.games.humble.dynamic.chain import Outlook
    from hrcourse.games.humble.dynamic.reply import BestReply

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

_calls = _Calls(_GAME, __name__)
play, simulate, tournament = _calls.play, _calls.simulate, _calls.tournament
replay, score, latest = _calls.replay, _calls.score, _calls.latest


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
