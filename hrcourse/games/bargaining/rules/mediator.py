"""A mediator's proposal: a connected share of the map for each player. It binds nobody."""

from functools import lru_cache
from math import prod

from hrcourse.games.bargaining.rules.board import Board, Region, members
from hrcourse.games.bargaining.rules.prizes import worth
from hrcourse.games.bargaining.rules.settings import Settings

Division = tuple[Region, ...]


def proposal(settings: Settings, prizes: tuple[Region, ...]) -> Division:
    if settings.mediator == "none":
        return ()
    known = prizes if settings.mediator == "informed" else (0,) * len(prizes)
    return _proposal(settings.board, settings.homes, known)


@lru_cache(maxsize=512)
def _proposal(board: Board, homes: tuple[int, ...], prizes: tuple[Region, ...]) -> Division:
    """From equal shares, hand over states for as long as that raises the product of the gains."""

    def merit(division: Division) -> int:
        shares = zip(division, homes, prizes, strict=True)
        return prod(1 + worth(share & ~(1 << home), mine) for share, home, mine in shares)

    division = _grown(board, homes)
    while merit(better := max(_handovers(board, homes, division), key=merit)) > merit(division):
        division = better
    return division


def _grown(board: Board, homes: tuple[int, ...]) -> Division:
    """The players take turns to add the nearest free state to their homes."""
    shares, free = [1 << home for home in homes], board.whole & ~sum(1 << home for home in homes)
    distances = [board.distances(share) for share in shares]
    while free:
        for seat, share in enumerate(shares):
            if near := board.borders.around(share) & free:
                state = 1 << min(members(near), key=distances[seat].__getitem__)
                shares[seat] |= state
                free ^= state
    return tuple(shares)


def _handovers(board: Board, homes: tuple[int, ...], division: Division) -> list[Division]:
    """A player gains a state or two, with any others that this parts from their owner's home."""
    found, fixed = [division], sum(1 << home for home in homes)
    for seat, share in enumerate(division):
        for first in members(board.borders.around(share) & ~share & ~fixed):
            for second in [first, *members(board.borders.of[first] & ~share & ~fixed)]:
                taken = 1 << first | 1 << second
                rest = [
                    board.borders.flood(1 << home, theirs & ~taken) * (other != seat)
                    for other, (home, theirs) in enumerate(zip(homes, division, strict=True))
                ]
                rest[seat] = board.whole & ~sum(rest)
                found.append(tuple(rest))
    return found
