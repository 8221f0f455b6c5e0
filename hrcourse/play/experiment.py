"""Runs an experiment on bots. Its design is a list of games, which are played in order."""

from collections.abc import Iterator, Mapping, Sequence
from numbers import Integral
from typing import Any, NamedTuple

from hrcourse.common.errors import InputError
from hrcourse.common.progress import tracked
from hrcourse.play.match import Match
from hrcourse.play.protocol import Definition


class PlannedGame(NamedTuple):
    treatment: Any
    bots: Sequence[object]  # one for each seat
    settings: Mapping[str, Any]
    seed: int


def run(
    game: Definition, design: Sequence[PlannedGame], unit: str = "games"
) -> Iterator[tuple[Any, Match]]:
    """Each game's treatment, and the match as it ended. The progress bar counts in `unit`."""
    for planned in tracked(design, unit):
        match = Match.new(game, planned.bots, planned.settings, planned.seed)
        match.run_bots()
        yield planned.treatment, match


def checked_seed(seed: object) -> int:
    if isinstance(seed, bool) or not isinstance(seed, Integral) or abs(int(seed)) >= 10**100:
        raise InputError("the seed must be a whole number of up to 100 digits")
    return int(seed)
