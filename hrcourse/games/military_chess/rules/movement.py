"""Where a piece may go. The rules and the search both ask here.

A position is a list of cells, by node: 0 if it is empty, and otherwise 16 × seat + rank. Partners
sit opposite each other, so the lowest bit of a seat is its team.
"""

from collections.abc import Sequence

from hrcourse.games.military_chess.rules.board import Board
from hrcourse.games.military_chess.rules.pieces import ENGINEER, MINE

RANK, TEAM = 15, 16  # the bits of a cell that hold them


def cell(seat: int, rank: int) -> int:
    return seat << 4 | rank


def destinations(board: Board, cells: Sequence[int], node: int) -> list[int]:
    """Where the piece on a node can move or attack. Where lines overlap, a node may come twice."""
    piece = cells[node]
    if piece & RANK <= MINE:
        return []
    if piece & RANK == ENGINEER and board.rails[node]:
        return _around_corners(board, cells, node)
    found = []
    for ray in board.rays[node]:
        for stop in ray:
            if other := cells[stop]:
                if (other ^ piece) & TEAM and stop not in board.camps:
                    found.append(stop)
                break
            found.append(stop)
    return found


def _around_corners(board: Board, cells: Sequence[int], node: int) -> list[int]:
    piece, rails = cells[node], board.rails
    found, seen, queue = [], {node}, [node]
    for reached in queue:
        for stop in rails[reached]:
            if stop not in seen:
                seen.add(stop)
                other = cells[stop]
                if not other:
                    queue.append(stop)
                    found.append(stop)
                elif (other ^ piece) & TEAM:
                    found.append(stop)
    for stop in board.roads[node]:
        other = cells[stop]
        if not other or ((other ^ piece) & TEAM and stop not in board.camps):
            found.append(stop)
    return found


def moves(board: Board, cells: Sequence[int], seat: int) -> list[tuple[int, int]]:
    """A seat's moves, in the order that breaks ties."""
    return [
        (node, stop)
        for node, piece in enumerate(cells)
        if piece and piece >> 4 == seat
        for stop in sorted(set(destinations(board, cells, node)))
    ]


def route(board: Board, cells: Sequence[int], start: int, stop: int) -> tuple[int, ...]:
    """The nodes that a legal move passes, with both its ends. It turns only if it must."""
    for ray in board.rays[start]:
        if stop in ray and not any(cells[node] for node in ray[: ray.index(stop)]):
            return start, *ray[: ray.index(stop) + 1]
    routes: list[tuple[int, ...]] = [(start,)]
    seen = {start}
    for way in routes:
        for node in board.rails[way[-1]]:
            if node == stop:
                return *way, stop
            if node not in seen and not cells[node]:
                seen.add(node)
                routes.append((*way, node))
    raise ValueError("the move is not legal")


def turns(board: Board, way: Sequence[int]) -> bool:
    """Whether only an engineer could have taken a route."""
    return not any(ray[: len(way) - 1] == tuple(way[1:]) for ray in board.rays[way[0]])
