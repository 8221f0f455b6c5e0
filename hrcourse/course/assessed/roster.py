"""Reading a class list: a platform's export, a table with a column of names, or just names."""

import re
from collections import Counter
from pathlib import Path

from hrcourse import tabular
from hrcourse.errors import InputError, quoted
from hrcourse.tabular import Cell, Grid

MOST_STUDENTS = 1500
# For each part of a student, the headings that it may have, the likeliest first.
HEADINGS = {
    "whole": ["student", "name", "fullname", "studentname", "students", "names"],
    "first": ["firstname", "givenname", "forename"],
    "last": ["lastname", "surname", "familyname"],
    "id": ["username", "id", "studentid", "idnumber", "identifier", "emailaddress", "email"],
}
NOT_STUDENTS = {"points possible", "student, test", "test student"}  # rows that Canvas adds


def students(path: Path) -> list[str]:
    content = tabular.content_of(path)
    grid = tabular.grid_of(content, _merit)
    start = next((n for n, row in enumerate(grid.rows) if _columns(row)), None)
    if start is not None and (len(grid.rows[start]) > 1 or not grid.separator):
        found = [_student(row, _columns(grid.rows[start])) for row in grid.rows[start + 1 :]]
    elif grid.separator:  # text with one column, where a comma or a space is part of a name
        lines = [line.strip(' \t,;"') for line in tabular.decoded(content).splitlines()]
        lines = [" ".join(line.split()) for line in lines if not line.startswith("sep=")]
        below = [n + 1 for n, line in enumerate(lines) if _columns([Cell(line, 0, 0)])]
        found = lines[min(below, default=0) :]
    else:
        found = [" ".join(cell.text for cell in row) for row in grid.rows]
    found = [student for student in found if any(map(str.isalnum, student))]
    if not 0 < len(found) <= MOST_STUDENTS:
        raise InputError(f"{path} must list from 1 to {MOST_STUDENTS:,} students")
    ((commonest, count),) = Counter(map(str.casefold, found)).most_common(1)
    if count > 1:
        raise InputError(f"{path} has {quoted(commonest)} twice; add a column headed ID")
    return found


def _merit(grid: Grid) -> tuple[int, ...]:
    """Most headings, and a heading such as "First name" is not to be split at its space."""
    headings = max(map(len, map(_columns, grid.rows[:20])), default=0)
    is_spaced = grid.separator == " " and any(len(row) > 1 for row in grid.rows)
    return (0 if is_spaced and headings < 2 else headings, not is_spaced)


def _columns(row: list[Cell]) -> dict[str, int]:
    places = {re.sub(r"[\W_]", "", cell.text.casefold()): cell.col for cell in row}
    found = {part: [places[n] for n in names if n in places] for part, names in HEADINGS.items()}
    return {part: columns[0] for part, columns in found.items() if columns}


def _student(row: list[Cell], columns: dict[str, int]) -> str:
    texts = {cell.col: cell.text for cell in row}
    whole, first, last, id = (texts.get(columns.get(part, -1), "") for part in HEADINGS)
    name = f"{first or whole} {last}".strip() if last else whole or first
    if name.casefold() in NOT_STUDENTS:
        return ""
    return f"{name} ({id})" if name and id else name or id
