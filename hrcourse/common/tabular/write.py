"""CSV that a spreadsheet opens without running anybody's text as a formula."""

import csv
import io
from collections.abc import Iterable, Sequence

from hrcourse.common.tabular.grid import FORMULA_SIGNS


def to_csv(rows: Iterable[Sequence[object]]) -> str:
    written = io.StringIO()
    csv.writer(written, lineterminator="\n").writerows([map(_inert, row) for row in rows])
    return written.getvalue()


def _inert(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = " ".join(value.split())
    return f"'{text}" if text.startswith(FORMULA_SIGNS) else text
