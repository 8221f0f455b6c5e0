"""Games in files. Reading needs no sympy, so that a bad file is refused at once."""

import re
from os import PathLike
from pathlib import Path

from hrcourse.common import tabular
from hrcourse.common.errors import InputError, quoted
from hrcourse.common.tabular import workbook
from hrcourse.theory.game.formats import nfg, table
from hrcourse.theory.game.formats.payoffs import DECIMAL, PAIR
from hrcourse.theory.game.formats.reading import Reading

Source = str | bytes | PathLike[str]
PASTED = re.compile(r"[\n\r\t]|^\s*(NFG\s|\[\s*\[|\\begin\{)|^[-−+\d\s,;()./]*\d[)\s]*$")


def read(source: Source, comma: str | None = None) -> Reading:
    """The game in a file, in a file's bytes, or in pasted text."""
    if not isinstance(source, str | bytes | PathLike):
        raise InputError(f"expected a file's path or a table as text, not {quoted(source)}")
    if isinstance(source, bytes) or (isinstance(source, str) and PASTED.search(source)):
        return parse(source, comma)
    content = tabular.content_of(source)
    try:
        return parse(content, comma)
    except InputError as error:
        raise type(error)(f"{Path(source).name}: {error}") from None


def parse(content: str | bytes, comma: str | None = None) -> Reading:
    """The content tells the format, whatever the file is called."""
    if comma not in (None, PAIR, DECIMAL):
        raise InputError(f'comma is "{PAIR}" or "{DECIMAL}", not {quoted(comma)}')
    if isinstance(content, bytes) and workbook.is_one(content):
        return table.from_workbook(content, comma)
    text = tabular.text_of(content)
    return nfg.parse(text) if nfg.is_one(text) else table.from_text(text, comma)
