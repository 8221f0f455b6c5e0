"""Bots that take no notice of the other player."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random

from hrcourse.common.errors import InputError, quoted
from hrcourse.common.exact import fraction
from hrcourse.games.matrix.rules import Settings, View
from hrcourse.games.matrix.rules.board import Action
from hrcourse.play.bots import Bot

MAX_NAME = 190


def by_lot(view: View, chances: Sequence[Fraction | float], rng: Random) -> Action:
    return rng.choices(view.moves, list(map(float, chances)))[0]


def _equilibrium(view: View, rng: Random) -> Action:
    return by_lot(view, view.score.settings.equilibrium(view.seat or 0), rng)


RANDOM = Bot(
    "random",
    "Plays any action, each as likely as the next.",
    lambda view, rng: rng.choice(view.moves),
)
EQUILIBRIUM = Bot(
    "equilibrium",
    "Draws each move afresh from its half of an equilibrium, and never learns.",
    _equilibrium,
)


def always(action: Action) -> Bot:
    """The bot that plays one action every round."""
    return _cycling([str(action).strip()])


def cycle(actions: Sequence[Action] | str) -> Bot:
    """The bot that repeats some actions, given as ["rock", "paper"], "rock, paper" or "011"."""
    if isinstance(actions, str):
        apart = "," if "," in actions else r"\s+"
        actions = list(actions) if actions.isdecimal() else re.split(apart, actions.strip())
    if not isinstance(actions, Sequence) or not all(str(a).strip() for a in actions) or not actions:
        raise InputError(f"a cycle is a list of actions, not {quoted(actions)}")
    return _cycling([str(action).strip() for action in actions])


def _cycling(wanted: list[str]) -> Bot:
    def choose(view: View, rng: Random) -> Action:
        name = wanted[view.score.rounds % len(wanted)]
        return next((action for action in view.moves if str(action) == name), name)

    listed = ", ".join(wanted)
    refusal = _needs(lambda actions: set(wanted) <= set(map(str, actions)), f"it plays {listed}")
    name = f"cycle: {listed}" if len(wanted) > 1 else f"always: {listed}"
    if len(name) > MAX_NAME:  # a record knows the bot by nothing else
        raise InputError(f"a cycle may take at most {MAX_NAME} characters to write out")
    return Bot(name, f"Plays {listed}, over and over.", choose, refusal)


def mixture(weights: Sequence[object] | str) -> Bot:
    """The bot that draws its actions with chances in proportion to these weights."""
    given = weights.replace(", ", " ").split() if isinstance(weights, str) else weights
    if not isinstance(given, Sequence):
        raise InputError(f"a mixture is a list of weights, not {quoted(weights)}")
    exact = list(map(fraction, given))
    if not any(exact) or min(exact) < 0:
        raise InputError("weights cannot be negative, and at least one must be positive")
    chances = [weight / sum(exact) for weight in exact]
    return Bot(
        f"mixture: {' '.join(map(str, exact))}",
        f"Draws its actions by lot, with chances {', '.join(map(str, chances))}.",
        lambda view, rng: by_lot(view, chances, rng),
        _needs(lambda actions: len(actions) == len(exact), f"it has {len(exact)} weights"),
    )


def _needs(
    suits: Callable[[Sequence[Action]], bool], habit: str
) -> Callable[[Settings, int], str | None]:
    def refusal(settings: Settings, seat: int) -> str | None:
        actions = settings.role(seat).actions
        return (
            None
            if suits(actions)
            else f"{habit}, but its actions are {', '.join(map(str, actions))}"
        )

    return refusal
