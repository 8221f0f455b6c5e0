"""The sheets of an xlsx workbook, as text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, time, timedelta
from typing import Any

from hrcourse.errors import InputError
from hrcourse.exact import fraction
from hrcourse.tabular.grid import Grid, filled

MAX_UNPACKED_BYTES = 1_500_000
MAX_ROWS = 5000
DIGITS_SHOWN = 15
LITERAL = re.compile(r'"[^"]*"|[\\_*].')  # in a number format, where a % sign scales nothing


def is_one(content: bytes | str) -> bool:
    return isinstance(content, bytes) and content.startswith(b"PK\x03\x04")


def sheets(content: bytes) -> list[Grid]:
    """Each visible sheet. A formula gives the value that the spreadsheet last worked out."""
    try:
        _check_package(content)
        import openpyxl  # slow to load, and needed only here

        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which we do not read
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return [Grid(filled(_rows(s)), sheet=s.title if len(shown) > 1 else "") for s in shown]
    except InputError:
        raise
    except Exception:  # openpyxl passes on whatever zipfile or its XML parser raises
        raise InputError("the workbook is damaged or cut short; save it again") from None


def _check_package(content: bytes) -> None:
    parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
    if not any(part.filename.startswith("xl/") for part in parts):
        raise InputError("this is not an .xlsx workbook; save it as CSV or .xlsx")
    if sum(p.file_size for p in parts if "/media/" not in p.filename) > MAX_UNPACKED_BYTES:
        raise InputError(
            f"a workbook may unpack to at most {MAX_UNPACKED_BYTES / 10**6} MB; "
            "copy the table into a new one"
        )


def _rows(sheet: Any) -> Iterator[list[str | tuple[str, str]]]:
    sheet.reset_dimensions()  # some programs state a wrong size, which would cut the table short
    for number, row in enumerate(sheet.iter_rows(), 1):
        if number > MAX_ROWS:
            raise InputError(f"a sheet may have at most {MAX_ROWS:,} rows, formatted ones included")
        yield ["" if cell.value is None else _text(cell.value, cell.number_format) for cell in row]


def _text(value: object, number_format: str = "") -> str | tuple[str, str]:
    if isinstance(value, date | time | timedelta):
        remedy = "format the cells as text, and type it again"
        return str(value).removesuffix(" 00:00:00"), f"the spreadsheet made it a date; {remedy}"
    if type(value) in (int, float) and "%" in LITERAL.sub("", number_format):
        return f"{_text(float(fraction(value) * 100))}%"
    if isinstance(value, float):
        # The result of =1/3 is 1/3, and that of =0.1+0.2 is the 0.3 that the spreadsheet shows.
        shown = f"{value:.{DIGITS_SHOWN}g}"
        simple = fraction(value).limit_denominator(10**4)
        is_endless = f"{float(simple):.{DIGITS_SHOWN}g}" == shown and simple != fraction(shown)
        return str(simple) if is_endless else shown
    return str(value)
