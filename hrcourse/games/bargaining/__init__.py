"""The map game of T. C. Schelling, "Experimental Games and Bargaining Theory" (1961).

Playing needs only this package. Its modules `analysis`, `experiments` and `plots` load sympy or
matplotlib, so they are imported separately.
"""

from hrcourse.games.bargaining.definition import GAME as _GAME
from hrcourse.games.bargaining.records import Calls as _Calls

__all__ = ["latest", "play", "replay", "score", "simulate", "tournament"]

_calls = _Calls(_GAME, __name__)
play, simulate, tournament = _calls.play, _calls.simulate, _calls.tournament
replay, score, latest = _calls.replay, _calls.score, _calls.latest
