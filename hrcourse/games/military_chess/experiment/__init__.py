"""The experiment that the source promises and does not report: does the veto help?

`python -m hrcourse.games.military_chess.experiment FILE` plays all of it.
"""

from numbers import Integral
from os import PathLike
from pathlib import Path

from hrcourse.common.errors import InputError, quoted
from hrcourse.common.waiting import counted, status_line
from hrcourse.games.military_chess.bots import ROSTER
from hrcourse.games.military_chess.experiment import games, plan, stored
from hrcourse.games.military_chess.experiment.summary import Result, Results
from hrcourse.games.military_chess.rules.state import Settings

__all__ = ["paired", "results", "tuning"]

MAX_PAIRS = 10_000


def paired(bot: object, opponent: object, pairs: int = 20, seed: int = 0) -> Result:
    """Simulated games on the mini board. Each deal is played twice, with the bots changing seats.

    The deals are those of the seeds from `seed` upwards.
    """
    if not _whole(pairs) or not 2 <= pairs <= MAX_PAIRS:
        raise InputError(
            f"pairs must be a whole number from 2 to {MAX_PAIRS:,}, not {quoted(pairs)}"
        )
    if not _whole(seed):
        raise InputError(f"the seed must be a whole number, not {quoted(seed)}")
    ours, theirs = ROSTER.find(bot), ROSTER.find(opponent)
    for each in ours, theirs:
        if reason := each.refusal(Settings(), 0):
            raise InputError(f"the bot {each.name} cannot play: {reason}")
    seeds = range(seed, seed + pairs)
    with status_line() as watcher:
        played = [games.pair(ours, theirs, each) for each in counted(seeds, "pairs", watcher)]
    return Result(ours.name, theirs.name, seeds, tuple(played))


def results(path: str | PathLike[str] = stored.RESULTS) -> Results:
    """The arms of the full experiment, from the course's stored games or from a file of yours."""
    return _arms(Path(path), plan.SEEDS)


def tuning(path: str | PathLike[str] = stored.RESULTS) -> Results:
    """The games, on deals of their own, by which D was chosen."""
    return _arms(Path(path), plan.TUNING_SEEDS)


def _arms(path: Path, seeds: range) -> Results:
    played, found = stored.read(path), Results()
    for arm in plan.arms(played):
        pairs = tuple(played.get(arm.name, ()))
        if len(pairs) != len(arm.seeds):
            raise InputError(
                f"{path} has {len(pairs)} of the {len(arm.seeds)} pairs of the arm {arm.name!r}"
            )
        if arm.seeds == seeds:
            found[arm.name] = Result(arm.bot.name, arm.opponent.name, seeds, pairs)
    return found


def _whole(number: object) -> bool:
    return isinstance(number, Integral) and not isinstance(number, bool)
