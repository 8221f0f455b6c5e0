"""Guessing ranks when combats tie hidden pieces to each other, as they do with four players.

Counting is then too slow. So a world is found by randomised backtracking, and stirred by swaps
that keep it consistent. It always fits the history, but is only roughly uniform.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import count
from random import Random

from hrcourse.games.military_chess.bots.evidence import Evidence, Link, narrow
from hrcourse.games.military_chess.rules.board import Board
from hrcourse.games.military_chess.rules.pieces import fight, ranks_in

SWAPS_PER_PIECE = 40
FIRST_PATIENCE = 10  # dead ends before starting afresh; it grows with each new start


class _GiveUp(Exception):
    pass


def draw(board: Board, seats: Sequence[int], evidence: Evidence, rng: Random) -> dict[int, int]:
    """A rank for each piece of these seats."""
    finder = _Finder(board, seats, evidence.links, rng)
    for start in count(1):
        finder.patience = FIRST_PATIENCE * start
        try:
            masks = finder.complete(list(evidence.masks), set(seats))
            break
        except _GiveUp:
            continue
    if masks is None:
        raise ValueError("no world fits this history")
    ranks = {piece: ranks_in(masks[piece])[0] for piece in finder.pieces}
    _stir(board, seats, evidence, ranks, rng)
    return ranks


class _Finder:
    def __init__(self, board: Board, seats: Sequence[int], links: list[Link], rng: Random) -> None:
        self.board, self.links, self.rng = board, links, rng
        self.pieces = [piece for seat in seats for piece in board.homes[seat]]
        self.patience = 0
        # Pieces that have led to dead ends are settled first, and linked ones before the others.
        self.trouble = dict.fromkeys(self.pieces, 0)
        self.trouble |= Counter(piece for link in links for piece in link[:2])
        # For each seat, some way to give out its ranks, which is mended as the masks narrow.
        army = [rank for rank, copies in board.army.items() for _ in range(copies)]
        self.given = {seat: dict(zip(board.homes[seat], army, strict=True)) for seat in seats}

    def complete(self, masks: list[int], changed: set[int]) -> list[int] | None:
        """These masks narrowed to one rank each, if they can be."""
        if not self._propagate(masks, changed):
            return None
        undecided = [piece for piece in self.pieces if masks[piece].bit_count() > 1]
        if not undecided:
            return masks
        piece = min(undecided, key=lambda p: masks[p].bit_count() / (self.trouble[p] + 0.1))
        seat = self.board.owners[piece]
        army, others = self.board.army, [masks[other] for other in self.board.homes[seat]]
        spare = [r for r in ranks_in(masks[piece]) for _ in range(army[r] - others.count(1 << r))]
        self.rng.shuffle(spare)
        for rank in dict.fromkeys(spare):
            trial = masks.copy()
            trial[piece] = 1 << rank
            if found := self.complete(trial, {seat}):
                return found
            self.trouble[piece] += 1
            self.patience -= 1
            if self.patience < 0:
                raise _GiveUp
        return None

    def _propagate(self, masks: list[int], changed: set[int]) -> bool:
        while changed:
            if not all(_fit_army(self.given[seat], masks) for seat in sorted(changed)):
                return False
            changed = {self.board.owners[piece] for piece in narrow(self.links, masks)}
        return True


def _fit_army(given: dict[int, int], masks: list[int]) -> bool:
    """Strike out each rank that would leave some other piece of the army without one."""
    misfits = [piece for piece, rank in given.items() if not masks[piece] >> rank & 1]
    for piece in misfits:
        if not masks[piece] >> given[piece] & 1 and not _mend(given, masks, piece):
            return False
    # A piece can take another rank just when a chain of exchanges leads back to its own.
    undecided = [(piece, rank) for piece, rank in given.items() if masks[piece] != 1 << rank]
    onward: dict[int, int] = {}
    for piece, rank in undecided:
        onward[rank] = onward.get(rank, 0) | masks[piece]
    for via in onward:
        for rank, reach in onward.items():
            if reach >> via & 1:
                onward[rank] = reach | onward[via]
    rings: dict[int, int] = {}  # ranks that lead to each other lead to the same ranks
    for rank, reach in onward.items():
        rings[reach] = rings.get(reach, 0) | 1 << rank
    for piece, rank in undecided:
        masks[piece] &= rings[onward[rank]]
    return True


def _mend(given: dict[int, int], masks: list[int], misfit: int) -> bool:
    """Pass ranks along a chain of pieces, so that one more of them has a rank that it allows."""
    chains, seen = [[misfit]], {misfit}
    for chain in chains:
        for piece, rank in given.items():
            if piece in seen or not masks[chain[-1]] >> rank & 1:
                continue
            longer = [*chain, piece]
            if masks[piece] >> given[misfit] & 1 or not masks[piece] >> rank & 1:
                ranks = [given[member] for member in longer]
                given.update(zip(longer, ranks[1:] + ranks[:1], strict=True))
                return True
            seen.add(piece)
            chains.append(longer)
    return False


def _stir(
    board: Board, seats: Sequence[int], evidence: Evidence, ranks: dict[int, int], rng: Random
) -> None:
    """A swap is as likely as its reverse, so swapping evens out the chances of worlds."""
    masks = evidence.masks
    fought = {piece: [link for link in evidence.links if piece in link[:2]] for piece in ranks}
    for _ in range(SWAPS_PER_PIECE):
        for seat in seats:
            home = board.homes[seat]
            for a, b in zip(home, rng.choices(home, k=len(home)), strict=True):
                first, second = ranks[a], ranks[b]
                if first != second and masks[a] >> second & 1 and masks[b] >> first & 1:
                    ranks[a], ranks[b] = second, first
                    for attacker, defender, result in fought[a] + fought[b]:
                        if fight(ranks[attacker], ranks[defender]) != result:
                            ranks[a], ranks[b] = first, second
                            break
