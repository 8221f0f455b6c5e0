"""The folk theorem: what patient players can sustain in an endlessly repeated game.

No equilibrium gives a player less than their minmax on average. Any feasible pair that gives both
players more is the average of some subgame-perfect equilibrium, once δ is near enough to 1.
"""

from typing import NamedTuple

import sympy as sp

from hrcourse.common.exact import fraction
from hrcourse.theory import inputs
from hrcourse.theory.game import polygons
from hrcourse.theory.game.game import Game
from hrcourse.theory.inputs import Player, Strategy
from hrcourse.theory.repeated.discounting import require_game


class Punishment(NamedTuple):
    """The least that a player can be held to, and a strategy of the other's that does it."""

    payoff: sp.Rational
    strategy: Strategy


def minmax(game: Game, player: Player, mixed: bool = False) -> Punishment:
    """The least that a player's best response earns: over the other's actions, or mixtures."""
    require_game(game)
    side = game.side(player)
    spite = Game.zero_sum(game.own_payoffs(side), game.actions(side), game.actions(1 - side))
    loss, strategy = spite.maximin("col", mixed)
    return Punishment(-loss, strategy)


def sustainable(game: Game, mixed: bool = True) -> list[tuple[sp.Rational, sp.Rational]]:
    """The corners, anticlockwise, of the feasible pairs that give both their minmax or more."""
    floors = [fraction(minmax(game, side, mixed).payoff) for side in (0, 1)]
    corners = polygons.feasible(game)
    for side, floor in enumerate(floors):
        corners = polygons.at_least(corners, side, floor)
    return [(inputs.exact(x), inputs.exact(y)) for x, y in corners]
