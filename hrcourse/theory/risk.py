"""Choosing between equilibria, by payoff or by risk (Harsanyi and Selten, 1988).

Risk is compared in a 2×2 game with two strict equilibria. The *first* is the one in the first row.
A player's *deviation loss* at an equilibrium is what they give up by being the only one to leave.
"""

import sympy as sp

from hrcourse.common.errors import InputError
from hrcourse.theory import pareto
from hrcourse.theory.game import losses
from hrcourse.theory.game.arguments import checked
from hrcourse.theory.game.game import Game
from hrcourse.theory.inputs import ActionPair, Player

__all__ = ["deviation_losses", "payoff_dominant", "risk_dominant", "selten", "threshold"]


def payoff_dominant(game: Game) -> ActionPair | None:
    """The equilibrium that is a Pareto improvement on every other, if a pure one is."""
    found = checked(game).equilibria()
    best = max(found, key=lambda e: sum(e.payoffs))
    # A blend of extreme equilibria pays a blend of their payoffs, so these are all to beat.
    if best.is_pure and all(pareto.beats(best.payoffs, e.payoffs) for e in found if e != best):
        return game.rows[best.row.index(1)], game.cols[best.col.index(1)]
    return None


def deviation_losses(game: Game) -> dict[ActionPair, tuple[sp.Expr, sp.Expr]]:
    """Both players' losses, at the first equilibrium and then at the second.

    Symbols are taken to make the diagonal cells strict equilibria, unless they cannot.
    """
    if checked(game).A.shape != (2, 2):
        raise InputError(
            f"risk is compared in a 2×2 game, and this one is {len(game.rows)}×{len(game.cols)}; "
            "pick two equilibria with .restrict()"
        )
    A, B = game.A.tolist(), game.B.T.tolist()
    for cells in losses.DIAGONALS:
        found = {
            (game.rows[i], game.cols[j]): tuple(map(sp.factor, losses.at(A, B, (i, j))))
            for i, j in cells
        }
        if not any(loss.is_nonpositive for pair in found.values() for loss in pair):
            return found
    raise InputError("risk is compared between two strict equilibria, and this game has fewer")


def selten(game: Game) -> sp.Expr:
    """Selten's R: the players' average of log(loss at the first / loss at the second)."""
    first, second = deviation_losses(game).values()
    row, col = (sp.cancel(first[side] / second[side]) for side in (0, 1))
    return sp.log(row) if row == col else sp.log(sp.factor(row * col)) / 2


def risk_dominant(game: Game) -> ActionPair | None:
    """The first equilibrium if R is positive, the second if it is negative, and None at 0."""
    deviation_losses(game)
    place = losses.risk_dominant(game.fractions(0), game.fractions(1))
    return None if place is None else (game.rows[place[0]], game.cols[place[1]])


def threshold(game: Game, player: Player = "row") -> sp.Expr:
    """The trust above which a player should aim for the first equilibrium.

    Trust is the chance that the other player aims for it.
    """
    first, second = (pair[game.side(player)] for pair in deviation_losses(game).values())
    return sp.cancel(second / (first + second))
