"""The decision module: rank moves by expected value, and veto a favourite that is too risky.

It works on any table of moves by conditions, exactly. The source (§4) gives the outline, and
leaves open what counts as dangerous. Here, with B the move of highest expected value E:

1. A condition is dangerous if B pays at most E(B) − D in it.
2. For a rival A, L is the mean of V(A) − V(B) over the dangerous conditions, and G is the mean of
   V(B) − V(A) over the others. If L > 0, Selten's measure is R = log(L/G).
3. If some R > 0, B is vetoed, and the next best is examined among the moves that are left.

Ties go to the earlier move.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from operator import mul
from typing import NamedTuple, TypeAlias

Number: TypeAlias = int | Fraction


class Rival(NamedTuple):
    """Another move, set against the favourite."""

    move: int
    loss: Fraction  # L: what the favourite loses against it in danger
    gain: Fraction  # G: what the favourite gains over it otherwise

    @property
    def risk(self) -> float | None:
        """R, or None if this move is no better in danger."""
        if self.loss <= 0:
            return None
        ratio = self.loss / self.gain
        return math.log(ratio.numerator) - math.log(ratio.denominator)


class Trial(NamedTuple):
    """The examination of one favourite. Moves and conditions go by their place in the table."""

    move: int
    dangerous: tuple[int, ...]
    rivals: tuple[Rival, ...]

    @property
    def vetoed(self) -> bool:
        return any(rival.loss > 0 and rival.loss > rival.gain for rival in self.rivals)


class Verdict(NamedTuple):
    expected: tuple[Fraction, ...]
    ranking: tuple[int, ...]
    trials: tuple[Trial, ...]  # all but the last ended in a veto

    @property
    def choice(self) -> int:
        return self.trials[-1].move


def weigh(
    values: Sequence[Sequence[Number]], weights: Sequence[Number], danger: Number | None
) -> Verdict:
    """Weights are in proportion to the conditions' chances. Without D, there is no veto."""
    total = sum(weights)
    expected = tuple(Fraction(sum(map(mul, row, weights)), total) for row in values)
    ranking = tuple(sorted(range(len(values)), key=expected.__getitem__, reverse=True))
    if danger is None:
        return Verdict(expected, ranking, (Trial(ranking[0], (), ()),))
    trials: list[Trial] = []
    for place, move in enumerate(ranking):
        others = sorted(ranking[place + 1 :])
        trials.append(_examine(values, weights, move, others, expected[move] - danger))
        if not trials[-1].vetoed:
            break
    return Verdict(expected, ranking, tuple(trials))


def _examine(
    values: Sequence[Sequence[Number]],
    weights: Sequence[Number],
    move: int,
    others: Sequence[int],
    threshold: Fraction,
) -> Trial:
    row, (top, bottom) = values[move], threshold.as_integer_ratio()
    dangerous = tuple(k for k, value in enumerate(row) if weights[k] and value * bottom <= top)
    if not dangerous:
        return Trial(move, (), ())
    peril = sum(weights[k] for k in dangerous)
    rivals = []
    for other in others:
        leads = [(a - b) * weight for a, b, weight in zip(values[other], row, weights, strict=True)]
        saved = sum(leads[k] for k in dangerous)
        forgone = saved - sum(leads)
        rivals.append(Rival(other, Fraction(saved, peril), Fraction(forgone, sum(weights) - peril)))
    return Trial(move, dangerous, tuple(rivals))
