"""Tables as people save them: CSV, TSV, xlsx and pasted text. What they mean is not known here."""

from hrcourse.common.tabular.grid import Cell, Grid
from hrcourse.common.tabular.read import MAX_BYTES, content_of, decoded, grid_of, parsed, text_of
from hrcourse.common.tabular.write import to_csv

__all__ = [
    "MAX_BYTES",
    "Cell",
    "Grid",
    "content_of",
    "decoded",
    "grid_of",
    "parsed",
    "text_of",
    "to_csv",
]
