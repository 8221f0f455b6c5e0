"""Partners with finitely many states of mind. Against these, the best play can be worked out."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Integral
from random import Random
from typing import Any, NamedTuple

from hrcourse.common.errors import InputError, quoted
from hrcourse.common.exact import fraction
from hrcourse.games.humble.bots.mixtures import Chances
from hrcourse.games.humble.rules import Settings, View
from hrcourse.play.bots import Bot

SLACK = Fraction(1, 100)  # printed chances are rounded, and need not add up to exactly 1


class Machine(NamedTuple):
    """`move(state)` is a move or a mixture; `after(state, its move, the other's)` a new state."""

    start: Hashable
    move: Callable[[Any], Any]
    after: Callable[[Any, int, int], Hashable]

    def state(self, its: Iterable[int], others: Iterable[int]) -> Hashable:
        """Its state after these rounds."""
        state = self.start
        for own, other in zip(its, others, strict=True):
            state = self.after(state, own, other)
        return state


@dataclass(frozen=True)
class MachineBot(Bot):
    """A bot that also knows itself as a machine, for any settings."""

    machine: Callable[[Settings], Machine] = field(kw_only=True, repr=False)


def fixed(strategy: object) -> Machine:
    """The machine with one state, which plays one move or mixture for ever."""
    return Machine(None, lambda state: strategy, lambda state, own, other: None)


def chances_of(strategy: object, s: Settings) -> Chances:
    """The moves in use and their chances, from a move, a list from 0 up, or {move: chance}."""
    if isinstance(strategy, Integral):
        strategy = {strategy: 1}
    if isinstance(strategy, str) or not isinstance(strategy, Iterable):
        raise InputError(
            f"a mixture is a move, or a list or dict of chances, not {quoted(strategy)}"
        )
    given = strategy.items() if isinstance(strategy, Mapping) else enumerate(strategy)
    chances: dict[Any, Fraction] = {
        move: exact for move, weight in given if (exact := fraction(weight))
    }
    if min(chances.values(), default=Fraction(0)) < 0:
        raise InputError("a probability cannot be negative")
    for move in chances:
        if move not in s.moves or not isinstance(move, Integral):
            raise InputError(f"a move is a whole number from 0 to {s.tokens}, not {quoted(move)}")
    total = sum(chances.values(), Fraction(0))
    if abs(total - 1) > SLACK:
        raise InputError(f"the probabilities add up to {float(total):g}, not 1")
    return {int(move): chance / total for move, chance in chances.items()}


def bot_of(
    name: str,
    about: str,
    machine: Callable[[Settings], Machine],
    refusal: Callable[[Settings, int], str | None] = lambda settings, seat: None,
) -> MachineBot:
    def choose(view: View, rng: Random) -> int:
        mind = machine(view.score.settings)
        move = mind.move(mind.state(view.mine, view.theirs))
        if type(move) is int:
            return move
        chances = chances_of(move, view.score.settings)
        return rng.choices(list(chances), list(map(float, chances.values())))[0]

    return MachineBot(name, about, choose, refusal, machine=machine)


def partner(
    start: Hashable,
    move: Callable[[Any], Any],
    after: Callable[[Any, int, int], Hashable],
    name: str = "partner",
) -> Bot:
    """A bot with a state, such as a word or a number.

    `move(state)` gives its move or mixture, and `after(state, its move, yours)` its next state.
    """
    if not callable(move) or not callable(after) or not isinstance(start, Hashable):
        raise InputError("a partner is a first state, such as a word, and two functions")
    machine = Machine(start, move, after)
    return bot_of(f"{name}()", "A partner of your own.", lambda settings: machine)
