"""The three boards, as graphs whose nodes are numbered.

Each seat has a territory, whose row 1 is the front and whose columns run from its owner's left.
A node's name is its owner's initial, its row and its column, as in R13. C is the centre.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from hrcourse.games.military_chess.rules import pieces

POST, CAMP, HEADQUARTERS = "post", "camp", "headquarters"
SEATS = ("Red", "Blue", "Green", "Yellow")
Route = tuple[int, ...]


class Territory(NamedTuple):
    rows: int
    columns: int
    camps: tuple[tuple[int, int], ...]
    headquarters: tuple[int, int]  # their columns, in the last row
    crossings: tuple[int, ...]  # the columns at which railways leave the front
    copies: tuple[int, ...]  # of each rank, in the order of pieces.NAMES


SMALL = Territory(4, 3, ((2, 2),), (1, 3), (1, 2, 3), (1, 1, 0, 0, 1, 0, 0, 2, 2, 1, 2, 1))
FULL = Territory(
    6,
    5,
    ((2, 2), (2, 4), (3, 3), (4, 2), (4, 4)),
    (2, 4),
    (1, 3, 5),
    (1, 1, 2, 2, 2, 2, 3, 3, 3, 2, 3, 1),
)


class Plan(NamedTuple):
    title: str
    territory: Territory
    seats: int
    quiet_limit: int
    move_limit: int | None


PLANS = {
    "mini": Plan("Mini board: 11 pieces each", SMALL, 2, 30, 200),
    "two": Plan("Full board for two: 25 pieces each", FULL, 2, 70, None),
    "four": Plan("Four players, in partnerships", FULL, 4, 70, None),
}


@dataclass(frozen=True, eq=False, repr=False)
class Board:
    """Tuples that say nothing else go by node. A piece is known by the node on which it began."""

    name: str
    plan: Plan
    army: Mapping[int, int]  # the copies of each rank
    names: tuple[str, ...]
    numbers: Mapping[str, int]
    points: tuple[tuple[int, int], ...]  # x to Red's right and y towards Red, from the middle
    kinds: tuple[str, ...]
    owners: tuple[int, ...]  # the centre belongs to a seat that does not exist
    homes: tuple[Route, ...]  # by seat: the nodes that its set-up fills
    allowed: tuple[int, ...]  # a mask of the ranks that may begin here
    lines: tuple[Route, ...]
    roads: tuple[Route, ...]
    rails: tuple[Route, ...]
    rays: tuple[tuple[Route, ...], ...]  # every way out, each as far as it goes
    camps: frozenset[int]

    def __repr__(self) -> str:
        return f"<{self.plan.title}>"

    def __reduce__(self) -> tuple[object, ...]:
        return board, (self.name,)


@cache
def board(name: str) -> Board:
    plan = PLANS[name]
    land = plan.territory
    spots = list(product(range(plan.seats), range(1, land.rows + 1), range(1, land.columns + 1)))
    spots += product([4], (1, 2, 3), (1, 2, 3)) if plan.seats == 4 else []
    node = {spot: number for number, spot in enumerate(spots)}
    names = tuple(f"{'RBGYC'[seat]}{row}{column}" for seat, row, column in spots)
    kinds = tuple(_kind(land, *spot) for spot in spots)
    lines = tuple(tuple(node[spot] for spot in line) for line in _lines(plan))
    rails = _neighbours(len(spots), {pair for line in lines for pair in pairwise(line)})
    links = _neighbours(len(spots), {(node[a], node[b]) for a, b in _links(plan)})
    roads = tuple(tuple(b for b in near if b not in rails[a]) for a, near in enumerate(links))
    army = {rank: n for rank, n in zip(pieces.NAMES, land.copies, strict=True) if n}
    return Board(
        name,
        plan,
        army,
        names,
        {called: number for number, called in enumerate(names)},
        tuple(_point(plan, *spot) for spot in spots),
        kinds,
        tuple(seat for seat, _, _ in spots),
        tuple(
            tuple(n for n, spot in enumerate(spots) if spot[0] == seat and kinds[n] != CAMP)
            for seat in range(plan.seats)
        ),
        tuple(_allowed(land, army, s[1], kind) for s, kind in zip(spots, kinds, strict=True)),
        lines,
        roads,
        rails,
        tuple(() if k == HEADQUARTERS else _rays(n, roads[n], lines) for n, k in enumerate(kinds)),
        frozenset(n for n, kind in enumerate(kinds) if kind == CAMP),
    )


Spot = tuple[int, int, int]  # seat, row, column


def _kind(land: Territory, seat: int, row: int, column: int) -> str:
    if seat < 4 and (row, column) in land.camps:
        return CAMP
    return HEADQUARTERS if row == land.rows and column in land.headquarters else POST


def _allowed(land: Territory, army: Mapping[int, int], row: int, kind: str) -> int:
    barred = {
        pieces.FLAG: kind != HEADQUARTERS,
        pieces.MINE: row < land.rows - 1,
        pieces.BOMB: row == 1,
    }
    return sum(1 << rank for rank in army if not barred.get(rank))


def _point(plan: Plan, seat: int, row: int, column: int) -> tuple[int, int]:
    if seat == 4:
        return 2 * column - 4, 2 * row - 4
    x, y = column - (plan.territory.columns + 1) // 2, row + (2 if plan.seats == 4 else 0)
    for _ in range(seat * 4 // plan.seats):
        x, y = y, -x
    return x, y


def _links(plan: Plan) -> Iterator[tuple[Spot, Spot]]:
    """Neighbours within a territory, by road or by rail."""
    land = plan.territory
    places = product(range(1, land.rows + 1), range(1, land.columns + 1))
    for a, b in product(list(places), repeat=2):
        down, across = abs(a[0] - b[0]), abs(a[1] - b[1])
        if down + across == 1 or (down == across == 1 and a in land.camps):
            yield from (((seat, *a), (seat, *b)) for seat in range(plan.seats))


def _lines(plan: Plan) -> Iterator[list[Spot]]:
    """Each railway that a piece can follow from end to end."""
    land, last = plan.territory, plan.territory.columns

    def inwards(seat: int, column: int) -> list[Spot]:
        depth = land.rows - 1 if column in (1, last) else 1
        return [(seat, row, column) for row in range(1, depth + 1)]

    for seat, row in product(range(plan.seats), (1, land.rows - 1)):
        yield [(seat, row, column) for column in range(1, last + 1)]
    for seat, (k, column) in product(range(plan.seats // 2), enumerate(land.crossings, 1)):
        centre = [(4, 4 - k, n) if seat else (4, n, k) for n in (3, 2, 1) if plan.seats == 4]
        opposite = inwards(seat + plan.seats // 2, last + 1 - column)
        yield [*reversed(inwards(seat, column)), *centre, *opposite]
    for seat in range(4 if plan.seats == 4 else 0):
        yield [*reversed(inwards(seat, last)), *inwards((seat + 1) % 4, 1)]


def _neighbours(size: int, pairs: set[tuple[int, int]]) -> tuple[Route, ...]:
    near: list[set[int]] = [set() for _ in range(size)]
    for a, b in pairs:
        near[a].add(b)
        near[b].add(a)
    return tuple(tuple(sorted(nodes)) for nodes in near)


def _rays(node: int, roads: Route, lines: tuple[Route, ...]) -> tuple[Route, ...]:
    both_ways = [way for line in lines if node in line for way in (line, line[::-1])]
    along = {way[way.index(node) + 1 :] for way in both_ways}
    return tuple(sorted(along - {()} | {(step,) for step in roads}))


@cache
def distances(board: Board, goal: int) -> tuple[int, ...]:
    """The steps from each node to a goal, one link at a time."""
    steps, queue = {goal: 0}, [goal]
    for node in queue:
        for near in board.roads[node] + board.rails[node]:
            if near not in steps:
                steps[near] = steps[node] + 1
                queue.append(near)
    return tuple(steps[node] for node in range(len(board.names)))
