"""Evolutionary stability (Maynard Smith and Price, 1973), exactly, and with ties.

Write u(y, x) for what y earns against x. A mutant y *invades* x if u(y, x) > u(x, x), or if these
are equal and u(y, y) ≥ u(x, y). A strategy that no mutant invades, pure or mixed, is *stable*.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain
from operator import mul

import sympy as sp

from hrcourse.theory import inputs
from hrcourse.theory.game import bimatrix
from hrcourse.theory.game.arguments import shared_table
from hrcourse.theory.game.bimatrix import Chances, Payoffs
from hrcourse.theory.game.game import Game
from hrcourse.theory.inputs import Action, Strategy

MAX_ACTIONS = 10
Blend = dict[Action, sp.Rational]


def stable_strategies(game: Game) -> list[Blend]:
    """Every evolutionarily stable strategy, as {action: probability}. There may be none."""
    A = shared_table(game, 1, MAX_ACTIONS)
    # Inside a continuum of equilibria, a neighbour invades. So only extreme ones can be stable.
    return [_named(game, x) for x in _symmetric_equilibria(A) if _invader(A, x) is None]


def invader(game: Game, strategy: Strategy) -> Blend | None:
    """A mutant that invades a strategy, pure if any pure one does; None if it is stable."""
    A, mixture = shared_table(game, 1, MAX_ACTIONS), inputs.mixture(strategy, game.rows)
    inputs.require_numbers(mixture)
    mutant = _invader(A, tuple(Fraction(chance.p, chance.q) for chance in mixture))
    return None if mutant is None else _named(game, mutant)


def _invader(A: Payoffs, x: Chances) -> Chances | None:
    earned = [_dot(row, x) for row in A]
    pure = [tuple(Fraction(i == j) for j in range(len(A))) for i in range(len(A))]
    best = [y for y, payoff in zip(pure, earned, strict=True) if payoff == max(earned)]
    if max(earned) > _dot(x, earned):
        return best[0]
    mutants = chain(best, _strongest_blends(A, x, best))
    return next((y for y in mutants if y != x and _u(A, y, y) >= _u(A, x, y)), None)


def _strongest_blends(A: Payoffs, x: Chances, best: list[Chances]) -> Iterator[Chances]:
    """Blends of the best responses, among which is an invader if there is any.

    A blend y has the advantage u(y, y) − u(x, y) = u(y − x, y − x), a quadratic form in its
    weights. Wherever such a form is greatest, the weights are a symmetric equilibrium of the game
    in which both players are paid the form. It is constant on each block of these equilibria, so
    the extreme ones are enough.
    """
    away = [[a - b for a, b in zip(y, x, strict=True)] for y in best]
    form = [[_u(A, v, w) + _u(A, w, v) for w in away] for v in away]
    for weights in _symmetric_equilibria(form):
        yield tuple(_dot(weights, column) for column in zip(*best, strict=True))


def _symmetric_equilibria(A: Payoffs) -> list[Chances]:
    return [bimatrix.chances(x) for x in bimatrix.symmetric_equilibria(A)]


def _u(A: Payoffs, y: Sequence[Fraction], x: Sequence[Fraction]) -> Fraction:
    return sum((p * _dot(row, x) for p, row in zip(y, A, strict=True) if p), Fraction(0))


def _dot(v: Sequence[Fraction], w: Sequence[Fraction]) -> Fraction:
    return sum(map(mul, v, w), Fraction(0))


def _named(game: Game, x: Chances) -> Blend:
    return {action: sp.Rational(p) for action, p in zip(game.rows, x, strict=True) if p}
