"""Games in which each player has several objectives, and no fixed rate of exchange between them.

A *Pareto response* is an action that no other improves in one objective without costing in
another. A *Pareto-Nash solution* is a cell in which each action is a Pareto response to the other.
The *weak* versions reject an action only if another is better in every objective at once.
"""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

import sympy as sp

from hrcourse.common.errors import InputError, quoted
from hrcourse.common.markup import Display
from hrcourse.theory import inputs, pareto
from hrcourse.theory.game import tables
from hrcourse.theory.game.game import Game
from hrcourse.theory.inputs import Action, ActionPair, Player, Strategy

Weights = Sequence[Any] | Mapping[str, Any]


class MultiGame:
    """One Game for each objective, over the same actions: MultiGame({"fame": g, "money": h})."""

    def __init__(self, objectives: Mapping[str, Game]) -> None:
        games = list(objectives.values()) if isinstance(objectives, Mapping) else []
        if not games or not all(isinstance(game, Game) for game in games):
            raise InputError(f"give a dict from names to Games, not {quoted(objectives)}")
        self.objectives = MappingProxyType(dict(objectives))
        self.rows, self.cols, self.players = games[0].rows, games[0].cols, games[0].players
        self.cells = games[0].cells
        self._games = games
        for name, game in objectives.items():
            if (game.rows, game.cols, game.players) != (self.rows, self.cols, self.players):
                raise InputError(f"objective {name!r} has other actions or players than the first")

    def __getitem__(self, cell: ActionPair) -> tuple[tuple[sp.Expr, ...], ...]:
        """Each player's payoffs in a cell, one for each objective."""
        return tuple(zip(*(game[cell] for game in self._games), strict=True))

    def earnings(self, player: Player, against: Strategy) -> dict[Action, tuple[sp.Expr, ...]]:
        """What each action earns in each objective against the other's strategy."""
        each = [game.earnings(player, against) for game in self._games]
        return {action: tuple(earned[action] for earned in each) for action in each[0]}

    def pareto_responses(
        self, player: Player, against: Strategy, weak: bool = False
    ) -> list[Action]:
        return pareto.efficient(self.earnings(player, against), weak)

    def pareto_nash(self, weak: bool = False) -> list[ActionPair]:
        down = {j: self.pareto_responses(0, j, weak) for j in self.cols}
        across = {i: self.pareto_responses(1, i, weak) for i in self.rows}
        return [(i, j) for i, j in self.cells if i in down[j] and j in across[i]]

    def pareto_efficient(self) -> list[ActionPair]:
        """The cells that cannot be improved in all objectives of both players taken together."""
        return pareto.efficient({cell: self[cell][0] + self[cell][1] for cell in self.cells})

    def weighted(self, row: Weights, col: Weights | None = None) -> Game:
        """The ordinary game in which each player maximises a weighted sum of their objectives."""
        mine, theirs = self._weights(row), self._weights(row if col is None else col)
        zero = sp.zeros(len(self.rows), len(self.cols))
        A = sum((w * game.A for w, game in zip(mine, self._games, strict=True)), zero)
        B = sum((w * game.B for w, game in zip(theirs, self._games, strict=True)), zero)
        return Game(A.expand(), B.expand(), self.rows, self.cols, self.players)

    def _weights(self, given: Weights) -> list[sp.Expr]:
        names = list(self.objectives)
        if isinstance(given, Mapping):
            given = [given[name] for name in names] if set(given) == set(names) else []
        weights = [inputs.exact(weight) for weight in inputs.listed(given, "the weights")]
        if len(weights) != len(names):
            raise InputError(f"give one weight for each objective: {', '.join(map(str, names))}")
        if any(weight.is_negative for weight in weights) or all(w == 0 for w in weights):
            raise InputError("weights cannot be negative, and at least one must be positive")
        return weights

    def table(self, responses: bool = False, solutions: bool = False) -> Display:
        """The payoffs, with Pareto responses and Pareto-Nash solutions marked on request."""
        names = ", ".join(map(str, self.objectives))
        return tables.payoff_table(
            self,
            f"Each cell: {self.players[0]}'s ({names}), then {self.players[1]}'s.",
            self.pareto_responses if responses else None,
            self.pareto_nash() if solutions else None,
            ("Pareto response", "Pareto-Nash solution"),
        )

    def __repr__(self) -> str:
        return self.table().plain

    def _repr_html_(self) -> str:
        return self.table().html
