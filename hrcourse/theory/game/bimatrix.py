"""Solving games given as plain fractions, without sympy, so that a bot can do it while playing.

Each player's table has a row for each of that player's own actions.

With payoffs made positive, a player's mixtures, suitably rescaled, fill a *best-response
polytope*: {x ≥ 0 : no reply to x earns the other player more than 1}. The extreme equilibria are
the pairs of vertices, one from each polytope, at which every action is either unused or a best
response. All other equilibria are blends of these (Mangasarian, 1964).
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from operator import and_, mul

from hrcourse.common.waiting import Watcher, counted
from hrcourse.theory import polytope

Payoffs = Sequence[Sequence[Fraction]]
Weights = tuple[int, ...]
Chances = tuple[Fraction, ...]


def extreme_pairs(
    A: Payoffs, B: Payoffs, watcher: Watcher | None = None
) -> list[tuple[Weights, Weights]]:
    """Every extreme equilibrium as whole-number weights, those with the fewest actions first."""
    xs, ys = (
        polytope.vertices(counted(walk, f"Step {step} of 4, candidate mixtures", watcher))
        for step, walk in enumerate(map(polytope.corners, [_origin(B), _origin(A)]), 1)
    )
    pairs = _matching(xs, ys, len(A), len(B), watcher)
    return sorted(pairs, key=_simplest_first)


def _origin(other: Payoffs) -> polytope.Tableau:
    return polytope.origin(_positive(other), [1] * len(other))


def _matching(
    xs: dict[Weights, list[int]],
    ys: dict[Weights, list[int]],
    m: int,
    n: int,
    watcher: Watcher | None,
) -> Iterator[tuple[Weights, Weights]]:
    # Number the actions 0 … m+n−1, rows first. At x, an action is "open" if it is a row in use or
    # a column that is no best response; at y, the reverse. No action may be open at both.
    # Sets of ys are the bits of an integer, since there can be many thousands.
    candidates = list(ys)
    flags = [bytearray(b"1" * len(ys)) for _ in range(m + n)]
    for position, nonzero in enumerate(ys.values()):
        for variable in nonzero:
            flags[(variable + m) % (m + n)][~position] = ord("0")
    closed_at = [int(digits, 2) for digits in flags]
    for x, nonzero in counted(xs.items(), "Step 3 of 4, mixtures paired off", watcher):
        partners = reduce(and_, (closed_at[action] for action in nonzero))
        while partners:
            position = partners.bit_length() - 1
            yield x, candidates[position]
            partners ^= 1 << position


def _positive(payoffs: Payoffs) -> list[list[int]]:
    """Scaling and shifting a player's payoffs changes none of their best responses."""
    scaled = polytope.whole(payoffs)
    lowest = min(map(min, scaled))
    return [[entry - lowest + 1 for entry in row] for row in scaled]


def _simplest_first(pair: tuple[Weights, Weights]) -> tuple[object, ...]:
    supports = [[k for k, weight in enumerate(weights) if weight] for weights in pair]
    return sum(map(len, supports)), supports, pair


def chances(weights: Sequence[int | Fraction]) -> Chances:
    return tuple(Fraction(weight) / sum(weights) for weight in weights)


def one_equilibrium(A: Payoffs, B: Payoffs) -> tuple[Chances, Chances]:
    """Some equilibrium, found quickly even in a large game (Lemke and Howson, 1964).

    The first row comes into use. Each pivot in one polytope then closes an action that the next
    pivot opens in the other, until the first row is closed again.
    """
    m, n = len(A), len(B)
    corners, side, entering = [_origin(B), _origin(A)], 0, 0
    while True:
        corner = corners[side]
        column = corner.nonbasic.index(entering)
        row = corner.leaving_row(column)
        corners[side] = corner.pivot(row, column)
        action = (corner.basic[row] + m * side) % (m + n)
        if action == 0:
            return chances(corners[0].values()[:m]), chances(corners[1].values()[:n])
        side = 1 - side
        entering = (action - m * side) % (m + n)


def symmetric_equilibria(A: Payoffs) -> list[Weights]:
    """Every extreme mixture that is a best response to itself, those with fewest actions first."""
    return sorted(_self_replies(A), key=lambda x: _simplest_first((x, x)))


def symmetric_equilibrium(A: Payoffs) -> Weights:
    """A mixture that is a best response to itself. Of several, one that uses most actions."""
    return max(_self_replies(A), key=lambda x: sum(map(bool, x)))


def _self_replies(A: Payoffs) -> Iterator[Weights]:
    found = polytope.vertices(polytope.corners(_origin(A))).items()
    return (x for x, nonzero in found if len({k % len(A) for k in nonzero}) == len(nonzero))


def maximin(own: Payoffs) -> tuple[Fraction, Chances]:
    """The most that a mixture can guarantee on average, and a mixture that does."""
    columns = list(zip(*_positive(own), strict=True))
    # The unknowns are the actions' weights, and a level that every column's average must reach.
    limits = [[*(-entry for entry in column), 1] for column in columns] + [[1] * len(own) + [0]]
    *mixture, _ = polytope.maximise([0] * len(own) + [1], limits, [0] * len(columns) + [1])
    worst = min(sum(map(mul, mixture, column), Fraction(0)) for column in zip(*own, strict=True))
    return worst, tuple(mixture)
