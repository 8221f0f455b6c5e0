"""Putting an army on the board."""

from collections import Counter
from random import Random

from hrcourse.common.errors import quoted
from hrcourse.games.military_chess.rules.board import HEADQUARTERS, Board
from hrcourse.games.military_chess.rules.pieces import BOMB, BY_NAME, FLAG, LIEUTENANT, MINE, NAMES
from hrcourse.play.protocol import IllegalMove

PLACEMENT = {
    FLAG: "the flag must stand in a headquarters",
    MINE: "mines must stand in the last two rows",
    BOMB: "a bomb may not stand in the front row",
}
CHEAP = FLAG, MINE, LIEUTENANT  # what it costs little to shut in a headquarters


def at_random(board: Board, rng: Random) -> tuple[int, ...]:
    """A legal set-up, each as likely as any other.

    Flag, mines and bombs go first, for each may stand wherever the one before it may.
    """
    home = board.homes[0]
    placed: dict[int, int] = {}
    for rank, copies in sorted(board.army.items()):
        free = [node for node in home if node not in placed and board.allowed[node] >> rank & 1]
        placed |= dict.fromkeys(rng.sample(free, copies), rank)
    return tuple(placed[node] for node in home)


def sensible(board: Board, rng: Random) -> tuple[int, ...]:
    """A set-up with a mine beside the flag, and nothing dear shut in the spare headquarters."""
    while True:
        army = at_random(board, rng)
        rank_on = dict(zip(board.homes[0], army, strict=True))
        flag = board.homes[0][army.index(FLAG)]
        shut_in = {rank for node, rank in rank_on.items() if board.kinds[node] == HEADQUARTERS}
        if shut_in <= set(CHEAP) and MINE in map(rank_on.get, board.roads[flag]):
            return army


def checked(board: Board, seat: int, names: object) -> tuple[int, ...]:
    """The army that a list of ranks' names describes, row by row from the front left."""
    home = board.homes[seat]
    if not isinstance(names, list) or len(names) != len(home):
        raise IllegalMove(f"a set-up is a list of {len(home)} ranks, not {quoted(names)}")
    for name in names:
        if not isinstance(name, str) or BY_NAME.get(name) not in board.army:
            known = ", ".join(NAMES[rank] for rank in board.army)
            raise IllegalMove(f"this army has no {quoted(name)}; it has {known}")
    army = tuple(BY_NAME[name] for name in names)
    used = Counter(army)
    for rank, copies in board.army.items():
        if used[rank] != copies:
            raise IllegalMove(f"a set-up has {copies} of the rank {NAMES[rank]}, not {used[rank]}")
    for node, rank in zip(home, army, strict=True):
        if not board.allowed[node] >> rank & 1:
            raise IllegalMove(f"{PLACEMENT[rank]}, so it cannot begin on {board.names[node]}")
    return army
