"""A mean over fixed pairings, with a 95% interval for the luck within them.

The pairings are strata: the gaps between them are no part of the error, since every tournament
with this field has them all. The margin has two parts, which add as independent errors do.
Welch's covers the spread that was seen. The other covers a kind of game so rare that the sample may
have too few of it, or none: n games miss what happens 3.7 times in n, one time in forty.
"""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

CONFIDENCE = 0.95
UNSEEN = -math.log((1 - CONFIDENCE) / 2)
MAX_FREEDOM = 200  # beyond which the multiplier falls by under 1%

Limits = tuple[float, float]  # the least and the most that one game can give


class Stratum(NamedTuple):
    """Independent games of one line-up."""

    weight: int
    values: Sequence[float]


def mean(strata: Sequence[Stratum]) -> float:
    total = math.fsum(s.weight * math.fsum(s.values) / len(s.values) for s in strata)
    return total / sum(s.weight for s in strata)


def margin(strata: Sequence[Stratum], limits: Limits | None = None) -> float | None:
    """Half the interval's width, or None if no line-up was played twice.

    A rare game may lie anywhere within `limits`. Without them, the lowest and highest values stand
    in, and line-ups that all repeat themselves exactly are taken to have no luck in them.
    """
    usual = _welch(strata)
    if usual is None or not (usual or limits):
        return usual
    values = [value for s in strata for value in s.values]
    centre = mean(strata)
    reach = max(abs(end - centre) for end in limits or (min(values), max(values)))
    return math.hypot(usual, UNSEEN * reach / len(values))


def _welch(strata: Sequence[Stratum]) -> float | None:
    """With Satterthwaite's degrees of freedom."""
    variances = [_variance(s.values) if len(s.values) > 1 else None for s in strata]
    known = [variance for variance in variances if variance is not None]
    if not known:
        return None
    # A lone game says nothing of its own spread, so it is given the widest that was seen.
    widest, weight = max(known), sum(s.weight for s in strata)
    parts = [
        (s.weight / weight) ** 2 * (widest if variance is None else variance) / len(s.values)
        for s, variance in zip(strata, variances, strict=True)
    ]
    if not (total := math.fsum(parts)):
        return 0.0
    shares = zip(parts, strata, strict=True)
    freedom = 1 / math.fsum((part / total) ** 2 / max(len(s.values) - 1, 1) for part, s in shares)
    return multiplier(min(int(freedom + 1e-9), MAX_FREEDOM)) * math.sqrt(total)


def _variance(values: Sequence[float]) -> float:
    if min(values) == max(values):
        return 0.0
    centre = math.fsum(values) / len(values)
    return math.fsum((value - centre) ** 2 for value in values) / (len(values) - 1)


@cache
def multiplier(freedom: int) -> float:
    """The t that Student's distribution stays within, with chance CONFIDENCE."""
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        angle = (low + high) / 2
        low, high = (angle, high) if _within(angle, freedom) < CONFIDENCE else (low, angle)
    return math.sqrt(freedom) * math.tan(low)


def _within(angle: float, freedom: int) -> float:
    """The chance that |t| < √freedom · tan(angle), which is a finite series in cos(angle)."""
    odd = freedom % 2
    term, series = math.cos(angle) ** odd, 0.0
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    series *= math.sin(angle)
    return (angle + series) * 2 / math.pi if odd else series
