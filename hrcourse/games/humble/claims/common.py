"""Helpers for Humble's claims."""

from collections.abc import Callable
from typing import Any

import sympy as sp

from hrcourse.common.claims import Claim, claims_of
from hrcourse.games.humble import analysis
from hrcourse.theory import Game
from hrcourse.theory.inputs import ActionPair, Strategy


def section(where: str) -> Callable[..., Claim]:
    """A maker of claims from one place in the paper."""
    claim = claims_of("humble", "Wierzbicki (1992)")
    return lambda name, *fields, **more: claim(name, where, *fields, **more)


def each(game: Game, strategy: Strategy) -> sp.Expr:
    """What either player gets when both use a strategy."""
    return game.payoffs(strategy, strategy)[0]


def runs_away(game: Game, start: analysis.Point) -> bool:
    """Whether, in a 2×2 game, best responses end in a corner after a nudge either way."""
    nudged = [(start[0] + sp.Rational(sign, 1000), start[1]) for sign in (-1, 1)]
    ends = {analysis.response_path(game, point, sp.S.One, 4)[-1] for point in nudged}
    return ends <= {(0, 1), (1, 0)}


def cells(game: Game, row_scale: int = 1, col_scale: int = 1) -> dict[ActionPair, tuple[Any, Any]]:
    return {cell: (row_scale * game[cell][0], col_scale * game[cell][1]) for cell in game.cells}
