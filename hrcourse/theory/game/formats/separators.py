"""Chooses the sheet of a workbook, or the separator of a text, that gives the plainest game."""

import re
from collections.abc import Iterator

from hrcourse.common import tabular
from hrcourse.common.errors import InputError
from hrcourse.common.tabular import Grid, text
from hrcourse.theory.game.formats import (
    notation,
    payoffs,
    spaced,
    table,
)
from hrcourse.theory.game.formats.cells import is_single, meanings
from hrcourse.theory.game.formats.payoffs import DECIMAL, Ambiguous
from hrcourse.theory.game.formats.reading import Reading

SURE_SEPARATORS = ("\t", "|")  # separators that are never part of a name or a number
SAMPLE = 60  # rows and columns enough to judge a separator by
MAX_LINES = 600  # room for the largest game with each number on a line of its own


def from_workbook(content: bytes, comma: str | None) -> Reading:
    """The first sheet with a row of payoffs, which a cover sheet with a year on it is not."""
    grid = tabular.grid_of(content, lambda sheet: _score(sheet)[:1])
    if grid.sheet and not _score(grid)[0]:  # a game with one column has no such row
        grid = tabular.grid_of(content, lambda sheet: _score(sheet)[2:])
    return table.read(grid, comma)


def from_text(content: str, comma: str | None) -> Reading:
    """Of the ways to divide the text that find most rows of payoffs, the plainest is taken."""
    lines = text.lines_of(content)
    if saved := table.as_saved(lines):
        return saved
    if sum(1 for line in lines if re.search(r"\d", line)) > MAX_LINES:  # before any slower work
        raise InputError(f"a game's table may have at most {MAX_LINES:,} lines with numbers")
    lines = spaced.rows_restored(text.lines_of(notation.plain("\n".join(lines))))
    grids = [*text.separated(lines), *spaced.grids(lines)]
    if not grids[-1].rows:
        raise InputError("the table is empty")
    scores = list(map(_score, grids))
    likeliest = grids[scores.index(max(scores))]
    rivals = [g for g, score in zip(grids, scores, strict=True) if score[0] == max(scores)[0]]
    ways = [(grid.separator, found) for grid in rivals for found in _if_readable(grid, comma)]
    if (
        likeliest.separator in SURE_SEPARATORS
    ):  # only a header that fits exactly can excuse an empty cell
        own = [way for way in ways if way[0] == likeliest.separator]
        ways = own or [way for way in ways if not any(_doubts(way[1]))]
    if ways:
        return _plainest(ways, comma)
    ruled = [
        g for g in grids if g.separator in SURE_SEPARATORS and sum(len(r) > 2 for r in g.rows) > 1
    ]
    return table.read(ruled[0] if ruled else likeliest, comma)


def _if_readable(grid: Grid, comma: str | None) -> Iterator[Reading]:
    """Its reading, unless that fails or is a nameless line, as a wrong division often gives."""
    try:
        reading = table.read(grid, comma)
    except InputError:
        return
    is_line, is_nameless, _ = _doubts(reading)
    if not (is_line and is_nameless):
        yield reading


def _doubts(reading: Reading) -> tuple[bool, bool, int]:
    """Whether it is a single line, whether its columns lack names, and how many notes it has."""
    m, n = len(reading.rows), len(reading.cols)
    return min(m, n) == 1, reading.cols == list(range(n)), len(reading.notes)


def _plainest(ways: list[tuple[str, Reading]], comma: str | None) -> Reading:
    least = min(_doubts(reading) for _, reading in ways)
    best = {separator: found for separator, found in ways[::-1] if _doubts(found) == least}
    commas, semicolons = best.get(","), best.get(";")
    if commas and semicolons and commas.rows == semicolons.rows and commas.A != semicolons.A:
        if comma is None:
            raise Ambiguous(
                "the table is ambiguous: its commas could part pairs such as 3;1, or mark "
                f"decimals. Write (3, 1) or 1.5{payoffs.OR_SET_COMMA}"
            )
        return semicolons if comma == DECIMAL else commas
    # Spaces come first, because "3,100 200,5" has no cell "100 200".
    return next(best[s] for s in [text.SPACES, *(s for s, _ in ways)] if s in best)


def _score(grid: Grid) -> tuple[int, ...]:
    """Most rows with several payoffs, of one kind, and otherwise most digits in payoffs."""
    rows = [
        [cell for cell in row[:SAMPLE] if cell.trouble or any(meanings(cell))]
        for row in grid.rows[:SAMPLE]
    ]
    wide = [row[-2:] for row in rows if len(row) > 1]
    are_mixed = any(
        any(map(is_single, row)) and not all(meanings(c).single for c in row) for row in wide
    )
    digits = sum(sign.isdigit() for row in rows for cell in row for sign in cell.text)
    return len(wide), not are_mixed, digits
