"""Reads the numbers in a table's cells. Where a cell can mean two things, the others decide."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction

from hrcourse.common.errors import InputError
from hrcourse.common.exact import fraction, is_rounded_zero
from hrcourse.common.tabular import Cell
from hrcourse.theory.game.formats.cells import FORMS, GROUPED, UNIT, cleaned, is_single, meanings

PAIR, DECIMAL = "pair", "decimal"
OR_SET_COMMA = f', or set the option comma to "{PAIR}" or "{DECIMAL}"'
ONLY_DECIMAL = re.compile(r"-0,\d+|[-+]?\d+,0\d+")
ONE_GROUP = re.compile(r"[-+]?[1-9]\d{0,2}([., ])\d{3}")  # as 1,500 is: thousands, or not
PADDED = re.compile(r"[-+]?[1-9]\d{0,2}\.\d\d0")
PRINTED_FLOAT = re.compile(r"-?\d+\.\d{10,20}(e-\d\d)?")  # as pandas writes 0.1 + 0.2
ROUND_ENDINGS = {"0", "00", "25", "5", "50", "75"}
PLAIN = re.compile(r"[-+\d.,;/()\[\]eE ]+")

Payoffs = dict[Cell, tuple[Fraction, ...]]


class Ambiguous(InputError):
    """Nothing in the table says whether its commas part two payoffs or mark decimals."""


def read(cells: Sequence[Cell], comma: str | None, separator: str) -> tuple[Payoffs, list[str]]:
    """One number for every cell or two for every cell, and a note unless that was plain."""
    for cell in cells:
        if not any(meanings(cell)):
            raise InputError(fault(cell))
    are_pairs, is_guess = _are_pairs(cells, comma, separator)
    texts = {cell: _parts(cell, are_pairs, cells) for cell in cells}
    grouping = [mark for mark in ".," if _marks_thousands(mark, texts, comma)]
    found = {cell: tuple(_number(x, grouping, cell) for x in texts[cell]) for cell in cells}
    largest = max(abs(x) for numbers in found.values() for x in numbers)
    for cell, numbers in found.items():
        if "e-" in cell.text:
            found[cell] = tuple(x * (not is_rounded_zero(x, largest)) for x in numbers)

    def is_unusual(cell: Cell) -> bool:
        is_rewritten = any(" " in x or _thousands_mark(x, grouping) for x in texts[cell])
        is_odd_pair = are_pairs and meanings(cell).parting in "/ "
        is_padded = not cell.is_number and any(PADDED.fullmatch(x) for x in texts[cell])
        return is_rewritten or is_odd_pair or is_padded or not PLAIN.fullmatch(cell.plain)

    shown = next((cell for cell in cells if is_guess or is_unusual(cell)), None)
    if shown is None:
        return found, []
    meaning = "a pair of payoffs, ({}, {})" if are_pairs else "one number, {}"
    return found, [f"{shown} was read as {meaning.format(*found[shown])}, and the others likewise"]


def fault(cell: Cell) -> str:
    if not cell.text:
        return f"cell {cell.address} is empty, but every cell needs {FORMS}"
    if cell.trouble:
        return f"{cell}: {cell.trouble}"
    if meanings(cell._replace(text=cell.text.strip("()[]"))).single and cell.text[-1] in ")]":
        return f"{cell} has one number in brackets; drop them, with a minus sign if it is a loss"
    return f"{cell} is not {FORMS}"


def _parts(cell: Cell, are_pairs: bool, cells: Sequence[Cell]) -> tuple[str, ...]:
    single, pair, parting = meanings(cell)
    # 1/2 and 1 200 are pairs only in a table that writes all its pairs so.
    if are_pairs and is_single(cell) and any(meanings(c).parting != parting for c in cells):
        pair = ()
    if pair if are_pairs else single:
        return pair if are_pairs else (single,)
    if are_pairs and "," in single:
        raise InputError(f"{cell} is not a pair such as (3, 1), as other cells are")
    paired = next((c for c in cells if not meanings(c).single), None)
    paired = paired or next(c for c in cells if meanings(c).parting == ",")
    other = cell if are_pairs else next(c for c in cells if meanings(c).single)
    raise InputError(
        f"{other} is one number, but {paired} is a pair; "
        "give every cell a pair, or every cell one number for a zero-sum game"
    )


def _are_pairs(cells: Sequence[Cell], comma: str | None, separator: str) -> tuple[bool, bool]:
    """Whether the cells are pairs, and whether that is only the likelier reading."""
    pairs = [cell for cell in cells if not meanings(cell).single]
    doubtful = [cell for cell in cells if all(meanings(cell)) and not is_single(cell)]
    if doubtful and comma:
        return comma == PAIR, False
    if doubtful and any("," in "".join(meanings(cell).pair) for cell in pairs):
        raise _ambiguous(doubtful[0])  # beside 1,5;2 it may be half a pair
    if pairs:
        return True, False
    if doubtful:
        return _commas_part_pairs(cells, doubtful, separator)
    partings = {meanings(cell).parting for cell in cells}
    if partings == {"/"}:
        return _slashes_part_pairs(cells), True
    if partings == {" "} and all(" " in cell.text for cell in cells):  # 1½ is no pair
        raise _either(cells[0], "one number", _number(cleaned(cells[0]), [], cells[0]))
    return False, False


def _commas_part_pairs(
    cells: Sequence[Cell], doubtful: Sequence[Cell], separator: str
) -> tuple[bool, bool]:
    texts = [cleaned(cell) for cell in cells if "," in cleaned(cell)]
    single = [cleaned(cell) for cell in cells if "," not in cleaned(cell)]
    is_one_number = len(doubtful) < len(texts) or any(map(ONLY_DECIMAL.fullmatch, texts))
    are_grouped = [bool(GROUPED.fullmatch(text)) for text in texts]
    has_both_marks = any(GROUPED.fullmatch(text) and "." in text for text in texts)
    if is_one_number or (single and (all(are_grouped) or has_both_marks)):
        return False, False
    could_be_thousands = all(are_grouped) and not all(re.match(r"\D?\d{3}", x) for x in texts)

    endings = {text.partition(",")[2] for text in texts}
    look_decimal = endings <= ROUND_ENDINGS and endings != {"0"}
    # A spreadsheet drops a decimal's last zero, and separates by commas only if it uses points.
    has_last_zero = any(ending.endswith("0") for ending in endings)
    uses_points = separator in (",", "") or any("." in text for text in single)
    if single:
        half_typed = len(single) == 1 and len(doubtful) > 2 and not look_decimal
        if uses_points or has_last_zero or half_typed:
            raise _ambiguous(doubtful[0])
        return False, False
    if uses_points and endings != {"5"}:
        return True, could_be_thousands
    if look_decimal or (separator == ";" and not has_last_zero):
        raise _ambiguous(doubtful[0])
    return True, separator == ";" or could_be_thousands


def _slashes_part_pairs(cells: Sequence[Cell]) -> bool:
    """Nobody means 5/0 as a fraction, and few would write 3/3 or 4/1 for one."""
    terms = {cell: [_number(x, [], cell) for x in meanings(cell).pair] for cell in cells}
    if any(below == 0 for _, below in terms.values()):
        return True
    for cell, (above, below) in terms.items():
        is_odd = below == 1 or math.gcd(int(above), int(below)) > 1
        if is_odd and len({below for _, below in terms.values()}) > 1:
            raise _either(cell, "a fraction", above / below)
    return False


def _either(cell: Cell, other: str, written: object) -> InputError:
    return InputError(
        f"{cell} is ambiguous: it could be a pair of payoffs or {other}. "
        f"Write ({', '.join(meanings(cell).pair)}) for the pair or {written} for {other}"
    )


def _ambiguous(cell: Cell) -> Ambiguous:
    question = _either(cell, "a decimal", _decimal(_number(meanings(cell).single, [], cell)))
    return Ambiguous(f"{question}{OR_SET_COMMA}")


def _decimal(number: Fraction) -> str:
    """As nobody could take for thousands."""
    text = f"{float(number):.15g}"
    return f"{text}0" if ONE_GROUP.fullmatch(text) else text


def _marks_thousands(mark: str, texts: dict[Cell, tuple[str, ...]], comma: str | None) -> bool:
    """Whether the mark in a number such as 1.500 parts thousands, and does not start decimals."""
    numbers = [(cell, x.rstrip("%")) for cell, parts in texts.items() for x in parts]
    doubtful = [
        (cell, x)
        for cell, x in numbers
        if mark in x and ONE_GROUP.fullmatch(x) and not cell.is_number
    ]
    others = [x for cell, x in numbers if (cell, x) not in doubtful]
    if not doubtful or (mark == "," and comma == DECIMAL):
        return False
    if sure := [x for x in others if mark in x]:
        return any(_thousands_mark(x, []) == mark for x in sure)
    if mark == "," and any(
        meanings(cell).parting == ", " or re.search("[$£¥₹₩]", cell.text) for cell, _ in doubtful
    ):
        return True
    # Decimals are not padded with zeros beside whole numbers, and are seldom a hundredth of them.
    wholes = [abs(int(x)) for x in others if re.fullmatch(r"[-+]?\d{1,9}", x)]
    is_padded = any(x.endswith("0") for _, x in doubtful)
    is_foreign = mark == "," and not any(";" in cell.text for cell, _ in doubtful)
    is_money = any(UNIT.search(cell.text.replace("%", "")) for cell, _ in doubtful)
    if is_foreign or is_money or (is_padded and any(others)) or max(wholes, default=0) >= 100:
        cell, x = doubtful[0]
        raise InputError(
            f"{cell} is ambiguous: its {'comma' if mark == ',' else 'point'} could mark thousands "
            f"or a decimal. Write {x.replace(mark, '')} or {_decimal(_number(x, [], cell))}, "
            "and the others likewise"
        )
    return False


def _thousands_mark(text: str, grouping: Sequence[str]) -> str:
    found = GROUPED.fullmatch(text)
    is_doubtful = found and found[1] in ".," and ONE_GROUP.fullmatch(text.rstrip("%"))
    return found[1] if found and (not is_doubtful or found[1] in grouping) else ""


def _is_printed_float(text: str) -> bool:
    return bool(PRINTED_FLOAT.fullmatch(text)) and repr(float(text)) == text


def _number(text: str, grouping: Sequence[str], cell: Cell) -> Fraction:
    if mark := _thousands_mark(text, grouping):
        text = text.replace(mark, "")
    terms = text.rstrip("%").replace(",", ".").split()  # two in 1 1/2
    try:
        whole, *part = (fraction(float(x) if _is_printed_float(x) else x) for x in terms)
    except InputError as error:
        raise InputError(f"{cell}: {error}") from None
    number = whole - sum(part) if text.startswith("-") else whole + sum(part)
    return number / 100 if text.endswith("%") else number
