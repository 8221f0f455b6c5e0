"""The best reply to a partner: its worth, and a bot that plays it."""

from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Any

import numpy as np

from hrcourse.common.errors import InputError, quoted
from hrcourse.common.progress import tracked
from hrcourse.games.humble import rules
from hrcourse.games.humble.bots import ROSTER, mixture
from hrcourse.games.humble.bots.machines import MachineBot, chances_of
from hrcourse.games.humble.definition import GAME
from hrcourse.games.humble.dynamic.induction import MONEY, Induction
from hrcourse.games.humble.rules import Settings, View
from hrcourse.play import settings as settings_of
from hrcourse.play.bots import Bot
from hrcourse.play.match import simulated
from hrcourse.play.record import Record

if TYPE_CHECKING:
    from hrcourse.play.table import Table

TIE = 1e-7


@dataclass(frozen=True, repr=False)
class BestReply:
    """`value` is the most that can be won, on average if the partner uses chance.

    Unless it `is_exact`, it may be a shade too high.
    """

    value: float
    is_exact: bool
    aim: str
    bot: Bot
    partner: Bot
    settings: dict[str, Any] = field(repr=False)

    def record(self, seed: int | None = 0) -> Record:
        """A simulated game, with the best reply as A."""
        return simulated(GAME, [self.bot, self.partner], self.settings, seed)

    def watch(self, seed: int | None = 0) -> "Table":
        from hrcourse.play import table

        return table.replay(GAME, self.record(seed))

    def __repr__(self) -> str:
        amount = f"{self.value:g}" if self.is_exact else f"about {self.value:.1f}"
        unit = "yen" if self.aim == MONEY else "points"
        return f"The best reply to {self.partner.name} wins {amount} {unit}."


def machine_bot(partner: object, s: Settings) -> MachineBot:
    is_bot = isinstance(partner, str | Bot) or callable(partner)
    bot = ROSTER.find(partner) if is_bot else mixture(chances_of(partner, s))
    if not isinstance(bot, MachineBot):
        raise InputError(
            f"{quoted(bot.name)} is neither a fixed mixture nor made by humble.partner(), "
            "so its states cannot be listed"
        )
    if reason := bot.refusal(s, 1):
        raise InputError(f"the bot {bot.name} cannot play: {reason}")
    return bot


def best_reply(partner: object, aim: str, settings: dict[str, Any]) -> BestReply:
    s = settings_of.build(Settings, settings)
    opponent = machine_bot(partner, s)
    induction = Induction(opponent.machine(s), aim, s)
    policy, value = {}, 0.0
    for stage in tracked(induction.stages(), "stages", s.rounds * len(induction.minds)):
        # Of moves that tie, the smallest is played: it keeps back the most tokens.
        is_best = stage.worth >= stage.worth.max(axis=0) - TIE
        policy[stage.played, stage.mind] = is_best.argmax(axis=0).astype(np.int8)
        if stage.played == stage.mind == 0:
            value = max(induction.worths(stage, rules.start(s, 0).score, 0))

    def choose(view: View, rng: Random) -> int:
        score, seat = view.score, view.seat or 0
        nearest = np.abs(induction.grid(score.rounds) - induction.haul(score, seat)).argmin()
        moves = policy[score.rounds, induction.mind(score, seat) or 0]
        return int(moves[(*induction.space.find(score, seat), nearest)])

    def refusal(other: Settings, seat: int) -> str | None:
        return None if other == s else "it was worked out for other settings"

    bot = Bot("best reply()", f"The best play for {aim} against {opponent.name}.", choose, refusal)
    return BestReply(value, induction.is_exact, aim, bot, opponent, settings)
