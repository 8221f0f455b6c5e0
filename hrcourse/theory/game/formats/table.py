"""Makes a game of a grid. Whatever is left out, or could have been read otherwise, gets a note."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from statistics import mean

from hrcourse.common.errors import InputError, quoted
from hrcourse.common.tabular import Grid, text
from hrcourse.theory.game.formats import headers, layout, payoffs, split_payoffs
from hrcourse.theory.game.formats.cells import Row
from hrcourse.theory.game.formats.payoffs import Payoffs
from hrcourse.theory.game.formats.reading import PLAYERS, Reading, check_size, names
from hrcourse.theory.game.formats.split_payoffs import GameCells

SUM = re.compile(
    r"(grand |row |col(umn)? )?(totals?|sum|average|mean|m(in|ax)(imum|ima)?)\.?", re.IGNORECASE
)
SUMS: list[tuple[Callable[[list[Fraction]], Fraction | int], Fraction | int]] = [
    (sum, 0),
    (min, 0),
    (max, 0),
    (mean, Fraction(1, 100)),  # which is often rounded
]
SAVED_PAIR = re.compile(r"\(-?[\d/]+, -?[\d/]+\)")
MAX_SHOWN = 5


def as_saved(lines: list[str]) -> Reading | None:
    """A game in the form that to_csv() writes. Nothing is in doubt there, whatever its names."""
    if " \\ " not in lines[0] or ',"(' not in lines[-1]:
        return None
    header, *body = next(grid for grid in text.separated(lines) if grid.separator == ",").rows
    cells = [cell for row in body for cell in row[1:]]
    is_whole = all([cell.col for cell in row] == [*range(len(header))] for row in [header, *body])
    if not cells or not is_whole or not all(SAVED_PAIR.fullmatch(cell.text) for cell in cells):
        return None
    rows, cols = [row[0].text for row in body], [cell.text for cell in header[1:]]
    check_size(len(rows), len(cols))
    game = GameCells([[[cell] for cell in row[1:]] for row in body], rows, cols)
    return _reading(game, payoffs.read(cells, None, ",")[0], header[0].text, [])


def read(grid: Grid, comma: str | None) -> Reading:
    stacked = split_payoffs.stacked(grid.rows, grid.separator)
    tables = stacked[0] if stacked else [layout.find(grid.rows, grid.separator)]
    cells = [cell for table in tables for row in _with_corner_filled(table) for cell in row]
    numbers, notes = payoffs.read(cells, comma, grid.separator)
    if len(numbers[cells[0]]) == 1:
        game = stacked[1] if stacked else split_payoffs.joined(tables[0])
    else:
        game = _of_pairs(grid, tables, stacked is not None)
    game = _without_sums(game, numbers)
    check_size(len(game.rows), len(game.cols))

    is_zero_sum = len(game.cells[0][0]) * len(numbers[cells[0]]) == 1
    labels = [label for table in tables for layer in table.sides + table.tops for label in layer]
    unused = [words for table in tables for words in table.unused]
    notes = [
        grid.sheet and f"the sheet {grid.sheet!r} was read",
        *(note for table in tables for note in table.notes),
        *notes,
        game.note,
        *_notes_on_names(game.rows),
        *_notes_on_names(game.cols),
        _note_on_shape(game, is_zero_sum),
        _left_out(unused + [label for label in labels if label not in game.rows + game.cols]),
    ]
    return _reading(game, numbers, tables[0].corner, list(dict.fromkeys(filter(None, notes))))


def _reading(game: GameCells, numbers: Payoffs, corner: str, notes: list[str]) -> Reading:
    found = _values(game.cells, numbers)
    return Reading(
        [[cell[0] for cell in row] for row in found],
        [[cell[1] if cell[1:] else -cell[0] for cell in row] for row in found],
        names(game.rows),
        names(game.cols),
        _players(corner),
        notes,
    )


def _values(lines: Iterable[Sequence[Row]], numbers: Payoffs) -> list[list[list[Fraction]]]:
    return [[[x for cell in both for x in numbers[cell]] for both in line] for line in lines]


def _of_pairs(grid: Grid, tables: list[layout.Layout], is_stacked: bool) -> GameCells:
    game = split_payoffs.unjoined(tables[0])
    if is_stacked and (any(game.rows) or tables[1].tops):
        raise InputError(
            f"a second game starts at {tables[1].cells[0][0]}; give one game at a time"
        )
    if is_stacked:  # only an empty line among rows without names
        return split_payoffs.unjoined(layout.find(grid.rows, grid.separator))
    if any(game.cols) and not all(game.cols):
        raise InputError(
            f"the header names {len(game.cols) // 2} columns, but there are {len(game.cols)} "
            "of pairs"
        )
    return game


def _with_corner_filled(table: layout.Layout) -> list[Row]:
    """The cells, but for an empty one where a row of sums meets a column of them."""
    game, (*rows, last) = split_payoffs.unjoined(table), table.cells
    is_spare = SUM.fullmatch(game.rows[-1]) and SUM.fullmatch(game.cols[-1]) and not last[-1].text
    return [*rows, last[:-1] if is_spare and rows and last[:-1] else last]


def _without_sums(game: GameCells, numbers: Payoffs) -> GameCells:
    """A last row or column is no action if it is called a total or the like, and is one."""

    def ends_in_sums(lines: Sequence[Sequence[Row]], name: str) -> bool:
        full = [line for line in lines if line[-1][-1] in numbers]
        series = [one for line in _values(full, numbers) for one in zip(*line, strict=True)]
        fits = (
            all(abs(sum_up(rest) - last) <= slack for *rest, last in series)
            for sum_up, slack in SUMS
        )
        return len(lines[0]) > 2 and bool(SUM.fullmatch(name)) and any(fits)

    m = len(game.rows) - ends_in_sums(list(zip(*game.cells, strict=True)), game.rows[-1])
    n = len(game.cols) - ends_in_sums(game.cells[:m], game.cols[-1])
    cells = [row[:n] for row in game.cells[:m]]
    if cells[-1][-1][-1] not in numbers:
        raise InputError(payoffs.fault(cells[-1][-1][-1]))
    return game._replace(cells=cells, rows=game.rows[:m], cols=game.cols[:n])


def _notes_on_names(labels: list[str]) -> Iterator[str]:
    yield from (f"{x!r} names more than one action" for x in labels if x and labels.count(x) > 1)
    if SUM.fullmatch(labels[-1]):
        yield f"{labels[-1]!r} was read as an action; delete it if it is a sum"


def _note_on_shape(game: GameCells, is_zero_sum: bool) -> str:
    """A note if the table's shape suggests that its cells were divided in the wrong places."""
    m, n = len(game.rows), len(game.cols)
    could_be_pairs = (
        any(len(x) >= 4 and len(x) % 2 == 0 and not all(x) for x in (game.rows, game.cols))
        or (m >= 4 and game.cols == ["", ""])
        or all(map(split_payoffs.PLAYER.search, game.cols))
    )
    if is_zero_sum and could_be_pairs:
        return (
            f"the table was read as a {m}×{n} zero-sum game, with one number in each cell; "
            "if they are pairs, write each as (3, 1)"
        )
    if min(m, n) == 1:
        return f"the table was read as a {m}×{n} game, in which a player has only one action"
    return ""


def _left_out(texts: Sequence[str]) -> str:
    shown = [quoted(text) for text in dict.fromkeys(texts) if text]
    more = f" and {len(shown) - MAX_SHOWN} more" * (len(shown) > MAX_SHOWN)
    return f"this was left out: {', '.join(shown[:MAX_SHOWN])}{more}" * bool(shown)


def _players(corner: str) -> Sequence[str]:
    found = headers.PLAYERS.fullmatch(corner)
    named = [name for name in found.groups() if name] if found else []
    return list(map(str, names(named))) if len(named) == 2 else PLAYERS
