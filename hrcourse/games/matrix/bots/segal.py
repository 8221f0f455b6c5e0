"""Segal's calculator as a bot, for any zero-sum game with two actions each."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from hrcourse.common.errors import InputError, quoted
from hrcourse.games.matrix.bots.calculator import Calculator
from hrcourse.games.matrix.bots.gauges import gauge, panel
from hrcourse.games.matrix.bots.memory import Memory
from hrcourse.games.matrix.rules import Settings, View
from hrcourse.games.matrix.rules.board import Action, Role
from hrcourse.play.bots import Bot
from hrcourse.play.protocol import Json

ABOUT = (
    "Segal's program for the HP-67: two ways of learning, and a third that learns which to trust."
)


class Labels(NamedTuple):
    """The actions that the machine knows as 0 and 1, and the payoffs a, b, c, d."""

    mine: tuple[Action, ...]
    theirs: tuple[Action, ...]
    payoffs: tuple[Fraction, ...]


@lru_cache(maxsize=32)
def relabelled(role: Role) -> Labels:
    """The order that makes a the largest. The original left this chore to its user."""
    orders = product((role.actions, role.actions[::-1]), (role.others, role.others[::-1]))
    labelled = (
        Labels(mine, theirs, tuple(-role.payoff(i, j) for i in mine for j in theirs))
        for mine, theirs in orders
    )
    return max(labelled, key=lambda labels: labels.payoffs[0])


def _refusal(settings: Settings, seat: int) -> str | None:
    role = settings.role(seat)
    if len(role.actions) != 2 or len(role.others) != 2:
        return "it knows only games with two actions for each player"
    if not role.is_zero_sum:
        return "it knows only zero-sum games"
    try:
        Calculator.start(0, relabelled(role).payoffs)
    except InputError as error:
        return str(error)
    return None


def _step(machine: Calculator, view: View, mine: Action, theirs: Action) -> Calculator:
    labels = relabelled(view.role)
    if (played := labels.mine.index(mine)) != machine.move:  # somebody else moved for this seat
        machine = replace(machine, move=played)
    return machine.play(labels.theirs.index(theirs))


def calculator(n: int | str | None = None) -> Bot:
    """The calculator. Given the number n that stirs its generator, it always plays the same."""
    if n is not None and not (str(n).removeprefix("-").isdecimal() and len(str(n)) < 16):
        raise InputError(f"the calculator starts from a whole number, such as 2, not {quoted(n)}")

    def start(view: View) -> Calculator:
        stirs = (view.secret or 0) if n is None else int(n)
        return Calculator.start(stirs, relabelled(view.role).payoffs)

    machine = Memory(start, _step)
    return Bot(
        "calculator" if n is None else f"calculator: {n}",
        ABOUT,
        lambda view, rng: relabelled(view.role).mine[machine(view).move],
        _refusal,
        lambda view: _hood(machine(view), relabelled(view.role)),
    )


def _hood(machine: Calculator, labels: Labels) -> Json:
    """Every register but the generator, and so nothing of the move that it has chosen."""
    mine, yours, game = labels.mine, labels.theirs, machine.game
    if game.saddle:
        about = f"The game has a saddle point, so it always plays {mine[1]}."
        return {"panels": [panel("Nothing to learn", about)]}
    ahead = "behaviouristic" if machine.lead > 0 else "stochastic"
    lead = f"The {ahead} learner leads by {abs(machine.lead)}" if machine.lead else "Neither leads"
    records = (
        gauge(
            f"you {yours[s % 2]}, {yours[s // 2 % 2]} · it {mine[s // 4]}",
            record,
            game.Q,
            s == machine.situation,
        )
        for s, record in enumerate(machine.records)
    )
    return {
        "panels": [
            panel(
                "The stochastic learner",
                "When h is at or below the mark, t rises. When h is above it, t falls.",
                [
                    gauge(f"h, your lean to {yours[1]}", machine.h, game.Q),
                    gauge(f"t, its lean to {mine[1]}", machine.t),
                ],
            ),
            panel(
                "The behaviouristic learner",
                f"Your lean to {yours[1]} after your last two moves and its last one. If the "
                f"record in use (▸) is below the mark, it plays {mine[1]}.",
                records,
            ),
            panel(
                "The mix",
                f"{lead}. The next check is in {machine.counter} "
                f"round{'s' * (machine.counter > 1)}, and moves m halfway to the leader.",
                [
                    gauge("m, trust in records", machine.mix),
                    gauge(f"its chance of {mine[1]} now", machine.chance_of_one),
                ],
            ),
        ]
    }
