"""Reads one cell of a payoff table as one number, a pair, or either."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hrcourse.common.exact import MAX_CHARACTERS
from hrcourse.common.tabular import Cell

Row = list[Cell]
FORMS = "a pair such as (3, 1), or one number such as 2, -0.5 or 3/7"
CURRENCY = "$€£¥₹₩₽"
UNIT = re.compile(f"[{CURRENCY}%]")
# Meant as numbers, however mistyped. A range such as 0-10 or 30+ is a name.
NUMERIC = re.compile(r"(?!\d+(-\d+|\+)%?( |$))[-+(\[., ]*\d[-+\d.,;/|\\()\[\]eE%' ]*")
GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([ ',.])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?%?")
NUMBER = re.compile(
    rf"{GROUPED.pattern}|[-+]?(?:(?:\d+ )?\d+/\d+|(?:\d+(?:\.\d*|,\d+)?|\.\d+)(?:[eE][-+]?\d+)?)%?"
)
# What may stand between a pair's payoffs. The last three also occur inside one number.
SEPARATORS = (";", "|", "\\", ", ", ",", "/", " ")
CLEANING = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"^\$([^$]+)\$$", r"\1"),  # a formula in Markdown
        (rf",(?=-?[{CURRENCY}])|(?<=[{CURRENCY}%*]),| ,", ", "),
        (rf"[{CURRENCY}\u0332]|\*(?![.\d])", ""),  # a star or an underline marks a best response
        (" +", " "),
        (r"^ | $|(?<=[(\[;/|\\]) | (?=[)\];/|\\%,])", ""),
        (r"(^|[(\[,;] ?)([-+]) ", r"\1\2"),
    ]
]
VULGAR = re.compile("[¼-¾⅐-⅞]")
MISSING = re.compile(r"[-?.…]+|-?(nan|n/?a|inf(inity)?|∞|null|tbd)", re.IGNORECASE)


class Meanings(NamedTuple):
    """A cell's text as one number and as two, where it can be read so."""

    single: str = ""
    pair: tuple[str, ...] = ()
    parting: str = ""


@lru_cache(maxsize=4096)
def cleaned(cell: Cell) -> str:
    """The text without currency signs, marks of best responses and needless spaces."""
    if len(cell.text) > 3 * MAX_CHARACTERS:
        return cell.text
    text = VULGAR.sub(lambda found: " " + unicodedata.normalize("NFKC", found[0]), cell.plain)
    text = text.replace("\u2044", "/").replace("’", "'")
    for pattern, replacement in CLEANING:
        text = pattern.sub(replacement, text)
    return text


@lru_cache(maxsize=4096)
def meanings(cell: Cell) -> Meanings:
    text = cleaned(cell)
    if cell.trouble or not is_numeric(cell) or len(text) > 3 * MAX_CHARACTERS:
        return Meanings()
    single = text if NUMBER.fullmatch(text) else ""
    if text[0] + text[-1] in ("()", "[]"):
        text = text[1:-1]
    elif single and _has_one_unit(cell):
        return Meanings(single)
    for parting in SEPARATORS:
        parts = tuple(text.split(parting))
        is_cut = len(parts) == 2 and re.match(r"0\d", parts[1])  # as 1,000 would be
        if len(parts) == 2 and all(map(NUMBER.fullmatch, parts)) and not is_cut:
            return Meanings(single, parts, parting)
    return Meanings(single)


def _has_one_unit(cell: Cell) -> bool:
    """Whether it is one amount, as $1,200 and 2,5 € are. $3,3 may be two."""
    units = UNIT.findall(cell.plain)
    return len(units) == 1 and (cell.plain.endswith(units[0]) or bool(GROUPED.match(cleaned(cell))))


def is_numeric(cell: Cell) -> bool:
    """Whether it was meant as payoffs, even if they turn out to be mistyped."""
    return bool(cell.trouble or NUMERIC.fullmatch(cleaned(cell)))


def is_missing(cell: Cell) -> bool:
    """Whether it stands where a number is wanting."""
    return bool(MISSING.fullmatch(cell.plain))


def has_words(cell: Cell) -> bool:
    return bool(re.search(r"[^\W\d_]{3}", cell.text)) and not cell.trouble and not is_missing(cell)


def is_single(cell: Cell) -> bool:
    """Whether it is one number, and no comma makes that doubtful."""
    return bool(meanings(cell).single) and meanings(cell).parting != ","


def is_pair(cell: Cell) -> bool:
    """Whether it is a pair, or looks like one as 3,1 does."""
    return bool(meanings(cell).pair) and not is_single(cell)


def look_like_names(names: Sequence[Cell], payoffs: Sequence[Cell]) -> bool:
    """Whether numbers are unlike the payoffs: single beside pairs, or in a unit of their own."""
    own, other = ({(is_pair(c), bool(UNIT.search(c.text))) for c in x} for x in (names, payoffs))
    are_names = len({cell.text for cell in names}) == len(names) and all(map(is_single, names))
    return are_names and len(own) == 1 and not own & other and all(map(is_numeric, payoffs))


def at(row: Row, col: int) -> Cell:
    """A row's cell in a column, which may be an empty one."""
    return next((cell for cell in row if cell.col == col), Cell("", row[0].row, col))


def text_of(row: Row) -> str:
    return " ".join(cell.text for cell in row)
