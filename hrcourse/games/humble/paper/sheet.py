"""Reading a typed-up record sheet into rounds and rows of totals."""

import re
from fractions import Fraction
from typing import NamedTuple

from hrcourse.common import tabular
from hrcourse.common.errors import InputError, quoted
from hrcourse.common.exact import fraction
from hrcourse.common.tabular import Cell, Grid
from hrcourse.common.tabular.workbook import UNSAVED

AMOUNTS = ("points", "capital", "rewards", "gain", "payout")
SYNONYMS = {
    "round": ["rounds", "round no", "round number", "no", "nr", "n", "#"],
    "i": ["a i", "a tokens", "a shown", "a shows", "a move"],
    "j": ["b j", "b tokens", "b shown", "b shows", "b move"],
    "a": [],
    "b": [],
    "winner": ["won by"],
    "by_one": ["byone", "by 1", "by 1 token", "by one token"],
    "lucky": ["lucky round", "lucky chance"],
} | {
    f"{amount}_{seat}": [f"{amount}{seat}", f"{amount.removesuffix('s')} {seat}"]
    for amount in AMOUNTS
    for seat in "ab"
}
MAX_SHOWN = 5
FILLER = {"player", "of", "s", "total", "running", "net", "yen", "winning", "additional", "addl"}
TOTAL = re.compile(r"(sub)?-?totals?|sums?|final|payouts?|capitals?|overall", re.IGNORECASE)


def _words(heading: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+|#", heading.lower())) - FILLER


COLUMNS = {_words(heading): name for name, more in SYNONYMS.items() for heading in [name, *more]}


class Line(NamedTuple):
    """A row by its columns' names. A row of totals has a `label`, and follows its `number`."""

    number: int
    cells: dict[str, Cell]
    row: int
    label: str = ""


class TypedForm(NamedTuple):
    rounds: list[Line]
    totals: list[Line]
    notes: list[str]


def whole(cell: Cell) -> int | None:
    """The whole number in a cell, however a spreadsheet dressed it: 3, 3.0, 3,00 or ¥3."""
    text = re.sub(r"(?i)yen|[¥\s]", "", cell.plain)
    text = re.sub(r"^\((.*)\)$", r"-\1", re.sub(r"(?<=\d)[,.'](?=\d{3}\b)", "", text))
    try:
        number: Fraction = fraction(text.replace(",", "."))
    except InputError:
        return None
    return int(number) if number.denominator == 1 and abs(number) < 10**9 else None


def _names(row: list[Cell]) -> dict[int, str]:
    """The columns that a row would name as a header. A and B stand in for i and j."""
    known = {cell.col: COLUMNS[words] for cell in row if (words := _words(cell.text)) in COLUMNS}
    for seat, letter in [("a", "i"), ("b", "j")]:
        stands_in = letter not in known.values()
        known = {
            col: letter if name == seat else name
            for col, name in known.items()
            if name != seat or stands_in
        }
    return known if {"i", "j"} <= set(known.values()) else {}


def _merit(grid: Grid) -> tuple[int]:
    return (max((len(_names(row)) for row in grid.rows[:100]), default=0),)


def read(content: bytes | str) -> TypedForm:
    grid = tabular.grid_of(content, _merit)
    start = next((k for k, row in enumerate(grid.rows) if _names(row)), None)
    if start is None:
        raise InputError("no row names the columns; they should be round, i, j, or round, A, B")
    header, names = grid.rows[start], _names(grid.rows[start])
    for cell in header:
        if cell.col in names and list(names.values()).count(names[cell.col]) > 1:
            raise InputError(f"two columns mean the same as {cell}; rename or remove one")
    unknown = ", ".join(quoted(cell.text) for cell in header if cell.col not in names)
    notes = [f"The sheet {grid.sheet!r} was read."] * bool(grid.sheet)
    notes += [f"These columns were not checked: {unknown}."] * bool(unknown)

    rounds: list[Line] = []
    totals: list[Line] = []
    skipped: list[str] = []
    for row in grid.rows[start + 1 :]:
        cells = {names[cell.col]: cell for cell in row if cell.col in names}
        for name, cell in list(cells.items()):
            if cell.trouble == UNSAVED and name not in ("i", "j"):
                skipped.append(
                    f"the formula in {cells.pop(name).address}, which has no saved value"
                )
        latest = rounds[-1].number if rounds else 0
        has_moves = "i" in cells or "j" in cells
        if _is_total(row[0], cells):
            totals.append(Line(latest, cells, row[0].row, row[0].text))
        elif _names(row):
            continue
        elif not cells or _is_remark(row, numbered="round" in names.values()):
            skipped.append(f"row {row[0].row + 1} ({quoted(row[0].text)})")
        elif has_moves:
            rounds.append(Line(_number(cells, latest), cells, row[0].row))
        elif "round" not in cells:
            totals.append(Line(latest, cells, row[0].row, "total"))
        elif len(cells) > 1:
            skipped.append(f"row {row[0].row + 1}, which has no moves")
    if not rounds:
        raise InputError("the sheet has its columns, but no rounds")
    more = f"; and {len(skipped) - MAX_SHOWN} more" * (len(skipped) > MAX_SHOWN)
    notes += [f"This was left out: {'; '.join(skipped[:MAX_SHOWN])}{more}."] * bool(skipped)
    return TypedForm(sorted(rounds, key=lambda line: line.number), totals, notes)


def _is_total(first: Cell, cells: dict[str, Cell]) -> bool:
    is_label = first in (cells.get("round"), cells.get("i")) or "round" not in cells
    return is_label and any(map(TOTAL.fullmatch, re.findall(r"[\w-]+", first.text)))


def _is_remark(row: list[Cell], numbered: bool) -> bool:
    has_no_number = all(whole(cell) is None and not cell.trouble for cell in row)
    return has_no_number and (numbered or len(row) == 1 or any(" " in cell.text for cell in row))


def _number(cells: dict[str, Cell], latest: int) -> int:
    if "round" not in cells:
        return latest + 1
    cell = cells["round"]
    number = whole(cell._replace(text=re.sub(r"(?i)^(round|r|#)", "", cell.text)))
    if number is None or number < 1:
        raise InputError(f"{cell} is not a round's number, which counts from 1")
    return number
