"""From a file to a grid. The caller knows what it hopes to find, and so picks among readings."""

import codecs
from collections.abc import Callable
from os import PathLike
from pathlib import Path

from hrcourse.errors import InputError
from hrcourse.tabular import text, workbook
from hrcourse.tabular.grid import Grid

MAX_BYTES = 1_000_000
MAX_LINES = 5000
SAVE_AGAIN = "save it as CSV or .xlsx"
FOREIGN = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
}

Merit = Callable[[Grid], tuple[int, ...]]


def content_of(path: str | PathLike[str]) -> bytes:
    """A file's bytes, and one too many if it is past the limit."""
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None


def grid_of(content: bytes | str, merit: Merit) -> Grid:
    """A workbook's first sheet with any merit, or text split in the way that has most."""
    if isinstance(content, bytes) and workbook.is_one(content):
        _check_size(content)
        first = None
        for sheet in workbook.sheets(content):
            if any(merit(sheet)):
                return sheet
            first = first or sheet
        grid = first or Grid([])
    else:
        lines = decoded(content).rstrip(" \t\n,;").split("\n")
        if len(lines) > MAX_LINES:
            raise InputError(f"a table may have at most {MAX_LINES:,} lines")
        grid = max(text.splittings(lines), key=merit)
    if not grid.rows:
        raise InputError("the table is empty")
    return grid


def decoded(content: bytes | str) -> str:
    """Text in whatever encoding Windows or a Mac gave it, with plain line ends."""
    _check_size(content)
    if isinstance(content, bytes):
        for signature, kind in FOREIGN.items():
            if content.startswith(signature):
                raise InputError(f"this is {kind}; {SAVE_AGAIN}")
        raw = content
        try:
            content = raw.decode(_encoding(raw))
        except UnicodeDecodeError:
            content = raw.decode("cp1252", errors="replace")
    if "\0" in content:
        raise InputError(f"this is neither text nor a workbook; {SAVE_AGAIN}")
    return content.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")


def _encoding(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Without its mark, UTF-16 shows in a zero beside every digit and Latin letter.
    for name, half in [("utf-16-le", raw[1::2]), ("utf-16-be", raw[::2])]:
        if 2 * half.count(0) > len(half):
            return name
    return "utf-8"


def _check_size(content: bytes | str) -> None:
    if len(content) > MAX_BYTES:
        raise InputError(f"a file may be at most {MAX_BYTES // 10**6} MB")
