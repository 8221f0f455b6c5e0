"""The experiment that the source promises and does not report: does the veto help?

`python -m hrcourse.games.military_chess.experiment FILE` plays all of it.
"""

from os import PathLike
from pathlib import Path

from hrcourse.common.errors import InputError
from hrcourse.common.exact import whole
from hrcourse.games.military_chess.bots import ROSTER
from hrcourse.games.military_chess.experiment import games, plan, stored
from hrcourse.games.military_chess.experiment.summary import Summaries, Summary
from hrcourse.play.experiment import checked_seed

__all__ = ["paired", "results", "tuning"]

MAX_PAIRS = 10_000


def paired(bot: object, opponent: object, pairs: int = 20, seed: int = 0) -> Summary:
    """Simulated games on the mini board. Each deal is played twice, with the bots changing seats.

    The deals are those of the seeds from `seed` upwards.
    """
    pairs, seed = whole(pairs, "pairs", 2, MAX_PAIRS), checked_seed(seed)
    ours, theirs = ROSTER.find(bot), ROSTER.find(opponent)
    seeds = range(seed, seed + pairs)
    return Summary(ours.name, theirs.name, seeds, tuple(games.pairs(ours, theirs, seeds)))


def results(path: str | PathLike[str] = stored.RESULTS) -> Summaries:
    """The arms of the full experiment, from the course's stored games or from a file of yours."""
    return _arms(Path(path), plan.SEEDS)


def tuning(path: str | PathLike[str] = stored.RESULTS) -> Summaries:
    """The games, on deals of their own, by which D was chosen."""
    return _arms(Path(path), plan.TUNING_SEEDS)


def _arms(path: Path, seeds: range) -> Summaries:
    played, found = stored.read(path), Summaries()
    for arm in plan.arms(played):
        pairs = tuple(played.get(arm.name, ()))
        if len(pairs) != len(arm.seeds):
            raise InputError(
                f"{path} has {len(pairs)} of the {len(arm.seeds)} pairs of the arm {arm.name!r}"
            )
        if arm.seeds == seeds:
            found[arm.name] = Summary(arm.bot.name, arm.opponent.name, seeds, pairs)
    return found
