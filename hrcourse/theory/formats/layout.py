"""Finding a game in a grid: its payoffs, the names beside and above them, and titles to skip."""

import re
from collections.abc import Sequence

from hrcourse.errors import InputError
from hrcourse.tabular import Cell, Grid
from hrcourse.tabular.text import SPACES
from hrcourse.theory.formats import cells
from hrcourse.theory.formats.cells import is_lone, is_numeric, is_pair
from hrcourse.theory.formats.reading import MAX_ACTIONS, PLAYERS, Reading, check_size, names

Row = list[Cell]
CORNER = re.compile(r"(.*?) \\ (.*)|(.*?) ?[\\/] ?(.*)")
SUM = re.compile(r"(grand )?totals?|sum|average|mean|(row |col(umn)? )?m(in|ax)(imum)?", re.I)
SAMPLE = 60  # rows and columns enough to judge a separator by


def merit(grid: Grid) -> tuple[int, ...]:
    """How well a grid reads as a game: most digits accounted for, in cells of one kind."""
    rows = [list(filter(cells.is_well_formed, row[:SAMPLE])) for row in grid.rows[:SAMPLE]]
    wide = [cell for row in rows if len(row) > 1 for cell in row]
    last = rows[-1] if rows else []
    mixed = any(map(is_pair, last)) and any(map(is_lone, last[-2:]))
    anywhere = _digits([cell for row in rows for cell in row])
    return _digits(wide), bool(wide) and not mixed, anywhere


def _digits(found: Sequence[Cell]) -> int:
    return sum(map(str.isdigit, "".join(cell.text for cell in found)))


def parse(grid: Grid, comma: str | None) -> Reading:
    header, body = _header_and_body(grid.rows)
    if len(body) > MAX_ACTIONS or len(body[0]) > 2 * MAX_ACTIONS:  # before any slower work
        check_size(len(body), sum(map(is_numeric, body[0])))
    used = sorted({cell.col for row in body for cell in row})
    leading = _name_columns(header, body, used)
    columns = used[leading:]
    if leading and len(header) > len(columns) and header[0].col == columns[0]:
        columns = [cell.col for cell in header]  # a column has a name, and nothing under it
    check_size(len(body), len(columns))

    table = [[_at(row, col) for col in columns] for row in body]
    flat = [cell for row in table for cell in row]
    for cell in flat:
        if not cell.text:
            raise InputError(f"cell {cell.address} is empty, but every cell needs {cells.FORMS}")
        if not is_numeric(cell):
            raise InputError(f"{cell} is not {cells.FORMS}")
    comma, note = (comma, "") if comma else cells.meaning_of_commas(flat, grid.separator)
    payoffs = {cell: cells.payoffs(cell, comma) for cell in flat}
    _require_one_kind({cell: len(numbers) for cell, numbers in payoffs.items()})

    row_names = [_at(row, used[leading - 1]).text if leading else "" for row in body]
    col_names, corner = _column_names(header, columns, grid.separator == SPACES and leading > 0)
    sums = [name for name in (row_names[-1], col_names[-1]) if SUM.fullmatch(name)]
    notes = [
        grid.sheet and f"the sheet {grid.sheet!r} was read",
        note,
        *(f"{name!r} was read as an action; delete it if it is a sum" for name in sums),
    ]
    pairs = [[(*payoffs[cell], -payoffs[cell][0]) for cell in row] for row in table]
    return Reading(
        [[pair[0] for pair in row] for row in pairs],
        [[pair[1] for pair in row] for row in pairs],
        names(row_names),
        names(col_names),
        _players(corner),
        list(filter(None, notes)),
    )


def _at(row: Row, col: int) -> Cell:
    return next((cell for cell in row if cell.col == col), Cell("", row[0].row, col))


def _header_and_body(rows: list[Row]) -> tuple[Row, list[Row]]:
    """The rows of payoffs and the row above them, without titles before or remarks after."""
    counts = [sum(map(is_numeric, row)) for row in rows]
    if not any(counts):
        raise InputError(f"no payoffs were found; each cell should be {cells.FORMS}")
    start = next(k for k, count in enumerate(counts) if count >= min(2, max(counts)))
    # A first row with a slip in it is still a row of the table, and must not pass for a title.
    while start and counts[start - 1] and not _is_above_names(rows, start - 1):
        start -= 1
    if start > 1 and _is_mistyped(rows[start - 2], rows[start - 1], rows[start]):
        start -= 1
    end = len(rows)
    while not counts[end - 1] and _is_remark(rows[end - 1], rows[end - 2]):
        end -= 1
    above, first = rows[start - 1] if start else [], rows[start]
    is_named = len(above) > 1 and above[-1].col == first[-1].col and len(above) >= len(first) - 1
    is_title_as_wide = is_named and len(above) > len(first)
    if (not is_named or is_title_as_wide) and _is_numbered_header(first, rows[start + 1 : end]):
        return first, rows[start + 1 : end]
    return above, rows[start:end]


def _is_above_names(rows: list[Row], k: int) -> bool:
    """Whether a row with one number in it is a title such as "Quiz, 2024", or holds names."""
    row, below = rows[k], rows[k + 1]
    is_title = not is_numeric(row[0]) and is_numeric(below[0]) and len(row) != len(below)
    has_no_corner = row[0].col > below[0].col and not is_numeric(below[0])
    is_header = has_no_corner or _is_corner(row[0])
    return is_title or is_header or _is_numbered_header(below, rows[k + 2 :])


def _is_mistyped(above: Row, row: Row, below: Row) -> bool:
    """Whether a row without a number stands between the names and the rest of the table."""
    columns = [cell.col for cell in below]
    return [c.col for c in above] == columns[1:] and len(above) > 1 and row[0].col == columns[0]


def _is_remark(row: Row, above: Row) -> bool:
    text = " ".join(cell.text for cell in row)
    is_prose = len(row) < len(above) and len(text.split()) > 2
    return is_prose or text.startswith("#") or (row[0].row > above[0].row + 1 and len(row) == 1)


def _is_corner(cell: Cell) -> bool:
    return not is_numeric(cell) and bool(CORNER.fullmatch(cell.text)) and cell.text[0] != "#"


def _is_numbered_header(row: Row, body: list[Row]) -> bool:
    """Whether a first row of numbers names the columns, as in ",0,1"."""
    if not body:
        return False
    below = body[0]
    # A slash is common in an action's name too, so it counts only above rows named by numbers.
    if _is_corner(row[0]) and (
        "\\" in row[0].text or (row[0].text.lower() != "n/a" and is_numeric(below[0]))
    ):
        return True
    has_pairs = any(map(is_pair, below)) or (
        all(map(cells.is_doubtful, below[1:])) and all(c.plain.isdecimal() for c in row[1:])
    )
    if len(row) == len(below):
        is_named = not is_numeric(row[0]) and all(map(is_lone, row[1:])) and len(row) > 2
        return is_named and has_pairs
    if len(row) != len(below) - 1:
        return False
    repeats_the_side = [cell.text for cell in row] == [other[0].text for other in body]
    has_empty_corner = row[0].col == below[1].col and (len(row) > 1 or len(body) > 1)
    return has_empty_corner or repeats_the_side or (has_pairs and all(map(is_lone, row)))


def _name_columns(header: Row, body: list[Row], used: list[int]) -> int:
    """How many of the columns in use come before the payoffs."""
    count = 0
    while not any(is_numeric(_at(row, used[count])) for row in body):
        count += 1
    rest = used[count + 1 :]
    if not rest:
        return count
    first = [_at(row, used[count]) for row in body]
    if all(map(is_lone, first)) and all(is_pair(_at(row, rest[0])) for row in body):
        return count + 1
    if count or not header:
        return count
    # Rows may be named by numbers, if the header has no name for their column.
    if _is_corner(header[0]) and len(header) == len(used):
        return 1
    if len(header) == len(rest) and (len(header) > 1 or header[0].col == rest[0]):
        return 1
    if len(header) != len(used):
        return 0
    is_mostly_text = 2 * sum(map(is_numeric, first)) < len(first)
    has_commas = all(cells.is_doubtful(_at(row, col)) for row in body for col in rest)
    return int(is_mostly_text or (has_commas and len(rest) > 1 and all(map(is_lone, first))))


def _column_names(header: Row, columns: list[int], spaced: bool) -> tuple[list[str], str]:
    """A name or "" for each column, and what stands in the corner."""
    texts, n = [cell.text for cell in header], len(columns)
    if spaced and len(texts) == 1 and len(texts[0].split()) == n:
        return texts[0].split(), ""
    aligned = [_at(header, col).text for col in columns] if header else []
    corner = [cell.text for cell in header if cell.col < columns[0]]
    if aligned and all(aligned) and header[-1].col == columns[-1]:
        return aligned, corner[-1] if corner else ""
    if len(texts) == n > 1:
        return texts, ""
    if spaced and len(texts) == n + 3 and texts[1] == "\\":
        return texts[3:], " ".join(texts[:3])
    is_indented = len(texts) > 1 and not corner and header[0].col > 0
    if is_indented or (not spaced and n >= 4 and n in (2 * len(texts), 2 * len(texts) - 2)):
        raise InputError(
            f"row {header[0].row + 1} names {len(texts) - len(corner)} columns, but there are {n} "
            "of payoffs; if a cell is a pair, put it in brackets, as (3, 1)"
        )
    return [""] * n, ""


def _players(corner: str) -> Sequence[str]:
    found = CORNER.fullmatch(corner)
    named = [name for name in found.groups() if name] if found else []
    return list(map(str, names(named))) if len(named) == 2 else PLAYERS


def _require_one_kind(counts: dict[Cell, int]) -> None:
    pairs, lone = ([cell for cell, count in counts.items() if count == k] for k in (2, 1))
    if pairs and lone:
        raise InputError(
            f"{lone[0]} is one number, but {pairs[0]} is a pair; "
            "give every cell a pair, or every cell one number for a zero-sum game"
        )
