"""A game played for a known number of rounds, with payoffs added up, solved from the end.

Suppose that we know every pair of totals that subgame-perfect play can bring from the later
rounds. A cell can be played now, followed by one of those pairs, if neither player would rather
play a best response and then be held to their own lowest total.
"""

from dataclasses import dataclass
from itertools import groupby
from math import lcm
from numbers import Integral

import sympy as sp

from hrcourse.common import markup
from hrcourse.common.errors import InputError, quoted
from hrcourse.theory import inputs
from hrcourse.theory.game.game import Game
from hrcourse.theory.game.tables import describe
from hrcourse.theory.inputs import ActionPair
from hrcourse.theory.repeated.discounting import require_game

MAX_ROUNDS, MAX_TOTALS = 200, 50_000
Pair = tuple[sp.Rational, sp.Rational]


@dataclass(frozen=True, repr=False)
class Induction:
    """`openings[n]` is what can be played with n rounds left, and `totals` how the game can end."""

    openings: dict[int, list[ActionPair]]
    totals: list[Pair]

    def _rows(self) -> list[tuple[str, str]]:
        rows = []
        for cells, run in groupby(self.openings, self.openings.__getitem__):
            first, *rest = run
            left = f"{first} to {rest[-1]}" if rest else str(first)
            rows.append((left, ", ".join(f"({i}, {j})" for i, j in cells)))
        return rows

    def __repr__(self) -> str:
        return "\n".join(f"with {left} left: {cells}" for left, cells in self._rows())

    def _repr_html_(self) -> str:
        head = ["Rounds left", "Subgame-perfect play can begin with"]
        return markup.text_table(head, self._rows())


def backward_induction(game: Game, rounds: int, mixed: bool = False) -> Induction:
    """All subgame-perfect play without mixing. If mixed, a round may be a mixed equilibrium."""
    require_game(game)
    if not isinstance(rounds, Integral) or not 1 <= rounds <= MAX_ROUNDS:
        raise InputError(f"rounds is a whole number from 1 to {MAX_ROUNDS}: {quoted(rounds)}")
    inputs.require_numbers([*game.A, *game.B])
    if not mixed and not game.pure_equilibria():
        raise InputError("the last round needs an equilibrium, and none is pure; use mixed=True")
    plays = _plays(game, mixed)
    # Whole numbers add much faster than fractions.
    unit = lcm(*(x.q for numbers in plays.values() for x in numbers))
    scaled = {cell: [int(x * unit) for x in numbers] for cell, numbers in plays.items()}

    totals, openings = {(0, 0)}, {}
    for left in range(1, rounds + 1):
        worst_x, worst_y = map(min, zip(*totals, strict=True))
        reached = {
            cell: {(a + x, b + y) for x, y in totals if x - worst_x >= dx and y - worst_y >= dy}
            for cell, (a, b, dx, dy) in scaled.items()
        }
        openings[left] = [cell for cell, pairs in reached.items() if pairs]
        totals = set().union(*reached.values())
        if len(totals) > MAX_TOTALS:
            raise InputError(f"there are too many outcomes; try at most {left - 1} rounds")
    exact = [(sp.Rational(x, unit), sp.Rational(y, unit)) for x, y in sorted(totals)]
    return Induction(openings, exact)


def _plays(game: Game, mixed: bool) -> dict[ActionPair, tuple[sp.Rational, ...]]:
    """Each way to play a round: both payoffs, and then what each would gain by a best response."""
    down = {j: max(game.earnings(0, j).values()) for j in game.cols}
    across = {i: max(game.earnings(1, i).values()) for i in game.rows}
    plays = {
        (i, j): (*game[i, j], down[j] - game[i, j][0], across[i] - game[i, j][1])
        for i, j in game.cells
    }
    for e in game.equilibria() if mixed else ():
        if min(max(e.row), max(e.col)) < 1:
            names = f"[{describe(e.row, game.rows)}]", f"[{describe(e.col, game.cols)}]"
            plays[names] = (*e.payoffs, sp.S.Zero, sp.S.Zero)
    return plays
