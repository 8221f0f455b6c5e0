"""What it costs to leave a cell of a 2×2 game alone. It needs no sympy, so a bot can use it.

Each player's table has a row for each of that player's own actions.
"""

from collections.abc import Sequence
from math import prod
from typing import Any

Table = Sequence[Sequence[Any]]
Place = tuple[int, int]
DIAGONALS = ((0, 0), (1, 1)), ((0, 1), (1, 0))


def at(A: Table, B: Table, cell: Place) -> tuple[Any, Any]:
    """Each player's deviation loss: what they give up by being the only one to change."""
    i, j = cell
    return A[i][j] - A[1 - i][j], B[j][i] - B[1 - j][i]


def risk_dominant(A: Table, B: Table) -> Place | None:
    """Of two strict equilibria, the one with the larger product of losses, if there is one."""
    for cells in DIAGONALS:
        first, second = (at(A, B, cell) for cell in cells)
        if min(*first, *second) > 0 and prod(first) != prod(second):
            return cells[0] if prod(first) > prod(second) else cells[1]
    return None
