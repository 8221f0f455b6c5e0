"""Replicator dynamics (Taylor and Jonker, 1978), in a population too large for luck to matter.

An action's share grows at the rate by which its payoff exceeds the population's average.
"""

import warnings
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
import sympy as sp

from hrcourse.errors import InputError, quoted
from hrcourse.exact import fraction
from hrcourse.theory import inputs
from hrcourse.theory.checks import shared_table
from hrcourse.theory.game import Game
from hrcourse.theory.inputs import Strategy

MOST_ACTIONS = 50
LONGEST = 1000  # the time, multiplied by the spread of the payoffs
POINTS = 401
STRAY = 1e-4


class Path(NamedTuple):
    """`shares` has a row for each of the `times`, and a column for each action."""

    times: np.ndarray[Any, Any]
    shares: np.ndarray[Any, Any]


def basins(game: Game) -> dict[sp.Rational, sp.Interval]:
    """Each share of the first of two actions that attracts, with the shares that lead to it."""
    (a, b), (c, d) = shared_table(game, 2, 2)
    when_rare, when_common = b - d, a - c  # what the first action gains over the second
    none, everybody = sp.S.Zero, sp.S.One
    if when_rare * when_common < 0:
        rest = sp.Rational(when_rare / (when_rare - when_common))
        if when_rare > 0:
            return {rest: sp.Interval.open(0, 1)}
        return {none: sp.Interval.Ropen(0, rest), everybody: sp.Interval.Lopen(rest, 1)}
    if when_rare == when_common == 0:
        return {}
    if when_rare + when_common > 0:
        return {everybody: sp.Interval.Lopen(0, 1)}
    return {none: sp.Interval.Ropen(0, 1)}


def replicator(game: Game, start: Strategy, time: object = 10) -> Path:
    """The shares as time passes, in floats, from nashpy."""
    import nashpy

    A, shares = shared_table(game, 1, MOST_ACTIONS), inputs.mixture(start, game.rows)
    inputs.require_numbers(shares)
    lowest, span = min(map(min, A)), fraction(time)
    longest = LONGEST / max(max(map(max, A)) - lowest, Fraction(1, 10**6))
    if not 0 < span <= longest:
        raise InputError(
            f"with these payoffs the time must be above 0 and at most {sp.Float(longest, 4)}, "
            f"unlike {quoted(time)}"
        )
    path = Path(np.linspace(0, float(span), POINTS), np.zeros((POINTS, len(A))))
    present, earned = [k for k, x in enumerate(shares) if x], game.A * sp.Matrix(shares)
    path.shares[:] = [float(x) for x in shares]
    # In floats, a rounding error would tip a population off an unstable rest point.
    if len({earned[k] for k in present}) == 1:
        return path
    # Adding a constant changes no path, and with no payoff below 0 the shares' sum stays at 1.
    scaled = np.array([[(A[i][j] - lowest) * span for j in present] for i in present], dtype=float)
    with warnings.catch_warnings(action="ignore"):
        found = nashpy.Game(scaled, scaled.T).replicator_dynamics(
            y0=path.shares[0, present], timepoints=np.linspace(0, 1, POINTS)
        )
    if not (found.min() > -STRAY and abs(found.sum(axis=1) - 1).max() < STRAY):
        raise InputError("a share becomes too small for floats to follow; try a shorter time")
    path.shares[:, present] = found.clip(0, 1)
    return path
