"""Military Chess (junqi), with the player that samples worlds and vetoes risky moves.

The source is a text with neither title nor author, whose §3 and §4 outline that player. Playing
needs only this package. Its modules `experiment`, `explorer` and `plots` are imported separately.
"""

from hrcourse.games.military_chess.analysis import decide
from hrcourse.games.military_chess.bots import thinker
from hrcourse.games.military_chess.definition import GAME as _GAME
from hrcourse.games.military_chess.records import Calls as _Calls
from hrcourse.games.military_chess.records import beliefs, possible, think, views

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

_calls = _Calls(_GAME, __name__)
play, simulate, tournament = _calls.play, _calls.simulate, _calls.tournament
replay, score, latest = _calls.replay, _calls.score, _calls.latest
