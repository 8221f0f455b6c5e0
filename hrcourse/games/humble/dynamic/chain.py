"""Two fixed mixtures make Humble a Markov chain (Wierzbicki 1992, footnote 5).

Round by round, the chance of each state is passed on to the states that follow it. Beside each
chance travel the points and yen won on the way there, weighted by it, so that whatever reaches an
invalid game can be thrown away.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np

from hrcourse.common.errors import InputError, quoted
from hrcourse.common.progress import tracked
from hrcourse.games.humble.bots import ROSTER
from hrcourse.games.humble.bots.machines import MachineBot, chances_of
from hrcourse.games.humble.bots.mixtures import Chances
from hrcourse.games.humble.dynamic.space import TOO_MANY, Array, Space
from hrcourse.games.humble.rules import Pair, Settings
from hrcourse.play import settings as settings_of
from hrcourse.play.bots import Bot

MAX_WORK = 200_000_000  # states times rounds, which takes about a quarter of a minute


@dataclass(frozen=True, repr=False)
class Outlook:
    """How games end, and what they pay on average. An invalid game pays nothing.

    Entry n of each list is the chance of that standing after n rounds.
    """

    rounds: float
    points: tuple[float, float]
    payout: tuple[float, float]
    survival: list[float]
    bankrupt_by: list[float]
    invalid_by: list[float]

    @property
    def completed(self) -> float:
        return self.survival[-1]

    @property
    def bankrupt(self) -> float:
        return self.bankrupt_by[-1]

    @property
    def invalid(self) -> float:
        return self.invalid_by[-1]

    def __repr__(self) -> str:
        chances = (
            f"{end:10}{getattr(self, end):.6f}" for end in ("completed", "bankrupt", "invalid")
        )
        pairs = (
            f"{name:10}{a:.4f}, {b:.4f}"
            for name, (a, b) in [("points", self.points), ("payout", self.payout)]
        )
        return "\n".join([*chances, f"{'rounds':10}{self.rounds:.4f}", *pairs])


def mixture_of(strategy: object, s: Settings) -> Chances:
    """Chances, from a mixture or from a bot that always plays the same one."""
    if not isinstance(strategy, str | Bot):
        return chances_of(strategy, s)
    bot = ROSTER.find(strategy)
    if not isinstance(bot, MachineBot) or (machine := bot.machine(s)).start is not None:
        raise InputError(f"{quoted(bot.name)} reacts to the game, so it is no fixed mixture")
    return chances_of(machine.move(None), s)


def outlook(p: object, q: object, settings: dict[str, Any]) -> Outlook:
    s = settings_of.build(Settings, settings)
    return Chain(mixture_of(p, s), mixture_of(q, s), s).outlook()


class Chain:
    def __init__(self, p: Chances, q: Chances, s: Settings, totals: bool = True) -> None:
        """Without `totals` only the chances are followed, which is five times as quick."""
        self._settings = s
        self._space = Space(s, (s.table[i][j] for i in p for j in q))
        if len(self._space) * s.rounds > MAX_WORK:
            raise InputError(TOO_MANY)
        # Rounds that change the state alike are one kind: its chance, then its weighted winnings.
        self._layers = 5 if totals else 1
        self._kinds: dict[tuple[bool, Pair], Array] = defaultdict(lambda: np.zeros(self._layers))
        for i, j in ((i, j) for i in p for j in q):
            played = s.table[i][j]
            amounts = np.array([1, *played.points, *played.gain][: self._layers])
            self._kinds[played.lucky, played.capital] += float(p[i] * q[j]) * amounts
        onward = np.eye(len(self._space.lucks) + 1)
        self._to_plain = onward[self._space.after_plain, : self._space.calm].copy()
        self._to_lucky = onward[self._space.after_lucky, :-1].copy()

    def outlook(self) -> Outlook:
        s, space = self._settings, self._space
        going = np.zeros((len(space.purses), self._layers, len(space.lucks)))
        going[0, 0, 0] = 1
        ended = np.zeros(self._layers)
        survival, bankrupt, invalid = [1.0], [0.0], [0.0]
        for number in tracked(range(1, s.rounds + 1), "rounds"):
            going, broke, void = self._step(going)
            ended += broke
            is_last = number == s.rounds  # in which a capital may be used up, to no effect
            survival.append(float(going[:, 0].sum() + is_last * broke[0]))
            bankrupt.append(bankrupt[-1] + float(broke[0]) * (not is_last))
            invalid.append(invalid[-1] + void)
        valid, *won = map(float, np.pad(ended + going.sum(axis=(0, 2)), (0, 4)))
        payout = valid * s.capital + won[2], valid * s.capital + won[3]
        return Outlook(sum(survival[:-1]), (won[0], won[1]), payout, survival, bankrupt, invalid)

    def _step(self, going: Array) -> tuple[Array, Array, float]:
        """What goes on after one more round, what is bankrupt, and the chance that is invalid."""
        space, broke, void = self._space, np.zeros(self._layers), 0.0
        purses, lucks = len(space.purses), len(space.lucks)
        # Many small products, which run on one core. A large one crawls on a busy machine.
        plain, lucky = going @ self._to_plain, going @ self._to_lucky
        on_the_brink = float(going[:, 0, space.after_lucky == lucks].sum())
        after = {False: np.zeros_like(plain), True: np.zeros_like(lucky)}
        for (is_lucky, change), amounts in self._kinds.items():
            weighting = amounts[0] * np.eye(self._layers)
            weighting[:, 0] = amounts
            moved, reached = weighting @ (lucky if is_lucky else plain), space.after_paying[change]
            solvent = reached < purses
            after[is_lucky][reached[solvent]] += moved[solvent]
            broke += moved[~solvent].sum(axis=(0, 2))
            void += is_lucky * float(amounts[0]) * on_the_brink
        after[True][:, :, : space.calm] += after[False]
        return after[True], broke, void
