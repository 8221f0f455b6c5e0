"""The full experiment, as it was fixed before any of it was run.

D is tuned on seeds of its own. Every arm then plays the same fresh deals.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from hrcourse.games.military_chess.bots import ROSTER, thinker
from hrcourse.games.military_chess.bots.agent import DANGER
from hrcourse.games.military_chess.experiment.games import Pair, RandomVeto, Reseeded
from hrcourse.play.bots import Bot

DANGERS = (10, 30, 60, 120, 500)
TUNING_SEEDS = range(20_000, 20_100)
SEEDS = range(10_000, 10_400)


class Arm(NamedTuple):
    name: str
    bot: Bot
    opponent: Bot

    @property
    def seeds(self) -> range:
        return seeds_of(self.name)


def seeds_of(arm: str) -> range:
    return TUNING_SEEDS if arm in map(tuning_name, DANGERS) else SEEDS


def tuning_name(danger: int) -> str:
    return f"tuning {danger}"


def tuned(played: Mapping[str, Sequence[Pair]]) -> int:
    """The D that scored most in tuning, and the smallest of equals."""
    return max(DANGERS, key=lambda D: sum(g.points for p in played[tuning_name(D)] for g in p))


def arms(played: Mapping[str, Sequence[Pair]]) -> Iterator[Arm]:
    """The arms in order. Those after tuning read its games from `played` when they are reached."""
    average, greedy, random = map(ROSTER.find, ["average", "greedy", "random"])
    veto = _veto(DANGER)
    for danger in DANGERS:
        yield Arm(tuning_name(danger), _veto(danger), average)
    best = tuned(played)
    chosen = _veto(best)
    yield Arm("tuned", chosen, average)
    yield Arm("untuned", veto, average)
    yield Arm("identical", Bot("average, other dice", "", Reseeded(danger=None)), average)
    yield Arm("by lot, as tuned", _by_lot(played[tuning_name(best)]), average)
    yield Arm("by lot, as untuned", _by_lot(played[tuning_name(DANGER)]), average)
    yield Arm("tuned against greedy", chosen, greedy)
    yield Arm("untuned against greedy", veto, greedy)
    yield Arm("average against greedy", average, greedy)
    yield Arm("untuned against random", veto, random)
    yield Arm("average against random", average, random)


def _veto(danger: int) -> Bot:
    return thinker(danger=danger).called(f"veto, D = {danger}", "")


def _by_lot(pairs: Sequence[Pair]) -> Bot:
    """A bot that vetoes by lot, as often as the real veto did in these games."""
    games = [game for pair in pairs for game in pair]
    rate = sum(game.vetoes for game in games) / max(sum(game.choices for game in games), 1)
    return Bot("veto by lot", "", RandomVeto(danger=None, rate=rate))
