"""The efficient frontier: what two players could get by dividing the map with no fight.

There are far too many divisions into two connected areas to list. But if the states are given out
one by one, all that matters for the rest is who owns the states that still have an undecided
neighbour, and which of those are already joined up. Divisions that agree on that are merged, which
leaves a small diagram whose paths are exactly the divisions. The result is exact.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from hrcourse.games.bargaining.rules.board import Board, Region, members
from hrcourse.games.bargaining.rules.prizes import worth
from hrcourse.games.bargaining.rules.settings import PLAIN

Point = tuple[int, int]
# For each open state, its owner and the number of its piece. Then, who can take no more states.
Node = tuple[tuple[tuple[int, int], ...], tuple[bool, bool]]


class Layer(NamedTuple):
    """Giving out one state. An arrow is (a node before, the owner, the node after)."""

    state: int
    arrows: list[tuple[int, int, int]]


def _order(board: Board) -> list[int]:
    """An order in which few states are open at any time."""
    neighbours = board.borders.of

    def open_count(done: Region) -> int:
        return (done & board.borders.around(board.whole & ~done)).bit_count()

    def greedy(first: int) -> tuple[int, list[int]]:
        order, done, cost = [first], 1 << first, 0
        while near := board.borders.around(done) & ~done:
            _, _, state = min(
                (open_count(done | 1 << s), -(neighbours[s] & done).bit_count(), s)
                for s in members(near)
            )
            order.append(state)
            done |= 1 << state
            cost += 3 ** open_count(done)
        return cost, order

    return min(map(greedy, members(board.whole)))[1]


def _extended(node: Node, owner: int, adjoins: list[bool], stays: list[bool]) -> Node | None:
    """The node after giving a state to an owner, or None if an area would be in two pieces."""
    pieces, finished = node[0], list(node[1])
    if finished[owner]:
        return None
    joined = {p for p, is_near in zip(pieces, adjoins, strict=True) if is_near and p[0] == owner}
    grown = [(owner, -1) if piece in joined else piece for piece in pieces] + [(owner, -1)]
    kept = [piece for piece, is_open in zip(grown, stays, strict=True) if is_open]
    for side, _ in set(grown) - set(kept):
        if finished[side] or any(piece[0] == side for piece in kept):
            return None
        finished[side] = True
    numbers: dict[tuple[int, int], int] = {}
    renumbered = tuple((piece[0], numbers.setdefault(piece, len(numbers))) for piece in kept)
    return renumbered, (finished[0], finished[1])


@cache
def _diagram(board: Board, homes: tuple[int, ...]) -> list[Layer]:
    layers, left, neighbours = [], board.whole, board.borders.of
    nodes: dict[Node, int] = {((), (False, False)): 0}
    still_open: list[int] = []
    for state in _order(board):
        left ^= 1 << state
        adjoins = [bool(neighbours[state] >> other & 1) for other in still_open]
        stays = [bool(neighbours[other] & left) for other in [*still_open, state]]
        owners = [homes.index(state)] if state in homes else [0, 1]
        later: dict[Node, int] = {}
        arrows = [
            (number, owner, later.setdefault(after, len(later)))
            for node, number in nodes.items()
            for owner in owners
            if (after := _extended(node, owner, adjoins, stays))
        ]
        layers.append(Layer(state, arrows))
        nodes, still_open = later, [s for s in [*still_open, state] if neighbours[s] & left]
    return layers


def count(board: Board, homes: tuple[int, ...]) -> int:
    """How many ways there are to divide the map into two connected areas, one round each home."""
    ways = {0: 1}
    for _, arrows in _diagram(board, homes):
        later: dict[int, int] = defaultdict(int)
        for before, _, after in arrows:
            later[after] += ways[before]
        ways = later
    return sum(ways.values())


@lru_cache(maxsize=512)
def frontier(board: Board, homes: tuple[int, ...], prizes: tuple[Region, ...]) -> list[Point]:
    """What the two areas are worth to their owners, in each division that none betters for both."""
    # A set of pairs of values is one long integer, with a bit for each pair.
    width = worth(board.whole, prizes[1]) // PLAIN + 1
    reached = {0: 1}
    for state, arrows in _diagram(board, homes):
        first, second = (worth(1 << state, mine) // PLAIN for mine in prizes)
        shifts = first * width, second
        later: dict[int, int] = defaultdict(int)
        for before, owner, after in arrows:
            later[after] |= reached[before] << shifts[owner]
        reached = later
    (pairs,) = reached.values()
    rows = (pairs >> width * k & (1 << width) - 1 for k in range(pairs.bit_length() // width + 1))
    return efficient(
        (PLAIN * k, PLAIN * (row.bit_length() - 1)) for k, row in enumerate(rows) if row
    )


def bound(board: Board, homes: Sequence[int], prizes: Sequence[Region], seat: int) -> list[Point]:
    """For any number of players: one's value against the rest's, if areas need not be connected."""
    points = [(0, 0)]
    for state in members(board.whole):
        values = [worth(1 << state, mine) for mine in prizes]
        owners = [homes.index(state)] if state in homes else range(len(homes))
        gains = {(values[k], 0) if k == seat else (0, values[k]) for k in owners}
        points = efficient((x + dx, y + dy) for x, y in points for dx, dy in gains)
    return points


def efficient(points: Iterable[Point]) -> list[Point]:
    """Those that no other point matches or betters in both values, from left to right."""
    kept: list[Point] = []
    for point in sorted(points, reverse=True):
        if not kept or point[1] > kept[-1][1]:
            kept.append(point)
    return kept[::-1]
