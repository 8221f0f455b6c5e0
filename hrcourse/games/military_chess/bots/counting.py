"""Counting the ways to give an army's ranks to pieces that each allow only some of them.

The ranks are handed out one after another. Pieces that allow the same remaining ranks are alike,
so only their number matters, and the same small problems recur from move to move.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import comb, prod
from random import Random
from typing import NamedTuple

Army = tuple[tuple[int, int], ...]  # each rank still to be given, with its copies
Kinds = tuple[tuple[int, int], ...]  # each mask, with how many pieces have it


class Ways(NamedTuple):
    """The ways to hand out the next rank, and all that can follow each."""

    kinds: Kinds
    total: int
    running: tuple[int, ...] = ()  # totals, up to and with each branch
    takers: tuple[Kinds, ...] = ()  # in each branch, how many of each kind get the rank
    rests: tuple["Ways", ...] = ()


def ways(army: Army, masks: Sequence[int]) -> Ways:
    return _ways(army, tuple(sorted(Counter(masks).items())))


@lru_cache(maxsize=20_000)
def _ways(army: Army, kinds: Kinds) -> Ways:
    if not army:
        return Ways(kinds, 1)
    bit, later = 1 << army[0][0], army[1:]
    stripped: dict[int, int] = {}
    for mask, number in kinds:
        stripped[mask & ~bit] = stripped.get(mask & ~bit, 0) + number
    able = [kind for kind in kinds if kind[0] & bit]
    total, branches = 0, []
    for takers, choices in _shares(able, army[0][1]):
        left = stripped.copy()
        for mask, number in takers:
            left[mask & ~bit] -= number
        if left.get(0):  # a piece has missed its last chance
            continue
        rest = _ways(later, tuple(sorted(kind for kind in left.items() if kind[1])))
        if rest.total:
            total += choices * rest.total
            branches.append((total, takers, rest))
    return Ways(kinds, total, *zip(*branches, strict=True))


def _shares(kinds: Sequence[tuple[int, int]], copies: int) -> Iterator[tuple[Kinds, int]]:
    """Each way to share some copies among kinds, with the number of choices of pieces for it."""
    if not copies:
        yield (), 1
        return
    for k, (mask, number) in enumerate(kinds):
        for taken in range(1, min(number, copies) + 1):
            for others, choices in _shares(kinds[k + 1 :], copies - taken):
                yield ((mask, taken), *others), choices * comb(number, taken)


def draw(army: Army, masks: Sequence[int], whole: Ways, rng: Random) -> list[int]:
    """A rank for each piece. Every assignment that `whole` counts is equally likely."""
    ranks, waiting, remaining = [0] * len(masks), list(range(len(masks))), -1
    for rank, _ in army:
        branch = bisect(whole.running, rng.randrange(whole.total)) if whole.running[1:] else 0
        for mask, number in whole.takers[branch]:
            alike = [piece for piece in waiting if masks[piece] & remaining == mask]
            for _ in range(number):
                piece = alike.pop(int(rng.random() * len(alike)))
                ranks[piece] = rank
                waiting.remove(piece)
        whole, remaining = whole.rests[branch], remaining & ~(1 << rank)
    return ranks


def tallies(army: Army, masks: Sequence[int]) -> list[Counter[int]]:
    """For each piece, in how many of the assignments it has each rank."""
    whole = ways(army, masks)
    found = {mask: _follow(army, whole, mask) for mask in set(masks)}
    return [found[mask].copy() for mask in masks]


def _follow(army: Army, whole: Ways, mask: int) -> Counter[int]:
    """Follow one piece down the branches, counting the paths on which it has no rank yet."""
    tally: Counter[int] = Counter()
    reached = {whole.kinds: (whole, 1)}
    for rank, _ in army:
        following: dict[Kinds, tuple[Ways, int]] = {}
        for node, paths in reached.values():
            numbers = dict(node.kinds)
            for takers, rest in zip(node.takers, node.rests, strict=True):
                choices = paths * prod(comb(numbers[kind], taken) for kind, taken in takers)
                chosen = choices * dict(takers).get(mask, 0) // numbers[mask]
                tally[rank] += chosen * rest.total
                if choices > chosen:
                    _, earlier = following.get(rest.kinds, (rest, 0))
                    following[rest.kinds] = rest, earlier + choices - chosen
        reached, mask = following, mask & ~(1 << rank)
    return +tally
