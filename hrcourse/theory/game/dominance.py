"""Dominated actions, and their removal step by step.

A strategy *strictly* dominates an action if it earns more whatever the other player does, and
*weakly* if it never earns less and sometimes earns more. Whether some mixture dominates an action
is a linear programme, solved exactly.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, groupby
from typing import TypeAlias, TypeVar

import sympy as sp

from hrcourse.common.errors import InputError, quoted
from hrcourse.theory import inputs, pareto, polytope
from hrcourse.theory.game.strategic_form import StrategicForm
from hrcourse.theory.game.tables import describe
from hrcourse.theory.inputs import Action, Player, Strategy

Form = TypeVar("Form", bound=StrategicForm)
Order: TypeAlias = Player | Sequence[tuple[Player, Action]] | None


@dataclass(frozen=True)
class Removal:
    """Those of one stage are made together, each judged before any of them."""

    player: str
    action: Action
    by: Strategy
    strict: bool
    stage: int


def sentences(steps: Sequence[Removal]) -> list[str]:
    """One for each stage."""
    stages = groupby(steps, key=lambda step: step.stage)
    return [" At the same time, ".join(map(_sentence, together)) for _, together in stages]


def _sentence(step: Removal) -> str:
    how = "strictly" if step.strict else "weakly"
    return f"{step.player} drops {step.action}: {how} dominated by {_name(step.by)}."


def _name(strategy: Strategy) -> str:
    if isinstance(strategy, dict):
        return f"the mixture {describe(list(strategy.values()), list(strategy))}"
    return str(strategy)


def dominates(
    game: StrategicForm, side: int, better: Strategy, worse: Strategy, weak: bool
) -> bool:
    first, second = (
        list(sp.Matrix([inputs.mixture(strategy, game.actions(side))]) * game.own_payoffs(side))
        for strategy in (better, worse)
    )
    inputs.require_numbers([*first, *second])
    return pareto.beats(first, second) if weak else pareto.beats_everywhere(first, second)


def dominated(game: StrategicForm, side: int, weak: bool, mixed: bool) -> dict[Action, Strategy]:
    payoffs = dict(zip(game.actions(side), game.fractions(side), strict=True))
    found = {action: _dominator(payoffs, action, weak, mixed) for action in payoffs}
    return {action: by for action, by in found.items() if by is not None}


def _dominator(
    payoffs: dict[Action, list[Fraction]], action: Action, weak: bool, mixed: bool
) -> Strategy | None:
    """What dominates an action: for choice something strict, and then something simple."""
    for strict in (True, False) if weak else (True,):
        better = pareto.beats_everywhere if strict else pareto.beats
        for rival, earned in payoffs.items():
            if better(earned, payoffs[action]):
                return rival
        if mixed and (mixture := _dominating_mixture(payoffs, action, strict)):
            return mixture
    return None


def _dominating_mixture(
    payoffs: dict[Action, list[Fraction]], action: Action, strict: bool
) -> Strategy | None:
    rivals = [rival for rival in payoffs if rival != action]
    if not rivals:
        return None
    # gains[j][k]: how much more rival k earns than the action, against the other's action j.
    gains = polytope.whole(
        [[payoffs[k][j] - earned for k in rivals] for j, earned in enumerate(payoffs[action])]
    )
    # The unknowns are the rivals' weights, and a margin that the gain must reach against every j.
    limits = [[*(-gain for gain in row), 1] for row in gains] + [[1] * len(rivals) + [0]]
    total_gains = [sum(column) for column in zip(*gains, strict=True)]
    aim = [0] * len(rivals) + [1] if strict else [*total_gains, 0]
    best = polytope.maximise(aim, limits, [0] * len(gains) + [1])
    if sum(c * x for c, x in zip(aim, best, strict=True)) == 0:
        return None
    return {rival: inputs.exact(x) for rival, x in zip(rivals, best, strict=False) if x}


def eliminate(
    game: Form, weak: bool, mixed: bool, order: Order
) -> tuple[tuple[Removal, ...], Form]:
    """The removals in order, and the game that is left."""
    steps: list[Removal] = []
    first = game.side(order) if isinstance(order, int | str) else 0
    wanted = [] if order is None or isinstance(order, int | str) else inputs.listed(order, "order")
    for stage in count(1):
        possible = [
            Removal(game.players[side], action, by, dominates(game, side, by, action, False), stage)
            for side in (first, 1 - first)
            for action, by in dominated(game, side, weak, mixed).items()
        ]
        if wanted:
            taken = [_requested(game, wanted.pop(0), possible, weak)]
        else:
            taken = possible if order is None else possible[:1]
        if not taken:
            break
        steps += taken
        game = _without(game, taken)
    return tuple(steps), game


def _requested(
    game: StrategicForm, request: object, possible: list[Removal], weak: bool
) -> Removal:
    if not isinstance(request, tuple | list) or len(request) != 2:
        raise InputError(f"each entry of order is a pair (player, action), not {quoted(request)}")
    player, action = game.players[game.side(request[0])], request[1]
    inputs.position(action, game.actions(player))
    for step in possible:
        if (step.player, step.action) == (player, action):
            return step
    how = "weakly" if weak else "strictly"
    raise InputError(f"{player}'s action {action!r} is not {how} dominated at that point")


def _without(game: Form, steps: list[Removal]) -> Form:
    gone = {(step.player, step.action) for step in steps}
    rows, cols = ([a for a in game.actions(p) if (p, a) not in gone] for p in game.players)
    return game.restrict(rows, cols)
