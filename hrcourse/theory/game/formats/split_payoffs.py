"""Joins the players' payoffs where a table keeps them in two rows, two columns or two tables."""

import re
from collections.abc import Sequence
from itertools import pairwise, product
from typing import NamedTuple

from hrcourse.common.errors import InputError, quoted
from hrcourse.theory.game.formats import layout
from hrcourse.theory.game.formats.cells import Row, is_numeric
from hrcourse.theory.game.formats.headers import Labels
from hrcourse.theory.game.formats.layout import Layout
from hrcourse.theory.game.formats.spaced import DIRECTION

PLAYER = re.compile(r"\b(player|pay-?off|utility|profit|row|col(umn)?)s?(\b|_|\d)|^[pu]\d$", re.I)
SEATS = [
    re.compile(rf"\b({side}|(player|firm|p) ?({numbers}))\b", re.IGNORECASE)
    for side, numbers in [("row", "1|I|A|one"), ("col|column", "2|II|B|two")]
]


class GameCells(NamedTuple):
    """Each cell of a game as the cells that hold it, the row player's first."""

    cells: list[list[Row]]
    rows: Labels
    cols: Labels
    note: str = ""


def unjoined(table: Layout) -> GameCells:
    rows = table.sides[-1] if table.sides else [""] * len(table.cells)
    cols = table.tops[-1] if table.tops else [""] * len(table.cells[0])
    return GameCells([[[cell] for cell in row] for row in table.cells], rows, cols)


def stacked(rows: list[Row], separator: str) -> tuple[list[Layout], GameCells] | None:
    """Two tables of the same actions, one below the other, if that is what the rows are."""
    full = [k for k, row in enumerate(rows) if len(row) > 1 and any(map(is_numeric, row))]
    gaps = [rows[below][0].row - rows[above][0].row for above, below in pairwise(full)]
    if len(full) < 4 or gaps.count(max(gaps)) > 1:
        return None
    cut = full[gaps.index(max(gaps))] + 1
    try:
        tables = [layout.find(part, separator) for part in (rows[:cut], rows[cut:])]
    except InputError:
        return None
    titles = [" ".join([*table.unused[:1], table.corner.partition("\\")[0]]) for table in tables]
    if _are_reversed(*titles):
        tables.reverse()
    first, second = map(unjoined, tables)
    players = [[name.strip() for name in table.corner.split("\\")] for table in tables]
    is_transposed = players[0] == players[1][::-1] != players[1] or (
        any(second.rows) and set(second.rows) == set(first.cols) != set(first.rows)
    )
    second = _transposed(second) if is_transposed else second
    down, across = _order(first.rows, second.rows), _order(first.cols, second.cols)
    if len(down) < 2 or len(across) < 2:
        return None
    cells = [
        [own + second.cells[i][j] for own, j in zip(row, across, strict=True)]
        for row, i in zip(first.cells, down, strict=True)
    ]
    note = (
        f"the table from {cells[0][0][0]} was read as the row player's payoffs, and the one from "
        f"{cells[0][0][1]} as the column player's, with "
        f"{'that player' if is_transposed else 'the row player'}'s actions as its rows"
    )
    return tables, first._replace(cells=cells, note=note)


def _are_reversed(*titles: str) -> bool:
    """Whether the first title names only the column player, and the second only the row player."""
    return [bool(seat.search(x)) for x in titles for seat in SEATS] == [False, True, True, False]


def _order(names: Labels, others: Labels) -> Sequence[int]:
    """Where each name is among the others, or nothing if they are not the same actions."""
    if len(names) == len(others) and (names == others or not any(others)):
        return range(len(names))
    return [others.index(name) for name in names] if sorted(names) == sorted(others) else []


def _transposed(game: GameCells) -> GameCells:
    return GameCells([*map(list, zip(*game.cells, strict=True))], game.cols, game.rows, game.note)


def joined(table: Layout) -> GameCells:
    """A table of single numbers, in pairs where its labels name each action twice."""
    game = unjoined(table)
    if listed := _from_list(table, game):
        return listed
    if across := _rows_joined(_transposed(game), table.tops, table.corner, "column"):
        return _transposed(across)
    return _rows_joined(game, table.sides, table.corner, "row") or game


def _from_list(table: Layout, game: GameCells) -> GameCells | None:
    """From a line for each outcome: both actions, and then the payoffs."""
    outcomes = list(zip(*table.sides, strict=True))
    if len(table.sides) != 2 or len(game.cols) > 2 or not all(map(all, outcomes)):
        return None
    rows, cols = (list(dict.fromkeys(labels)) for labels in table.sides)
    is_evident = rows == cols or not any(game.cols) or all(map(PLAYER.search, game.cols))
    if not is_evident or len(rows) < 2 or sorted(outcomes) != sorted(product(rows, cols)):
        return None
    cells = [[table.cells[outcomes.index((i, j))] for j in cols] for i in rows]
    return GameCells(cells, rows, cols, "each row was read as two actions and what they pay")


def _rows_joined(game: GameCells, layers: list[Labels], corner: str, line: str) -> GameCells | None:
    size, half = len(game.rows), len(game.rows) // 2
    if size < 4 or size % 2:
        return None
    neighbours = [(k, k + 1) for k in range(0, size, 2)]
    far_apart = [(k, k + half) for k in range(half)]
    ways = []
    for labels, pairs in product(layers, (neighbours, far_apart)):
        names = [labels[a] or labels[b] for a, b in pairs]
        # A merged cell leaves its name in one of two neighbours.
        blank = {""} if pairs is neighbours else set()
        repeats = all(len({labels[a], labels[b]} - blank) == 1 for a, b in pairs)
        others = {label for other in layers if other is not labels for label in other if label}
        if repeats and all(names) and len(set(names)) == half and len(others) <= 2:
            ways.append((names, pairs))
    if not ways:
        return None

    def names_actions(names: Labels) -> int:
        """1 if they look like actions, −1 if like players, and otherwise 0."""
        are_players = all(PLAYER.search(name) or name in corner for name in names)
        return (names == game.cols or all(map(DIRECTION.fullmatch, names))) - are_players

    *rest, (names, pairs) = sorted(ways, key=lambda way: names_actions(way[0]))
    if rest and names_actions(rest[-1][0]) == names_actions(names):
        raise InputError(
            f"the {line}s are ambiguous: either {quoted(names)} or {quoted(rest[-1][0])} could be "
            "the players. Call them Player 1 and Player 2, or write each cell as a pair, (3, 1)"
        )
    if not rest and names_actions(names) < 0 and half == 2:  # only the players are named
        names, pairs = [""] * half, far_apart if pairs is neighbours else neighbours
    for labels in layers:
        if _are_reversed(*(labels[k] for k in pairs[0])):
            pairs = [(b, a) for a, b in pairs]
    cells = [[x + y for x, y in zip(game.cells[a], game.cells[b], strict=True)] for a, b in pairs]
    own, other = cells[0][0]
    note = (
        f"each action has a {line} for each player: {own} was read as the row player's payoff, "
        f"and {other} as the column player's"
    )
    return GameCells(cells, names, game.cols, note)
