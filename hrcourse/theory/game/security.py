"""What a player can guarantee, and what follows when one player's gain is the other's loss."""

from typing import NamedTuple

import sympy as sp

from hrcourse.common.errors import InputError
from hrcourse.theory import inputs
from hrcourse.theory.game import bimatrix
from hrcourse.theory.game.strategic_form import StrategicForm
from hrcourse.theory.inputs import ActionPair, Strategy


class Guarantee(NamedTuple):
    """A payoff that a player can be sure of, and one strategy that secures it."""

    payoff: sp.Rational
    strategy: Strategy


def maximin(game: StrategicForm, side: int, mixed: bool) -> Guarantee:
    own, actions = game.fractions(side), game.actions(side)
    if mixed:
        payoff, mixture = bimatrix.maximin(own)
        used = {a: inputs.exact(x) for a, x in zip(actions, mixture, strict=True) if x}
        return Guarantee(inputs.exact(payoff), used)
    worst = [min(row) for row in own]
    return Guarantee(inputs.exact(max(worst)), actions[worst.index(max(worst))])


def is_constant_sum(game: StrategicForm) -> bool:
    return len(set((game.A + game.B).applyfunc(sp.cancel))) == 1


def require_opposed(game: StrategicForm, wanted: str) -> None:
    if not is_constant_sum(game):
        raise InputError(
            f"only a game whose payoffs add up to the same in every cell has {wanted}; "
            "for other games use .equilibria() or .maximin()"
        )


def saddle_points(game: StrategicForm) -> list[ActionPair]:
    require_opposed(game, "saddle points")
    A = game.fractions(0)
    return [
        (row, col)
        for i, row in enumerate(game.rows)
        for j, col in enumerate(game.cols)
        if min(A[i]) == A[i][j] == max(other[j] for other in A)
    ]
