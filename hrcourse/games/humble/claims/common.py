"""What the parts of Humble's ledger share."""

from collections.abc import Callable
from typing import Any

from hrcourse.theory import Game
from hrcourse.theory.claims import Claim
from hrcourse.theory.inputs import Cell


def section(where: str) -> Callable[..., Claim]:
    """A maker of claims from one place in the paper."""

    def claim(name: str, statement: str, printed: Any, derived: Any, **more: Any) -> Claim:
        source = "Wierzbicki (1992)"
        return Claim(f"humble.{name}", source, where, statement, printed, derived, **more)

    return claim


def cells(game: Game, row_scale: int = 1, col_scale: int = 1) -> dict[Cell, tuple[Any, Any]]:
    return {cell: (row_scale * game[cell][0], col_scale * game[cell][1]) for cell in game.cells}
