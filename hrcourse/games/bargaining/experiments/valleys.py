"""A test for two peaks in the total earnings of many games."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from hrcourse.common.errors import InputError
from hrcourse.common.intervals import Estimate

WIDTHS = [100 * 2**k for k in range(7)]  # of a band, in cents
MIN_GAMES = 20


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
    choosing, measuring = sorted(cents[::2]), cents[1::2]

    def depth(band: tuple[int, int]) -> float:
        start, width = band
        below = [bisect_left(choosing, start + k * width) for k in range(-1, 3)]
        low, middle, high = (below[k + 1] - below[k] for k in range(3))
        side = min(low, high)
        return (side - middle) / (1 + side + middle) ** 0.5  # roughly, in standard errors

    bands = (
        (start, width)
        for width in WIDTHS
        for start in range(int(choosing[0]) // width * width, int(choosing[-1]) + 1, width // 4)
    )
    start, width = max(bands, key=depth)
    places = [(x - start) // width for x in measuring]
    excesses = ([100 * ((k == side) - (k == 0)) for k in places] for side in (-1, 1))
    sides = (Estimate.of(excess, (-100, 100)) for excess in excesses)
    return Valley(start, start + width, min(sides, key=lambda side: side.low))
