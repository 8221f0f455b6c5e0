"""Reads games from files and pasted text. It needs no sympy, so a bad file is refused at once.

A table passes through these modules in turn: `notation` (LaTeX and the like to plain text),
`separators` and `spaced` (text to a grid), `layout` and `headers` (where the payoffs and names
are), `cells` and `payoffs` (the numbers), `split_payoffs` (joining the players'), and `table`.
"""

import re
from os import PathLike

from hrcourse.common import tabular
from hrcourse.common.errors import InputError, quoted
from hrcourse.common.tabular import workbook
from hrcourse.theory.game.formats import nfg, separators
from hrcourse.theory.game.formats.payoffs import DECIMAL, PAIR
from hrcourse.theory.game.formats.reading import Reading

Source = str | bytes | PathLike[str]
PASTED = re.compile(r"[\n\r\t]|^\s*(NFG\s|\[\s*\[|\\begin\{)|^[-−+\d\s,;()./]*\d[)\s]*$")


def read(source: Source, comma: str | None = None) -> Reading:
    """The game in a file, in a file's bytes, or in pasted text."""
    return tabular.parsed(source, PASTED, lambda content: parse(content, comma))


def parse(content: str | bytes, comma: str | None = None) -> Reading:
    """The content tells the format, whatever the file is called."""
    if comma not in (None, PAIR, DECIMAL):
        raise InputError(f'comma is "{PAIR}" or "{DECIMAL}", not {quoted(comma)}')
    if isinstance(content, bytes) and workbook.is_one(content):
        return separators.from_workbook(content, comma)
    text = tabular.text_of(content)
    return nfg.parse(text) if nfg.is_one(text) else separators.from_text(text, comma)
