"""What a class's charts count."""

from collections.abc import Iterator

from hrcourse.games.military_chess.rules.pieces import BOMB, BY_NAME, MARSHAL, NAMES
from hrcourse.games.military_chess.rules.state import READY, SETTING_UP, View
from hrcourse.games.military_chess.ui.text import strength
from hrcourse.play.protocol import Json


def tally(view: View, move: Json) -> Iterator[tuple[str, str]]:
    public, on = view.public, view.public.board
    if public.status == SETTING_UP:
        ranks = [NAMES[rank] for rank in view.army] if move == READY else move["setup"]
        node = on.homes[0][ranks.index(NAMES[MARSHAL])]
        yield "Marshal's row", on.names[node][1]
    elif move[4:] in view.theirs:
        rank = BY_NAME[view.mine[move[:3]]]
        yield "Attackers (B: bomb)", "B" if rank == BOMB else str(strength(rank))
