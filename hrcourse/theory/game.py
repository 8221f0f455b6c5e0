"""A two-player game given by its tables of payoffs.

The row player picks a row i, the column player a column j. They receive A[i, j] and B[i, j].
A *strategy* is an action's name, a list of probabilities, or a dict {action: probability}.
A *player* is "row" or "col", 0 or 1, or the name that the game gives them.
"""

import sys
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from os import PathLike
from typing import TYPE_CHECKING, Any

import sympy as sp

from hrcourse.common.errors import InputError, quoted
from hrcourse.common.markup import Display
from hrcourse.common.waiting import Watcher, status_line
from hrcourse.theory import (
    dataframes,
    dominance,
    formats,
    inputs,
    pareto,
    security,
    support,
    tables,
)
from hrcourse.theory.equilibria import Equilibria, extreme_equilibria
from hrcourse.theory.formats import writing
from hrcourse.theory.inputs import Action, ActionPair, Player, Strategy

if TYPE_CHECKING:
    import nashpy

Names = Sequence[Action] | None


@dataclass(frozen=True, init=False, repr=False)
class Game:
    """A game in strategic form, with exact or symbolic payoffs. It never changes.

    Give each player's table, or one table of pairs. A DataFrame's labels name the actions.
    """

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

    @classmethod
    def zero_sum(
        cls,
        A: object,
        rows: Names = None,
        cols: Names = None,
        players: Sequence[str] = ("Row", "Column"),
    ) -> "Game":
        """The game in which the column player pays the row player A[i][j]."""
        A, _, rows, cols = dataframes.unlabelled(A, None, rows, cols)
        payoffs = inputs.matrix(A, "A")
        return cls(payoffs, -payoffs, rows, cols, players)

    @classmethod
    def symmetric(
        cls, A: object, actions: Names = None, players: Sequence[str] = ("Row", "Column")
    ) -> "Game":
        """The game in which either player gets A[i][j] for playing i against j."""
        A, actions = dataframes.unlabelled_square(A, actions)
        payoffs = inputs.matrix(A, "A")
        if not payoffs.is_square:
            raise InputError(f"a symmetric game is square, but A is {payoffs.rows}×{payoffs.cols}")
        names = inputs.names(actions, payoffs.rows, "actions")
        return cls(payoffs, payoffs.T, names, names, players)

    @classmethod
    def read(cls, source: formats.Source, comma: str | None = None) -> "Game":
        """The game in a CSV, TSV, xlsx or .nfg file, or in a table given as text.

        If a cell such as 1,5 is ambiguous, say what it is: comma="pair" or comma="decimal".
        A warning tells of anything that was left out, or could have been read in another way.
        """
        reading = formats.read(source, comma)
        caller = sys._getframe(1)
        for note in reading.notes:  # warn() would say nothing about a second table with this note
            warnings.warn_explicit(note, UserWarning, caller.f_code.co_filename, caller.f_lineno)
        return cls(*reading.parts)

    @classmethod
    def from_nashpy(cls, game: "nashpy.Game") -> "Game":
        if not hasattr(game, "payoff_matrices"):
            raise InputError(f"expected a nashpy.Game, not {quoted(game)}")
        return cls(*game.payoff_matrices)

    # Payoffs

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
        return (self.rows, self.cols)[self._side(player)]

    def payoffs(self, row: Strategy, col: Strategy) -> tuple[sp.Expr, sp.Expr]:
        """Both players' expected payoffs."""
        p, q = sp.Matrix(inputs.mixture(row, self.rows)), sp.Matrix(inputs.mixture(col, self.cols))
        return inputs.tidy(p.dot(self.A * q)), inputs.tidy(p.dot(self.B * q))

    def earnings(self, player: Player, against: Strategy) -> dict[Action, sp.Expr]:
        """What each of a player's actions earns, on average, against the other's strategy."""
        side = self._side(player)
        theirs = sp.Matrix(inputs.mixture(against, self.actions(1 - side)))
        return dict(zip(self.actions(side), map(sp.cancel, self._own(side) * theirs), strict=True))

    # Best responses and equilibria

    def best_responses(self, player: Player, against: Strategy) -> list[Action]:
        """The actions that earn most against the other's strategy."""
        earnings = self.earnings(player, against)
        inputs.require_numbers(earnings.values())
        most = max(earnings.values())
        return [action for action, earned in earnings.items() if earned == most]

    def is_equilibrium(self, row: Strategy, col: Strategy) -> bool:
        """Whether each player uses only best responses to the other."""
        return self._responds(0, row, col) and self._responds(1, col, row)

    def pure_equilibria(self, strict: bool = False) -> list[ActionPair]:
        """The cells of mutual best responses. In a strict one, each is the only best response."""
        down = {j: self.best_responses(0, j) for j in self.cols}
        across = {i: self.best_responses(1, i) for i in self.rows}
        if strict:
            return [(i, j) for i, j in self.cells if down[j] == [i] and across[i] == [j]]
        return [(i, j) for i, j in self.cells if i in down[j] and j in across[i]]

    def equilibria(self, progress: Watcher | None = None) -> Equilibria:
        """Every extreme equilibrium, once. Where there are infinitely many, see `.continua`.

        A long search reports on a line of its own, or to `progress(words)` if that is given.
        """
        with status_line() as line:
            return extreme_equilibria(self, progress or line)

    def solve_on(self, rows: Names, cols: Names = None) -> support.Solution:
        """Mix these actions so that both players are indifferent. Payoffs may be symbolic."""
        return support.solve(
            self, self._chosen(0, rows), self._chosen(1, rows if cols is None else cols)
        )

    def pareto_efficient(self) -> list[ActionPair]:
        """The cells that no other cell improves for one player at no cost to the other."""
        return pareto.efficient({cell: self[cell] for cell in self.cells})

    # Guarantees and zero-sum games

    def maximin(self, player: Player, mixed: bool = False) -> security.Guarantee:
        """The best of a player's worst cases: over actions, or if mixed, over mixtures."""
        return security.maximin(self, self._side(player), mixed)

    def saddle_points(self) -> list[ActionPair]:
        """The cells in which the row player's payoff is least in its row and most in its column."""
        return security.saddle_points(self)

    def value(self, player: Player = "row") -> sp.Rational:
        """What a zero-sum game is worth to a player, when both play well."""
        security.require_opposed(self, "a value")
        return self.maximin(player, mixed=True).payoff

    # Dominance

    def dominates(
        self, player: Player, better: Strategy, worse: Strategy, weak: bool = False
    ) -> bool:
        """Whether `better` always earns more; if weak, never less and sometimes more."""
        side = self._side(player)
        first, second = (
            list(sp.Matrix([inputs.mixture(strategy, self.actions(side))]) * self._own(side))
            for strategy in (better, worse)
        )
        inputs.require_numbers([*first, *second])
        return pareto.beats(first, second) if weak else pareto.beats_everywhere(first, second)

    def dominated(
        self, player: Player, weak: bool = False, mixed: bool = False
    ) -> dict[Action, Strategy]:
        """Each dominated action, with an action (or, if mixed, a mixture) that dominates it."""
        return dominance.dominated(self, self._side(player), weak, mixed)

    def eliminate(
        self, weak: bool = False, mixed: bool = False, order: dominance.Order = None
    ) -> dominance.Elimination:
        """Remove dominated actions until none is left.

        By default each stage removes all that are dominated. With an `order` they go one at a
        time: a player's before the other's, or those in a list of (player, action) first.
        """
        return dominance.eliminate(self, weak, mixed, order)

    # Other games made from this one

    def restrict(self, rows: Names, cols: Names = None) -> "Game":
        """The game with only these actions. The columns are the same as the rows unless given."""
        i, j = self._chosen(0, rows), self._chosen(1, rows if cols is None else cols)
        kept_rows, kept_cols = [self.rows[k] for k in i], [self.cols[k] for k in j]
        return Game(self.A.extract(i, j), self.B.extract(i, j), kept_rows, kept_cols, self.players)

    def largest_first(self, player: Player) -> "Game":
        """The same game, reordered so that a player's largest payoff is at the top left."""
        return security.largest_first(self, self._side(player))

    def subs(self, values: Mapping[sp.Symbol, Any]) -> "Game":
        """The game with numbers in place of symbols."""
        numbers = inputs.substitutions(values)
        return Game(self.A.subs(numbers), self.B.subs(numbers), self.rows, self.cols, self.players)

    # Other forms

    def write(self, path: str | PathLike[str]) -> None:
        """Save the game as .csv, .nfg or .tex, according to the file's name."""
        writing.write(self, path)

    def to_csv(self) -> str:
        return writing.to_csv(self)

    def to_nfg(self, title: str = "") -> str:
        return writing.to_nfg(self, title)

    def to_latex(self) -> str:
        return writing.to_latex(self)

    def to_nashpy(self) -> "nashpy.Game":
        """The game for nashpy, which works in floats."""
        import nashpy
        import numpy as np

        A, B = (np.array(self._fractions(side), dtype=float) for side in (0, 1))
        return nashpy.Game(A, B.T)

    # Display

    def table(self, best_responses: bool = False, equilibria: bool = False) -> Display:
        """The payoff table, with best responses and pure equilibria marked on request."""
        return tables.game_table(self, best_responses, equilibria)

    def __repr__(self) -> str:
        return self.table().plain

    def _repr_html_(self) -> str:
        return self.table().html

    # For the algorithms in this package

    def _side(self, player: Player) -> int:
        sides: dict[Player, int] = {"row": 0, "col": 1, "column": 1, 0: 0, 1: 1}
        sides |= {name: side for side, name in enumerate(self.players)}
        if not isinstance(player, int | str) or player not in sides:
            choices = ", ".join(map(repr, dict.fromkeys(["row", "col", *self.players])))
            raise InputError(f"there is no player {quoted(player)}; use one of {choices}")
        return sides[player]

    def _responds(self, side: int, mine: Strategy, theirs: Strategy) -> bool:
        best, actions = self.best_responses(side, theirs), self.actions(side)
        chances = inputs.mixture(mine, actions)
        return all(a in best for a, chance in zip(actions, chances, strict=True) if chance != 0)

    def _own(self, side: int) -> sp.ImmutableMatrix:
        """A player's payoffs, with a row for each of their own actions."""
        return self.B.T if side else self.A

    def _fractions(self, side: int) -> list[list[Fraction]]:
        rows = self._own(side).tolist()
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
