"""Finding a table in a grid: its rows and columns of payoffs, their labels, and what is left."""

import re
from collections import Counter
from typing import NamedTuple

from hrcourse.common.errors import InputError, quoted
from hrcourse.common.tabular.text import SPACES
from hrcourse.theory.game.formats import headers
from hrcourse.theory.game.formats.cells import (
    FORMS,
    Row,
    at,
    has_words,
    is_missing,
    is_numeric,
    text_of,
)
from hrcourse.theory.game.formats.headers import NOTES, Body, Labels
from hrcourse.theory.game.formats.reading import MAX_ACTIONS, MAX_CELLS, check_size
from hrcourse.theory.game.formats.spaced import CAPTION, PLAYER_NAME, words_in

PLAYER_FIRST = re.compile(rf"(?P<player>{PLAYER_NAME.pattern}) (?P<action>.+)", re.IGNORECASE)
WORD = re.compile(r"[^\W\d_]{2}")
LOOSE_MINUS = re.compile(r"(^| )-$|^- ?\d")
NO_PAYOFFS = f"no payoffs were found; each cell should be {FORMS}, with no words"


class Layout(NamedTuple):
    """`sides` and `tops` hold the labels beside and above the cells, the nearest last."""

    cells: list[Row]
    sides: list[Labels]
    tops: list[Labels]
    corner: str
    unused: list[str]
    notes: list[str]


def find(given: list[Row], separator: str) -> Layout:
    rows, unused = _without_players(given)
    start, end = _extent(rows, separator)
    is_numbered = _is_numbered_header(rows, start, end)
    start += is_numbered
    above = rows[start - 1] if start else []
    lines = _without_interruptions(rows[start:end], above)
    labels, columns = _columns(lines, above)
    used = {at(row, col) for row in lines for col in labels + columns}
    body = Body(lines, columns, [[at(row, col).text for row in lines] for col in labels], separator)

    header = headers.read(above, body, is_numbered)
    if header.names_rows:
        body = body.with_first_column_as_names()
    cells = [[at(row, col) for col in body.columns] for row in lines]
    if separator == SPACES:
        _require_clear_rows(lines, cells)
    tops = [header.names] if header.names else []
    upper = headers.fitted(rows[start - 2], body) if tops and start > 1 else None
    if upper and len(set(upper.names)) < len(upper.names) == len(header.names):
        tops.insert(0, upper.names)

    used |= {cell for row in rows[start - len(tops) : start] for cell in row}
    unused += [text_of([cell for cell in row if cell not in used]) for row in rows]
    if separator == SPACES and not headers.is_corner(header.corner):
        unused.append(header.corner)  # it may be the first word of a name
    return Layout(cells, body.sides, tops, header.corner, list(filter(None, unused)), header.notes)


def _without_players(rows: list[Row]) -> tuple[list[Row], list[str]]:
    """The rows without a player's name that stands among them or pushes one aside; those names."""
    named = [row for row in rows if any(map(is_numeric, row)) and not is_numeric(row[0])]
    if len(named) < 2 or len({row[0].text for row in named}) < len(named):
        return rows, []
    first, *others = named
    kept = [row for row in rows if len(row) > 1 or not PLAYER_NAME.fullmatch(row[0].text)]
    players = [row[0].text for row in rows if len(row) == 1 and PLAYER_NAME.fullmatch(row[0].text)]
    beside = [(row, found) for row in named if (found := PLAYER_FIRST.fullmatch(row[0].text))]
    if players and len(beside) == 1:
        ((line, found),) = beside
        renamed = [line[0]._replace(text=found["action"]), *line[1:]]
        return [renamed if row is line else row for row in kept], [*players, found["player"]]
    # A cell that spans the rows on a web page is pasted into the first of them only.
    columns = [cell.col for cell in first]
    if not is_numeric(first[1]) and all([c.col for c in row] == columns[:-1] for row in others):
        moved = [cell._replace(col=cell.col - 1) for cell in first[1:]]
        return [moved if row is first else row for row in kept], [*players, first[0].text]
    return kept, players


def _extent(rows: list[Row], separator: str) -> tuple[int, int]:
    """Where the rows of numbers start and end. A row with a slip in it is still one of them."""
    counts = [sum(map(is_numeric, row)) for row in rows]
    if not any(counts):
        raise InputError(NO_PAYOFFS)
    for k, row in enumerate(rows):  # a title may have numbers in it
        is_alone = not any(counts[max(k - 1, 0) : k] + counts[k + 1 : k + 2])
        is_on_top = k + 2 < len(rows) and _is_open_header(rows[k + 1], rows[k + 2])
        is_title = CAPTION.match(row[0].text) or is_on_top
        if counts[k] and is_alone and is_title and sum(counts) > counts[k]:
            counts[k] = 0
    usual = Counter(count for count in counts if count >= min(2, max(counts)))
    width = max(usual, key=lambda count: (usual[count], count))
    full = [k for k, count in enumerate(counts) if count >= width]
    start, end = full[0], full[-1] + 1
    while end < len(rows) and _is_mistyped(rows[end], rows[end - 1], separator):
        end += 1
    while start and not _is_numbered_header(rows, start, end):
        row, below = rows[start - 1], rows[start]
        is_under_header = start > 1 and _is_open_header(rows[start - 2], below)
        above = rows[start - 2] if start > 1 else []
        if not (
            _is_numbered_header(rows, start - 1, end)
            or (is_under_header and row[0].col == below[0].col)
            or (any(map(is_numeric, row)) and _is_mistyped(row, below, separator))
            or _is_mistyped_first(above, row, below, separator)
        ):
            break
        start -= 1
    if end - start > 2 * MAX_ACTIONS + 1 or (end - start) * width > 4 * MAX_CELLS:
        check_size(end - start, width)  # before any slower work
    return start, end


def _is_numbered_header(rows: list[Row], k: int, end: int) -> bool:
    """Whether a row of numbers is the header, and not a row without a name under one."""
    is_second = k and k + 1 < end and _is_open_header(rows[k - 1], rows[k + 1])
    return not is_second and headers.is_numbered(rows[k], rows[k + 1 : end])


def _is_open_header(row: Row, below: Row) -> bool:
    """Whether it has an empty corner, and a name of its own over every other cell."""
    is_distinct = len({cell.text for cell in row}) == len(row) > 1
    return is_distinct and [cell.col for cell in row] == [cell.col for cell in below[1:]]


def _pieces(row: Row, separator: str) -> Row:
    """Its cells, or its words where spaces part the cells."""
    if separator != SPACES and len(row) > 1:
        return row
    return [cell._replace(text=word) for cell in row for word in words_in(cell.text)]


def _is_mistyped_first(above: Row, row: Row, below: Row, separator: str) -> bool:
    """Whether a row without numbers holds slips such as 2x or n/a, and not the columns' names."""
    width = sum(map(is_numeric, below))
    pieces, names = _pieces(row, separator), [cell.text for cell in _pieces(above, separator)]
    ends = pieces[-width:] if width else []
    if all(is_missing(cell) or re.search(r"\d,|,\d", cell.text) for cell in pieces[-2:]):
        return len(pieces) >= len(below) and not any(map(has_words, ends))
    is_header = len(names) - width in (0, 1) and not headers.is_sentence(names)
    if not is_header or CAPTION.match(text_of(above)) or headers.is_corner(row[0].text):
        return False
    are_slips = not any(has_words(cell) or cell.text[0].isupper() for cell in ends)
    return len(pieces) > width > 1 and row[0].col == below[0].col and are_slips


def _is_mistyped(row: Row, neighbour: Row, separator: str) -> bool:
    """Whether a row that lacks some payoffs was meant to have them, and is no title or remark."""
    if is_numeric(row[0]):
        return True
    is_caption = CAPTION.match(row[0].text) and not CAPTION.match(neighbour[0].text)
    if is_caption and len(row) != len(neighbour):
        return False
    if row[0].col > neighbour[0].col and any(map(has_words, row)):
        return False
    has_names = not is_numeric(neighbour[0])
    if any(map(is_numeric, row)):
        return has_names or len(row) == len(neighbour) or not has_words(row[0])
    if row[0].text.startswith("#") or (has_words(row[0]) and not has_names):
        return False
    pieces = _pieces(row, separator)
    if pieces[1:] and not any(WORD.search(c.text) and not is_missing(c) for c in pieces[1:][-2:]):
        return True  # as in "D 2x 3x"
    if abs(row[0].row - neighbour[0].row) > 1 and len(row) == 1:
        return False
    shape = pieces if separator == SPACES else row
    is_short = len(text_of(row).split()) <= max(2, len(row))
    return is_short or len(shape) in (len(neighbour), len(_pieces(neighbour, separator)))


def _without_interruptions(body: list[Row], header: Row) -> list[Row]:
    """The rows, apart from comments and a header that is repeated on a new page."""
    kept = [row for row in body if any(map(is_numeric, row)) or not row[0].text.startswith("#")]
    rest = [row for row in kept if text_of(row) != text_of(header) or row[0].col != header[0].col]
    if rest and len({row[0].text for row in rest}) == len(rest):
        kept = rest
    for row in kept[1:-1]:
        if not any(map(is_numeric, row)) and (len(row) < len(kept[0]) or row not in rest):
            raise InputError(
                f"row {row[0].row + 1} ({quoted(text_of(row))}) has no payoffs, but stands among "
                "them; give one table, or one for each player with the same actions in both"
            )
    return kept


def _columns(body: list[Row], above: Row) -> tuple[list[int], list[int]]:
    """The columns that come before the payoffs, and those of the payoffs. Notes are neither."""
    found: dict[int, Row] = {}
    for cell in (cell for row in body for cell in row):
        found.setdefault(cell.col, []).append(cell)
    used = sorted(found)
    numeric = [col for col in used if any(map(is_numeric, found[col]))]
    count = [cell.text for cell in found[numeric[0]]]
    is_count = count in ([str(k + start) for k in range(len(body))] for start in (0, 1))
    if is_count and len(numeric) > 2 and used[:1] == numeric[:1] and used[1] not in numeric:
        del numeric[0]  # the lines' numbers, before their names
    labels = [col for col in used if col < numeric[0]]

    def holds_payoffs(col: int) -> bool:
        heading, cells = at(above, col).text if above else "", found[col]
        if NOTES.fullmatch(heading) and len(numeric) > 2:
            return False
        if col in numeric or any(map(is_missing, cells[:1])):
            return True
        repeats_names = any(text_of(cells) == text_of(found[label]) for label in labels)
        is_remark = any(map(has_words, cells)) or not heading or NOTES.fullmatch(heading)
        return not repeats_names and not (is_remark and len(numeric) > 1)

    named = [col for col in labels if not (above and NOTES.fullmatch(at(above, col).text))]
    return named or labels, [col for col in used[len(labels) :] if holds_payoffs(col)]


def _require_clear_rows(body: list[Row], cells: list[Row]) -> None:
    """Spaces cannot show whose a dash is, or which cell is empty, so a message shows the rows."""
    texts = [cell for row in body for cell in row if not is_numeric(cell)]
    loose = [cell for cell in texts if LOOSE_MINUS.search(cell.plain)]
    if loose and not any(cell.text == "+" for cell in texts):  # actions may be called + and -
        raise InputError(
            f"the dash in row {loose[0].row + 1} ({quoted(loose[0].text)}) could be a minus sign; "
            "join it to its number, as -3, or delete it"
        )
    counts = [sum(bool(cell.text) for cell in row) for row in cells]
    short, full = body[counts.index(min(counts))], body[counts.index(max(counts))]
    if max(counts) == 1 and any(
        row[2:] or re.search(r"\d\D+\d", row[0].text) for row in body if row[1:]
    ):
        raise InputError(NO_PAYOFFS)  # as in "3 years  2 years"
    if short is not full:
        raise InputError(
            f"row {short[0].row + 1} ({quoted(text_of(short))}) has fewer payoffs than "
            f"row {full[0].row + 1} ({quoted(text_of(full))}); give each row as many numbers. "
            "Put two spaces after a name that ends in a number, and # before a remark"
        )
