"""What the parts of Humble's ledger share."""

from collections.abc import Callable
from typing import Any

import sympy as sp

from hrcourse.common.claims import Claim
from hrcourse.games.humble import analysis
from hrcourse.theory import Game
from hrcourse.theory.inputs import ActionPair


def section(where: str) -> Callable[..., Claim]:
    """A maker of claims from one place in the paper."""

    def claim(name: str, statement: str, printed: Any, derived: Any, **more: Any) -> Claim:
        source = "Wierzbicki (1992)"
        return Claim(f"humble.{name}", source, where, statement, printed, derived, **more)

    return claim


def runs_away(game: Game, start: analysis.Point) -> bool:
    """Whether, in a 2×2 game, best responses end in a corner after a nudge either way."""
    nudged = [(start[0] + sp.Rational(sign, 1000), start[1]) for sign in (-1, 1)]
    ends = {analysis.response_path(game, point, sp.S.One, 4)[-1] for point in nudged}
    return ends <= {(0, 1), (1, 0)}


def cells(game: Game, row_scale: int = 1, col_scale: int = 1) -> dict[ActionPair, tuple[Any, Any]]:
    return {cell: (row_scale * game[cell][0], col_scale * game[cell][1]) for cell in game.cells}
