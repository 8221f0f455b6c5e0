"""Minimax with alpha-beta pruning, in one world in which every rank is known.

A moving piece is worth its value, and 1 more for each step nearer to an enemy flag, but nothing
once it is shut in a headquarters. A move's value is the change in its team's worth less the other
team's, after the best play for some plies. A seat that goes out loses all its worth, even if its
last moving piece goes only on the last ply. The search knows nothing of the limits that draw.
"""

from collections.abc import Sequence
from functools import lru_cache

from hrcourse.games.military_chess.rules.board import Board, distances
from hrcourse.games.military_chess.rules.movement import RANK, cell, destinations, moves
from hrcourse.games.military_chess.rules.pieces import FLAG, LOSES, MINE, RANKS, VALUES, WINS, fight

Step = tuple[int, int]
ENDLESS = 10**6
# By the attacker's rank and then the defender's.
RESULTS = [[fight(a, d) for d in range(RANKS.stop)] for a in range(RANKS.stop)]


@lru_cache(maxsize=256)
def worths(board: Board, flags: tuple[int, ...]) -> list[Sequence[int]]:
    """What a piece is worth, by its cell and then its node, given the nodes of the flags."""
    table: list[Sequence[int]] = [()] * cell(board.plan.seats, 0)
    for seat in range(board.plan.seats):
        maps = [distances(board, flag) for flag in flags if (board.owners[flag] ^ seat) & 1]
        away = [min(steps) for steps in zip(*maps, strict=True)]
        furthest = max(away)
        for rank in board.army:
            moving = zip(away, board.rays, strict=True)
            table[cell(seat, rank)] = (
                [VALUES[rank] + furthest - steps if way_out else 0 for steps, way_out in moving]
                if rank > MINE
                else [VALUES[rank]] * len(away)
            )
    return table


class Search:
    """Tries moves on its own list of cells, and takes each back."""

    def __init__(self, board: Board, cells: list[int], plies: int) -> None:
        self.board, self.cells, self.plies = board, cells, plies
        flags = tuple(node for node, piece in enumerate(cells) if piece & RANK == FLAG)
        self.worth = worths(board, flags)
        self.playing = {board.owners[flag] for flag in flags}
        # Where each seat's moving pieces may be. One that refutes a move is put first.
        self.posts: list[list[int]] = [[] for _ in board.homes]
        for node, piece in enumerate(cells):
            if piece & RANK > MINE and board.rays[node]:
                self.posts[piece >> 4].append(node)
        # A ply costs a seat one piece at most, so only a small force can be gone by the last.
        self.ending = any(len(self.posts[seat]) <= plies for seat in self.playing)

    def best(self, steps: Sequence[Step]) -> tuple[int, int]:
        """The place in the list of the best move, the earliest among equals, and its value."""
        gains = [self._gain(*step) for step in steps]
        best, most = len(steps), -ENDLESS
        for k in sorted(range(len(steps)), key=gains.__getitem__, reverse=True):
            floor = most - (k < best)
            value = self._try(steps[k], gains[k], self.plies, floor, ENDLESS)
            if value > floor:
                best, most = k, value
        return best, most

    def value(self, step: Step) -> int:
        return self._try(step, self._gain(*step), self.plies, -ENDLESS, ENDLESS)

    def _try(self, step: Step, gain: int, plies: int, alpha: int, beta: int) -> int:
        """A move's value. It is exact between alpha and beta, and otherwise only a bound."""
        if plies == 1 and not self.ending:
            return gain
        origin, stop = step
        cells = self.cells
        piece, target = cells[origin], cells[stop]
        seat, posts = piece >> 4, self.posts[piece >> 4]
        result = RESULTS[piece & RANK][target & RANK] if target else WINS
        cells[origin], cells[stop] = 0, piece if result is WINS else target * (result is LOSES)
        posts.append(stop)
        if target & RANK == FLAG:
            reply = self._without(target >> 4, seat, plies - 1, gain - beta, gain - alpha)
        else:
            reply = self._after(seat, plies - 1, gain - beta, gain - alpha)
        posts.remove(stop)
        cells[origin], cells[stop] = piece, target
        return gain - reply

    def _gain(self, origin: int, stop: int) -> int:
        piece, target, worth = self.cells[origin], self.cells[stop], self.worth
        own = worth[piece]
        if not target:
            return own[stop] - own[origin]
        result = RESULTS[piece & RANK][target & RANK]
        if result is LOSES:
            return -own[origin]
        taken = self._army(target >> 4) if target & RANK == FLAG else worth[target][stop]
        return taken - own[origin] + (own[stop] if result is WINS else 0)

    def _army(self, seat: int) -> int:
        """The worth of all that a seat loses by going out."""
        return sum(self.worth[p][node] for node, p in enumerate(self.cells) if p and p >> 4 == seat)

    def _after(self, mover: int, plies: int, alpha: int, beta: int) -> int:
        """The value of the turn after a seat's, to the team that opposes that seat."""
        seat = (mover + 1) % len(self.posts)
        while seat not in self.playing:
            seat = (seat + 1) % len(self.posts)
        if (seat ^ mover) & 1:
            return self._turn(seat, plies, alpha, beta)
        return -self._turn(seat, plies, -beta, -alpha)

    def _without(self, loser: int, mover: int, plies: int, alpha: int, beta: int) -> int:
        """As `_after`, once a seat has gone out."""
        if loser ^ 2 not in self.playing:
            return 0
        before = self.cells
        self.cells = [0 if piece >> 4 == loser else piece for piece in before]
        self.playing.remove(loser)
        value = self._after(mover, plies, alpha, beta)
        self.playing.add(loser)
        self.cells = before
        return value

    def _turn(self, seat: int, plies: int, alpha: int, beta: int) -> int:
        """The value of a seat's turn, to its own team."""
        if plies == 0:
            most = 0 if self._has_force(seat) else -ENDLESS
        elif plies == 1 and not self.ending:
            most = self._last_turn(seat, beta)
        else:
            most = -ENDLESS
            steps = moves(self.board, self.cells, seat)
            for gain, step in sorted(((self._gain(*s), s) for s in steps), reverse=True):
                most = max(most, self._try(step, gain, plies, max(alpha, most), beta))
                if most >= beta:
                    break
        if most > -ENDLESS:
            return most
        lost = self._army(seat)  # it cannot move, and the turn passes on
        return -lost - self._without(seat, seat, plies, -lost - beta, -lost - alpha)

    def _has_force(self, seat: int) -> bool:
        cells, rays = self.cells, self.board.rays
        return any(cells[n] and cells[n] >> 4 == seat and rays[n] for n in self.posts[seat])

    def _last_turn(self, seat: int, beta: int) -> int:
        """Nearly all the time is spent here, so it makes no list of moves."""
        board, cells, posts, most = self.board, self.cells, self.posts[seat], -ENDLESS
        for origin in posts:
            piece = cells[origin]
            if not piece or piece >> 4 != seat:
                continue
            own = self.worth[piece]
            here = own[origin]
            for stop in destinations(board, cells, origin):
                gain = self._gain(origin, stop) if cells[stop] else own[stop] - here
                if gain > most:
                    most = gain
            if most >= beta:
                posts.remove(origin)
                posts.insert(0, origin)
                break
        return most
