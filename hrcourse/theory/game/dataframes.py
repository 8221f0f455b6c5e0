"""Payoffs and the names of actions from pandas DataFrames, without importing pandas."""

import re
from numbers import Integral
from typing import Any

from hrcourse.common.errors import InputError, quoted
from hrcourse.theory.inputs import Action, listed


def unlabelled(A: Any, B: Any, rows: Any, cols: Any) -> tuple[Any, Any, Any, Any]:
    """The tables without their labels, which become the names unless others are given."""
    (A, down, across), (B, B_down, B_across) = _parts(A), _parts(B)
    if B_down or B_across:
        B = [B[i] for i in _order(down, B_down, len(B), "rows")]
        B = [[row[j] for j in _order(across, B_across, len(row), "columns")] for row in B]
    own_rows, own_cols = down or B_down, across or B_across
    return A, B, own_rows if rows is None else rows, own_cols if cols is None else cols


def unlabelled_square(A: Any, actions: Any) -> tuple[Any, Any]:
    """The same for a symmetric game, whose columns must come in the order of its rows."""
    A, down, across = _parts(A)
    if down and across and set(down) == set(across):
        A = [[row[across.index(name)] for name in down] for row in A]
    return A, down or across if actions is None else actions


def _parts(table: Any) -> tuple[Any, list[Action] | None, list[Action] | None]:
    if not hasattr(table, "iloc") or not hasattr(table, "columns"):
        return table, None, None
    # Column by column, since each has its own type, and whole numbers must not become floats.
    columns = [listed(table.iloc[:, j], "a column") for j in range(table.shape[1])]
    down, across = _names(table.index), _names(table.columns)
    if down is None and len(columns) > 1 and _holds_names(table.columns[0], columns[0]):
        down, across = _names(columns.pop(0)), across and across[1:]
    return [list(row) for row in zip(*columns, strict=True)], down, across


def _holds_names(heading: object, column: list[Any]) -> bool:
    """Whether read_csv, without index_col, has left the rows' names in this column."""
    are_words = all(isinstance(x, str) and re.search(r"[^\W\deE]|^\D+$", x) for x in column)
    return are_words or heading == "Unnamed: 0" or "\\" in str(heading)


def _names(labels: Any) -> list[Action] | None:
    """None for the labels that pandas gives when there are none."""
    if type(labels).__name__ == "RangeIndex" and list(labels) == list(range(len(labels))):
        return None
    return [int(label) if isinstance(label, Integral) else str(label) for label in labels]


def _order(
    names: list[Action] | None, others: list[Action] | None, size: int, what: str
) -> list[int]:
    """Where each of A's labels is in B."""
    if names is None or others is None or names == others:
        return list(range(size))
    if set(names) != set(others) or len(names) != len(others):
        raise InputError(
            f"A's {what} are {quoted(names)}, but B's are {quoted(others)}; "
            "both have a row for each action of the row player"
        )
    return [others.index(name) for name in names]
