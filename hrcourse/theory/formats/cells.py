"""Reading the cells of a payoff table: pairs such as 3,1 or (3, 1) or 3;1, or lone numbers.

Only a cell like 1,5 can be either. The rest of the table usually tells which.
"""

import re
from collections.abc import Sequence
from fractions import Fraction

from hrcourse.errors import InputError
from hrcourse.exact import fraction
from hrcourse.tabular import Cell

PAIR, DECIMAL = "pair", "decimal"
NUMERIC = re.compile(r"[-+(\[., ]*\d[-+\d.,;/()\[\]eE ]*")
DOUBTFUL = re.compile(r"[-+]?\d+,(\d+)")
ONLY_DECIMAL = re.compile(r"-0,\d+|[-+]?\d+,0\d+")
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
ROUND_ENDINGS = {"0", "00", "25", "5", "50", "75"}
FORMS = "a pair such as (3, 1), or one number such as 2, -0.5 or 3/7"


class Ambiguous(InputError):
    """Nothing in the table says whether its commas part two payoffs or mark decimals."""


def is_numeric(cell: Cell) -> bool:
    """Whether it was meant as payoffs, even if they turn out to be mistyped."""
    return bool(cell.trouble or NUMERIC.fullmatch(cell.plain))


def is_doubtful(cell: Cell) -> bool:
    return bool(DOUBTFUL.fullmatch(cell.plain))


def is_lone(cell: Cell) -> bool:
    return is_numeric(cell) and not re.search("[,;]", cell.plain)


def is_pair(cell: Cell) -> bool:
    return is_numeric(cell) and not is_lone(cell) and not is_doubtful(cell)


def is_well_formed(cell: Cell) -> bool:
    try:
        return bool(NUMERIC.fullmatch(cell.plain) and payoffs(cell, PAIR))
    except InputError:
        return False


def meaning_of_commas(cells: Sequence[Cell], separator: str) -> tuple[str, str]:
    """PAIR or DECIMAL, and a note to the user if that is only the likelier reading."""
    doubtful = [cell for cell in cells if is_doubtful(cell)]
    pairs, lone = list(filter(is_pair, cells)), list(filter(is_lone, cells))
    if doubtful and any("," in cell.plain and ";" in cell.plain for cell in pairs):
        raise _ambiguous(doubtful[0])  # beside 1,5;2 it may be half a pair
    decimals = [cell for cell in doubtful if ONLY_DECIMAL.fullmatch(cell.plain)]
    if pairs or not doubtful:
        return PAIR, ""
    if all(THOUSANDS.fullmatch(cell.plain) for cell in doubtful) and (lone or decimals):
        raise InputError(
            f"{doubtful[0]} is ambiguous: its comma could mark thousands or a decimal. "
            "Leave it out, or write a point"
        )
    if decimals:
        return DECIMAL, ""

    first = doubtful[0]
    endings = {cell.plain.partition(",")[2] for cell in doubtful}
    look_decimal = endings <= ROUND_ENDINGS and endings != {"0"}
    # A spreadsheet drops a decimal's last zero, and separates by commas only if it uses points.
    has_last_zero = any(ending.endswith("0") for ending in endings)
    uses_points = separator in (",", "") or any("." in cell.plain for cell in lone)
    if lone:
        half_typed = len(lone) == 1 and len(doubtful) > 2 and not look_decimal
        if uses_points or has_last_zero or half_typed:
            raise _ambiguous(first)
        return DECIMAL, ""
    if uses_points and endings != {"5"}:
        return PAIR, ""
    if look_decimal or (separator == ";" and not has_last_zero):
        raise _ambiguous(first)
    return PAIR, f"{first} was read as a pair of payoffs, not a decimal" * (separator == ";")


def _ambiguous(cell: Cell) -> Ambiguous:
    whole, part = cell.plain.split(",")
    return Ambiguous(
        f"{cell} is ambiguous: it could be a pair of payoffs or a decimal. "
        f"Write ({whole}, {part}) for the pair or {whole}.{part} for the decimal, "
        f'or set the option comma to "{PAIR}" or "{DECIMAL}"'
    )


def payoffs(cell: Cell, comma: str) -> list[Fraction]:
    """The one or two numbers in a cell."""
    if cell.trouble:
        raise InputError(f"{cell}: {cell.trouble}")
    text = cell.plain
    bracketed = text[0] + text[-1] in ("()", "[]")
    text = text[1:-1] if bracketed else text
    if ";" in text:
        parts = text.split(";")
    elif text.count(",") > 1:
        parts = re.split(" ?, ", text)  # as in (1,5, 2,5)
    elif comma == DECIMAL and is_doubtful(cell):
        parts = [text]
    else:
        parts = text.split(",")
    is_cut_number = any(re.fullmatch(r"0\d+", part) for part in parts[1:])  # as in 1,000
    if not is_numeric(cell) or len(parts) > 2 or is_cut_number:
        raise InputError(f"{cell} is not {FORMS}")
    if bracketed and len(parts) == 1:
        raise InputError(f"{cell} has one number in brackets; write a pair, or drop the brackets")
    try:
        return [fraction(re.sub(r"^ ?- ", "-", part).replace(",", ".")) for part in parts]
    except InputError as error:
        raise InputError(f"{cell}: {error}") from None
