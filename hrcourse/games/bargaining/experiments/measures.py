"""What is noted of each game, whether bots played it or people."""

from collections.abc import Callable
from typing import NamedTuple

from hrcourse.games.bargaining.records import score
from hrcourse.games.bargaining.scoring import Score
from hrcourse.games.bargaining.sight import AGREED
from hrcourse.play.match import RecordOrPath


class Measure(NamedTuple):
    title: str
    of: Callable[[Score], float]


MEASURES = {
    "red": Measure("Red's earnings, in cents", lambda s: s.earnings[0]),
    "blue": Measure("Blue's earnings, in cents", lambda s: s.earnings[1]),
    "total": Measure("all earnings, in cents", lambda s: sum(s.earnings)),
    "destroyed": Measure("cents destroyed", lambda s: s.destroyed),
    "efficiency": Measure("% of the possible gain", lambda s: 100 * s.efficiency),
    "conflict": Measure("% of games with a chip lost", lambda s: 100 * any(s.lost)),
    "ruin": Measure("% of games worse than not moving", lambda s: 100 * (s.efficiency < 0)),
    "turns": Measure("turns in all", lambda s: s.turns),
    "agreed": Measure("% of games ended by agreement", lambda s: 100 * (s.status == AGREED)),
}


def measures_of(scored: Score) -> dict[str, float]:
    return {name: measure.of(scored) for name, measure in MEASURES.items()}


def measured(record: RecordOrPath) -> dict[str, float]:
    """Every measure of one game, such as a class's."""
    return measures_of(score(record))
