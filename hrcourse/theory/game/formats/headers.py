"""Reads the names of a table's columns, whose number decides how the numbers below are read.

A header has a name for each column of numbers, or for each two of them, or for all but the first,
which then names the rows. One that fits in none of these ways is a title, or is refused.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hrcourse.common.errors import InputError
from hrcourse.common.tabular.text import SPACES
from hrcourse.theory.game.formats import cells, spaced
from hrcourse.theory.game.formats.cells import (
    Row,
    at,
    has_words,
    is_numeric,
    is_pair,
    is_single,
    look_like_names,
)

Labels = list[str]  # one for each row or column, and "" where there is none
PLAYERS = re.compile(r"(.*?) \\ (.*)|(.*?) ?[\\/] ?(.*)")
NOT_PLAYERS = re.compile(r"n/a|[\W\d]{0,200}/[\W\d]{0,200}|\\\w.*|#.*", re.IGNORECASE)
NOTES = re.compile(r"(note|comment|remark|explanation|description)s?:?", re.IGNORECASE)
ENDS_IN_NUMBER = re.compile(r"(.*\S) [-+]?[\d./]+")


class Body(NamedTuple):
    """The rows of numbers, the columns that these are in, and the labels beside them."""

    rows: list[Row]
    columns: list[int]
    sides: list[Labels]
    separator: str

    @property
    def first(self) -> Row:
        return [at(row, self.columns[0]) for row in self.rows]

    @property
    def may_name_rows(self) -> bool:
        return len(self.columns) > 1 and not self.sides and not any(map(is_pair, self.first))

    @property
    def names_rows(self) -> bool:
        """Whether the first column of numbers looks like names, or like the ends of names."""
        n, first = len(self.columns), self.first
        if n < 2 or (self.sides and self.separator != SPACES):
            return False
        if self.sides and len(set(self.sides[-1])) == 1 < len(first) == len(set(_texts(first))):
            return n > 2 and all(map(is_single, first))  # as in "Plan 1" and "Plan 2"
        rest = [at(row, col) for row in self.rows for col in self.columns[1:]]
        return look_like_names(first, rest) and (
            n > 2 or not all(cells.meanings(c).single for c in rest)
        )

    def with_first_column_as_names(self) -> "Body":
        stems = self.sides[-1] if self.sides else [""] * len(self.rows)
        names = [f"{x} {cell.text}".strip() for x, cell in zip(stems, self.first, strict=True)]
        return self._replace(columns=self.columns[1:], sides=[*self.sides[:-1], names])


class Header(NamedTuple):
    names: Labels
    corner: str = ""
    names_rows: bool = False  # whether it leaves the first column of numbers to name the rows
    notes: list[str] = []  # noqa: RUF012


def is_corner(text: str) -> bool:
    """Whether it says what the names are: Ann \\ Bob, or Strategy."""
    fits = PLAYERS.fullmatch(text) or spaced.ACTIONS.fullmatch(text)
    return bool(fits and not NOT_PLAYERS.fullmatch(text))


def _is_sure_corner(text: str) -> bool:
    """A slash is common in an action's name too."""
    return is_corner(text) and ("/" not in text or "\\" in text)


def _texts(row: Row) -> list[str]:
    return [cell.text for cell in row]


def is_numbered(row: Row, body: list[Row]) -> bool:
    """Whether a row with numbers in it names the columns, as in ",0,1"."""
    if not body or not all(any(map(is_numeric, x)) for x in (row, body[0])) or row[0].trouble:
        return False
    below, corner = body[0], row[0]
    if corner.text == below[0].text and not is_numeric(corner):  # as in "Option 1" and "Option 2"
        return False
    if _is_sure_corner(corner.text) or (is_corner(corner.text) and is_numeric(below[0])):
        return True
    if len(row) == len(below) and all(cells.UNIT.search(cell.text) for cell in row):
        return look_like_names(row, [cell for other in body for cell in other])
    size = max(k for k, cell in enumerate(below) if is_numeric(cell))
    if size and corner.col == below[1].col:  # its corner is empty
        return 2 * len(row) >= size and (len(row) > 1 or len(body) > 1 or not is_numeric(below[0]))
    names = [cell for cell in row[not is_numeric(corner) :] if not NOTES.fullmatch(cell.text)]
    if size < 2 or len(names) != size:
        return False
    side = [other[0] for other in body]
    payoffs = [cell for other in body for cell in other[1 : size + 1]]
    lacks_a_name = is_numeric(corner) and not any(map(is_numeric, side))
    if _texts(names) == _texts(side) or lacks_a_name:
        return True
    return look_like_names(names, payoffs) and (len(body) > 1 or is_pair(payoffs[0]))


def read(row: Row, body: Body, is_numbered: bool) -> Header:
    """The header that the row above the numbers makes. It has no names if that is a title."""
    has_corner = is_numbered and body.may_name_rows and not is_numeric(row[0])
    names_rows = body.names_rows or has_corner
    header = fitted(row, body, names_rows)
    if header is None:
        header = Header([], "", names_rows)
        _require_title(row, body.with_first_column_as_names() if names_rows else body)
    is_marked = header.names and (
        row[0].col > body.rows[0][0].col or _is_sure_corner(header.corner)
    )
    ends = [name for side in body.sides for name in side if ENDS_IN_NUMBER.fullmatch(name)]
    is_lone = len(ends) == len(row) == 1 and body.separator == SPACES
    guesses = {
        f"{''.join(ends)!r} was read as a name, with its number": is_lone,
        f"the column from {body.first[0]} was read as names": header.names_rows and not body.sides,
        f"row {body.rows[0][0].row} was read as names": is_numbered,
        f"each word in row {body.rows[0][0].row} was read as a column's name; "
        "put two spaces between longer names": _could_be_longer(header.names, row, body),
    }
    return header._replace(notes=[note for note, made in guesses.items() if made and not is_marked])


def _could_be_longer(names: Labels, row: Row, body: Body) -> bool:
    """Whether names of one word could be half as many names of two, over pairs."""
    are_words = len(row) == 1 and all(" " not in name and len(name) > 1 for name in names)
    is_even = len(names) >= 4 and len(names) % 2 == 0
    return are_words and is_even and names not in body.sides and all(map(is_single, body.first))


def fitted(row: Row, body: Body, names_rows: bool = False) -> Header | None:
    """A row as the names of the body's columns, if its width fits them."""
    columns = body.columns
    row = [cell for cell in row if cell.col in columns[:-1] or not NOTES.fullmatch(cell.text)]
    if body.separator != SPACES:
        remarks = {c.col for line in body.rows for c in line if c.col > columns[0]} - set(columns)
        row = [cell for cell in row if cell.col not in remarks]
        if row and (aligned := _aligned(row, body, names_rows)):
            return aligned
    ways = (way for texts in _divisions(row, body) for way in _ways(texts, row, body, names_rows))
    return next(ways, None)


def _aligned(row: Row, body: Body, names_rows: bool) -> Header | None:
    """A header whose names stand over their columns."""
    columns, first = body.columns, body.first
    names = [at(row, col).text for col in columns]
    corner = "".join([cell.text for cell in row if cell.col < columns[0]][-1:])
    beyond = [cell for cell in row if cell.col > columns[0] and cell.col not in columns]
    if len(names) > 1 and all(names[1:]) and not body.sides:
        is_open = not names[0] and (len(names) > 2 or len(first) > 1)
        is_text = any(map(has_words, first)) or 2 * sum(map(is_numeric, first)) < len(first)
        has_corner = _is_sure_corner(names[0]) or (is_corner(names[0]) and body.may_name_rows)
        if is_open or is_text or has_corner or names_rows:
            return Header(names[1:], names[0], True)
    if all(names) and beyond and (row[0].col > body.rows[0][0].col or is_corner(corner)):
        empty = at(body.rows[0], beyond[0].col)
        raise InputError(f"cell {empty.address} is empty, but {beyond[0]} names its column")
    spans_two = len(names) % 2 == 0 < len(names) - 2 and all(names[::2]) and not any(names[1::2])
    return Header(names, corner) if (all(names) or spans_two) and not beyond else None


def _divisions(row: Row, body: Body) -> Iterator[list[str]]:
    """The names that a row might hold. Between bars, a header is often typed without any."""
    is_outside_bars = body.separator == "|" and len(row) == 1 and body.rows[0][0].col == 0
    if body.separator != SPACES and not is_outside_bars:
        yield _texts(row)
    elif row:
        known = body.sides[-1] + body.with_first_column_as_names().sides[-1] if body.sides else []
        for names in spaced.groupings(_texts(row), known):
            if not is_outside_bars or not is_sentence(names):
                yield [name for name in names if not NOTES.fullmatch(name)]


def is_sentence(words: list[str]) -> bool:
    return len({word[:1].islower() for word in words}) > 1


def _ways(texts: list[str], row: Row, body: Body, names_rows: bool) -> Iterator[Header]:
    """The ways in which so many names can stand for the columns of numbers, the likeliest first."""
    n, first = len(body.columns), _texts(body.first)
    may_name_rows = names_rows or body.may_name_rows
    corner = texts[0] if texts and is_corner(texts[0]) else ""
    if not _is_sure_corner(corner) and len(texts) <= n - may_name_rows:
        corner = ""
    names = texts[bool(corner) :]
    # Words typed in a line may be a title, such as "Zero sum" or "Colonel Blotto".
    is_loose = body.separator == SPACES and len(row) == 1 and not corner and not row[0].col
    is_prose = is_loose and is_sentence(names)
    are_long = any(len(name) > 2 and not spaced.DIRECTION.fullmatch(name) for name in names)
    may_be_title = is_loose and are_long and not body.sides and not names_rows
    is_rising = first == sorted(set(first), key=lambda text: (len(text), text))
    is_counted = first == [str(k + 1) for k in range(len(first))]
    if not names or (is_prose and may_be_title):
        return
    is_one_word = body.separator == SPACES and (corner or " " not in names[0])
    if len(names) == 1 and not (is_one_word and n - (names_rows or bool(corner)) <= 1):
        return

    # "Firm Left Right" has a corner above "Plan 1" and "Plan 2", but "L M R" has none.
    keeps_first = not names_rows or (body.sides and not (is_counted and are_long))
    if len(names) == n and keeps_first and not (corner and may_name_rows):
        yield Header(names, corner)  # a name for each column
    if len(names) == n - 1 and may_name_rows and (is_rising or not may_be_title):
        yield Header(names, corner, True)  # the first column names the rows
    may_have_corner = (body.sides or names_rows) and not (is_loose and "in" in names)
    if len(names) == n + 1 - names_rows and may_have_corner and not corner:
        yield Header(names[1:], names[0], names_rows)  # the first word is the corner
    is_odd = n == 2 * len(names) + 1 and may_name_rows
    if (n == 2 * len(names) or is_odd) and names[1:] and not (is_prose or may_be_title):
        yield Header([label for name in names for label in (name, "")], corner, is_odd)


def _require_title(above: Row, body: Body) -> None:
    """Refuse a header that does not fit, and names that may have swallowed a payoff."""
    is_spaced, n = body.separator == SPACES, len(body.columns)
    names = [text for text in _texts(above) if not is_corner(text)]
    names = " ".join(names).split() if is_spaced else names
    is_indented = len(above) > 1 and above[0].col > body.rows[0][0].col
    is_phrase = any(len(name.split()) > 2 or spaced.CAPTION.match(name) for name in names)
    are_alike = not is_sentence(names) and not any(name.isdecimal() for name in names)
    are_short = all(len(name) <= 2 for name in names)
    are_names = are_short or (body.sides and are_alike and (len(names) < n or not is_spaced))
    if len(names) > 1 and (is_indented or (are_names and not is_phrase)):
        raise InputError(
            f"row {above[0].row + 1} names {len(names)} columns, but there are {n} of payoffs; "
            f"put a pair in brackets, as (3, 1){', and two spaces between cells' * is_spaced}"
        )
    ends = [ENDS_IN_NUMBER.fullmatch(name) for name in body.sides[-1]] if body.sides else []
    stems = {end[1] for end in ends if end}
    if all(ends) and len(stems) > 1 and body.separator in (",", ";", SPACES):
        raise InputError(
            f"{body.rows[0][0]} is ambiguous: its number could be a payoff or part of the name. "
            "Put the same mark after the name as between the payoffs, or name the columns"
        )
