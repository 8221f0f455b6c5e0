"""The payoffs, actions and players of a two-player game. The algorithms work on this alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Self

import sympy as sp

from hrcourse.common.errors import InputError, quoted
from hrcourse.theory import inputs
from hrcourse.theory.game import dataframes
from hrcourse.theory.inputs import Action, ActionPair, Player

Names = Sequence[Action] | None


@dataclass(frozen=True, init=False, repr=False)
class StrategicForm:
    """What a `Game` holds. `Game` adds a method for each algorithm."""

    A: sp.ImmutableMatrix
    B: sp.ImmutableMatrix
    rows: tuple[Action, ...]
    cols: tuple[Action, ...]
    players: tuple[str, ...]

    def __init__(
        self,
        A: object,
        B: object = None,
        rows: Names = None,
        cols: Names = None,
        players: Sequence[str] = ("Row", "Column"),
    ) -> None:
        A, B, rows, cols = dataframes.unlabelled(A, B, rows, cols)
        if B is None:
            A, B = inputs.unpaired(A)
        first, second = inputs.matrix(A, "A"), inputs.matrix(B, "B")
        if first.shape != second.shape:
            raise InputError(
                f"A is {first.rows}×{first.cols} but B is {second.rows}×{second.cols}; "
                "both have a row for each action of the row player"
            )
        vars(self).update(
            A=first,
            B=second,
            rows=inputs.names(rows, first.rows, "rows"),
            cols=inputs.names(cols, first.cols, "cols"),
            players=tuple(map(str, inputs.names(players, 2, "players"))),
        )

    @property
    def cells(self) -> list[ActionPair]:
        return list(product(self.rows, self.cols))

    def __getitem__(self, cell: ActionPair) -> tuple[sp.Expr, sp.Expr]:
        """Both payoffs in a cell: game[row, col]."""
        if not isinstance(cell, tuple) or len(cell) != 2:
            raise InputError(f"a cell is game[row, col], not game[{quoted(cell)}]")
        i, j = inputs.position(cell[0], self.rows), inputs.position(cell[1], self.cols)
        return self.A[i, j], self.B[i, j]

    def actions(self, player: Player) -> tuple[Action, ...]:
        return (self.rows, self.cols)[self.side(player)]

    def restrict(self, rows: Names, cols: Names = None) -> Self:
        """The game with only these actions. The columns are the same as the rows unless given."""
        i, j = self._chosen(0, rows), self._chosen(1, rows if cols is None else cols)
        kept_rows, kept_cols = [self.rows[k] for k in i], [self.cols[k] for k in j]
        A, B = self.A.extract(i, j), self.B.extract(i, j)
        return type(self)(A, B, kept_rows, kept_cols, self.players)

    # For the algorithms

    def side(self, player: Player) -> int:
        """0 for the row player, and 1 for the column player."""
        sides: dict[Player, int] = {"row": 0, "col": 1, "column": 1, 0: 0, 1: 1}
        sides |= {name: side for side, name in enumerate(self.players)}
        if not isinstance(player, int | str) or player not in sides:
            choices = ", ".join(map(repr, dict.fromkeys(["row", "col", *self.players])))
            raise InputError(f"there is no player {quoted(player)}; use one of {choices}")
        return sides[player]

    def own_payoffs(self, side: int) -> sp.ImmutableMatrix:
        """A player's payoffs, with a row for each of their own actions."""
        return self.B.T if side else self.A

    def fractions(self, side: int) -> list[list[Fraction]]:
        """`own_payoffs` as plain fractions. A game with symbols is refused."""
        rows = self.own_payoffs(side).tolist()
        inputs.require_numbers(entry for row in rows for entry in row)
        return [[Fraction(entry.p, entry.q) for entry in row] for row in rows]

    def _chosen(self, side: int, actions: Iterable[Action] | None) -> list[int]:
        """The positions of some of a player's actions."""
        own = self.actions(side)
        if isinstance(actions, set | frozenset):
            return sorted(self._chosen(side, list(actions)))
        chosen = [inputs.position(a, own) for a in inputs.listed(actions, "the actions")]
        if not chosen or len(set(chosen)) < len(chosen):
            raise InputError(f"name at least one action for {self.players[side]}, each only once")
        return chosen
