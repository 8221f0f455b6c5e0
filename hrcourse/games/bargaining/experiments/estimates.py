"""A mean with its 95% interval, and a test for two peaks."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from hrcourse.common.errors import InputError
from hrcourse.play.tournament import intervals

WIDTHS = [100 * 2**k for k in range(7)]  # of a band, in cents
MIN_GAMES = 20


class Estimate(NamedTuple):
    """A mean, and half the width of its 95% interval, which allows for rare games."""

    mean: float
    margin: float

    @classmethod
    def of(cls, values: Sequence[float], limits: intervals.Limits | None = None) -> "Estimate":
        strata = [intervals.Stratum(1, values)]
        return cls(intervals.mean(strata), intervals.margin(strata, limits) or 0.0)

    @property
    def low(self) -> float:
        return self.mean - self.margin

    @property
    def high(self) -> float:
        return self.mean + self.margin

    def __repr__(self) -> str:
        return f"{self.mean:z.1f} ± {self.margin:.1f}"


class Valley(NamedTuple):
    """A band of cents, and the % of games by which it falls short of the lesser band beside it.

    The three are equally wide. Under a single peak, the middle one cannot be the emptiest.
    """

    start: int
    end: int
    depth: Estimate

    @property
    def is_clear(self) -> bool:
        return self.depth.low > 0

    def __repr__(self) -> str:
        verdict = "Two peaks" if self.is_clear else "No clear second peak"
        where = f"{self.start}¢ to {self.end}¢"
        return f"{verdict}: the band from {where} is {self.depth} % of games below its neighbours."


def deepest(cents: Sequence[float]) -> Valley:
    """Half the games choose the band and the others measure it, or luck would pass for a valley."""
    if len(cents) < MIN_GAMES:
        raise InputError(f"looking for two peaks takes at least {MIN_GAMES} games")
    scouts, judges = sorted(cents[::2]), cents[1::2]

    def promise(band: tuple[int, int]) -> float:
        start, width = band
        below = [bisect_left(scouts, start + k * width) for k in range(-1, 3)]
        low, middle, high = (below[k + 1] - below[k] for k in range(3))
        side = min(low, high)
        return (side - middle) / (1 + side + middle) ** 0.5  # roughly, in standard errors

    bands = (
        (start, width)
        for width in WIDTHS
        for start in range(int(scouts[0]) // width * width, int(scouts[-1]) + 1, width // 4)
    )
    start, width = max(bands, key=promise)
    places = [(x - start) // width for x in judges]
    excesses = ([100 * ((k == side) - (k == 0)) for k in places] for side in (-1, 1))
    sides = (Estimate.of(excess, (-100, 100)) for excess in excesses)
    return Valley(start, start + width, min(sides, key=lambda side: side.low))
