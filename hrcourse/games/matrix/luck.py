"""How far a score in a zero-sum game is from what luck alone would give.

Luck is a player who draws every move from the safe mixture, against the very same moves.
"""

from fractions import Fraction
from itertools import accumulate
from math import erfc, sqrt
from operator import mul
from typing import NamedTuple

from hrcourse.common.errors import InputError
from hrcourse.games.matrix.rules import Score


class Luck(NamedTuple):
    """Running totals from the start: the player's, luck's mean, and luck's standard deviation."""

    totals: list[Fraction]
    means: list[Fraction]
    spreads: list[float]

    @property
    def distance(self) -> float | None:
        """In standard deviations above luck's mean. None if safe play leaves nothing to chance."""
        gap, spread = self.totals[-1] - self.means[-1], self.spreads[-1]
        return float(gap) / spread if spread else None

    @property
    def chance(self) -> float:
        """That luck strays at least as far, either way, by the normal approximation."""
        if self.distance is None:
            return float(self.totals[-1] == self.means[-1])
        return erfc(abs(self.distance) / sqrt(2))

    def __repr__(self) -> str:
        luck = f"{self.means[-1]}, give or take {self.spreads[-1]:.1f}"
        return f"The score is {self.totals[-1]}. Luck would give {luck}."


def luck(score: Score, seat: int = 0) -> Luck:
    role = score.settings.role(seat)
    if not role.is_opposed:
        raise InputError("only in a zero-sum game is there one safe way to play to compare with")
    safe, means, variances = role.maximin[1], {}, {}
    for other, column in zip(role.others, zip(*role.mine, strict=True), strict=True):
        means[other] = sum(map(mul, safe, column), Fraction(0))
        variances[other] = sum(
            p * (x - means[other]) ** 2 for p, x in zip(safe, column, strict=True)
        )
    theirs = score.moves(1 - seat)
    return Luck(
        list(accumulate((played.payoffs[seat] for played in score.history), initial=Fraction(0))),
        list(accumulate(map(means.__getitem__, theirs), initial=Fraction(0))),
        list(map(sqrt, accumulate(map(variances.__getitem__, theirs), initial=0))),
    )
