"""What two automata earn. Their states must come round again, so the sum is a geometric series."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import sympy as sp

from hrcourse.common.errors import InputError, quoted
from hrcourse.theory import inputs
from hrcourse.theory.game.game import Game
from hrcourse.theory.inputs import ActionPair
from hrcourse.theory.repeated.automaton import Automaton, State

States: TypeAlias = tuple[State, State]
delta = sp.Symbol("delta")


def require_game(game: object) -> None:
    if not isinstance(game, Game):
        raise InputError(f"the stage game must be a Game, not {quoted(game)}")


def factor(value: object) -> sp.Expr:
    """A discount factor, as a number or a formula."""
    exact = inputs.exact(value)
    if exact.is_number and not 0 < exact < 1:
        raise InputError(f"a discount factor lies strictly between 0 and 1, unlike {exact}")
    return exact


def total(stream: Sequence[sp.Expr], loop: int, delta: sp.Expr = delta) -> sp.Expr:
    """The worth of these payoffs, if those from position `loop` onwards repeat for ever."""
    terms = [payoff * delta**t for t, payoff in enumerate(stream)]
    return sp.Add(*terms[:loop]) + sp.Add(*terms[loop:]) / (1 - delta ** (len(stream) - loop))


@dataclass(frozen=True)
class Profile:
    """A stage game, and an automaton for each player."""

    game: Game
    row: Automaton
    col: Automaton

    def __post_init__(self) -> None:
        require_game(self.game)
        for side, automaton in enumerate([self.row, self.col]):
            if not isinstance(automaton, Automaton):
                hint = "; call it, with brackets" if callable(automaton) else ""
                raise InputError(f"expected an Automaton, not {quoted(automaton)}{hint}")
            automaton._require_fit(self.game.actions(side), self.game.actions(1 - side))
        if delta.name in map(str, self.game.A.free_symbols | self.game.B.free_symbols):
            raise InputError("delta is the discount factor, so no payoff may have that name")

    @property
    def start(self) -> States:
        return self.row.start, self.col.start

    def cell(self, states: States) -> ActionPair:
        return self.row.action(states[0]), self.col.action(states[1])

    def after(self, states: States, cell: ActionPair) -> States:
        i, j = cell
        return self.row.after(states[0], i, j), self.col.after(states[1], j, i)

    def worth(self, states: States, side: int, delta: sp.Expr = delta) -> sp.Expr:
        """A player's discounted total, if both follow their automata from these states."""
        path = []
        while states not in path:
            path.append(states)
            states = self.after(states, self.cell(states))
        return total([self.game[self.cell(s)][side] for s in path], path.index(states), delta)


def payoffs(
    game: Game,
    row: Automaton,
    col: Automaton | None = None,
    *,
    delta: object = delta,
    average: bool = False,
) -> tuple[sp.Expr, sp.Expr]:
    """Both discounted totals. The `average` is the steady payoff that would be worth as much."""
    profile, d = Profile(game, row, row if col is None else col), factor(delta)
    scale = 1 - d if average else 1
    first, second = (inputs.tidy(scale * profile.worth(profile.start, s, d)) for s in (0, 1))
    return first, second
