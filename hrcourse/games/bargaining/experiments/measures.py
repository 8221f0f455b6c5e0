"""What is noted of each game, whether bots played it or people."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from hrcourse.common.intervals import Limits
from hrcourse.games.bargaining import score
from hrcourse.games.bargaining.rules.prizes import worth
from hrcourse.games.bargaining.rules.seat_view import AGREED
from hrcourse.games.bargaining.rules.settings import CHIP, Settings
from hrcourse.games.bargaining.scoring import Score
from hrcourse.play.match import RecordOrPath


class Measure(NamedTuple):
    """`limits` bounds what any play could have given, under the same settings and prizes."""

    title: str
    of: Callable[[Score], float]
    limits: Callable[[Score], Limits] = lambda s: (0, 100)


def _harm(settings: Settings, sides: Iterable[int]) -> int:
    """The most damage that some sides can do."""
    strikes = (min(settings.strikes, settings.supply(k) // settings.strike_cost) for k in sides)
    return settings.damage * sum(strikes)


def _earnings(s: Score, seat: int) -> Limits:
    everything = worth(s.settings.board.whole, s.deal[seat]) + CHIP * s.settings.supply(seat)
    return -_harm(s.settings, s.settings.rivals(seat)), everything


def _destroyed(s: Score) -> Limits:
    sides = s.settings.sides
    return 0, CHIP * sum(map(s.settings.supply, sides)) + _harm(s.settings, sides)


def _total(s: Score) -> Limits:
    return sum(s.idle) - _destroyed(s)[1], s.most


def _efficiency(s: Score) -> Limits:
    return -100 * _destroyed(s)[1] / (s.most - sum(s.idle)), 100


def _turns(s: Score) -> Limits:
    return 0, s.settings.players * s.settings.last_turn


MEASURES = {
    "red": Measure("Red's earnings, in cents", lambda s: s.earnings[0], lambda s: _earnings(s, 0)),
    "blue": Measure(
        "Blue's earnings, in cents", lambda s: s.earnings[1], lambda s: _earnings(s, 1)
    ),
    "total": Measure("all earnings, in cents", lambda s: sum(s.earnings), _total),
    "destroyed": Measure("cents destroyed", lambda s: s.destroyed, _destroyed),
    "efficiency": Measure("% of the possible gain", lambda s: 100 * s.efficiency, _efficiency),
    "conflict": Measure("% of games with a chip lost", lambda s: 100 * any(s.lost)),
    "ruin": Measure("% of games worse than not moving", lambda s: 100 * (s.efficiency < 0)),
    "turns": Measure("turns in all", lambda s: s.turns, _turns),
    "agreed": Measure("% of games ended by agreement", lambda s: 100 * (s.status == AGREED)),
}


def measures_of(scored: Score) -> dict[str, float]:
    return {name: measure.of(scored) for name, measure in MEASURES.items()}


def measured(record: RecordOrPath) -> dict[str, float]:
    """Every measure of one game, such as a class's."""
    return measures_of(score(record))
