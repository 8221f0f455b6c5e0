"""The tables in which the instructor enters marks. Once written, they are only ever read."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path

from hrcourse import tabular
from hrcourse.course.marking.output.folder import Folder, slug
from hrcourse.course.marking.scores import WRITTEN, HandMark, Line, Script, shown
from hrcourse.errors import InputError, quoted

COLUMNS = ("Student", "Sheet", "Exercise", "Mark", "Out of", "Comment", "Version")
NEEDED = {"student", "sheet", "exercise", "mark"}
MOST_ROWS = 300  # so that a table with long comments stays within what can be read back
MARK = re.compile(r"\d{1,4}([.,]\d{1,6})?|[.,]\d{1,6}")
VERSION = re.compile(r"v[0-9a-f]{6}")
Key = tuple[str, str, str]


def read(folder: Path) -> dict[Key, HandMark]:
    found: dict[Key, HandMark] = {}
    for path in sorted(folder.glob("by-hand*")):
        if path.suffix.lower() in (".xls", ".ods", ".numbers"):
            raise InputError(f"{path} cannot be read; save it as CSV or .xlsx, and move it away")
        if path.suffix.lower() not in (".csv", ".tsv", ".txt", ".xlsx"):
            continue  # an editor's backup
        try:
            for key, new in _rows(path):
                old = found.setdefault(key, new)
                if None not in (old.mark, new.mark) and old.mark != new.mark:
                    raise InputError(f"{new.place} and {old.place} mark one answer differently")
                first, second = (old, new) if new.mark is None else (new, old)
                found[key] = first._replace(comment=first.comment or second.comment)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
    return found


def _rows(path: Path) -> Iterator[tuple[Key, HandMark]]:
    grid = tabular.grid_of(tabular.content_of(path), lambda g: (any(map(_is_header, g.rows)),))
    columns: dict[int, str] = {}
    for row in grid.rows:
        if _is_header(row):
            columns = {cell.col: cell.text.casefold() for cell in row}
        elif columns:
            cells = {columns[cell.col]: cell for cell in row if cell.col in columns}
            texts = defaultdict(str, {name: cell.text for name, cell in cells.items()})
            key = _key(texts["student"], texts["sheet"], texts["exercise"])
            place = f"{path.name}, row {row[0].row + 1}"
            if row[-1].col > max(columns) and VERSION.fullmatch(row[-1].text):
                remedy = "put quotation marks round a mark or comment that has a comma"
                raise InputError(f"row {row[0].row + 1} has too many cells; {remedy}")
            if any(key):
                yield (
                    key,
                    HandMark(_mark(cells.get("mark")), texts["comment"], texts["version"], place),
                )
    if not columns:
        raise InputError("it needs the columns Student, Sheet, Exercise and Mark")


def _is_header(row: list[tabular.Cell]) -> bool:
    return {cell.text.casefold() for cell in row} >= NEEDED


def _mark(cell: tabular.Cell | None) -> Fraction | None:
    if cell is None:
        return None
    if cell.trouble or not MARK.fullmatch(cell.plain):
        raise InputError(f"{cell} is not a mark such as 3 or 2.5")
    return Fraction(cell.plain.replace(",", "."))


def _key(student: str, sheet: str, exercise: str) -> Key:
    """A spreadsheet drops the zeros from the front of a number."""
    student, sheet = " ".join(student.split()).casefold(), sheet.casefold().removeprefix("sheet ")
    return (
        student.lstrip("0") if student.isdecimal() else student,
        sheet.lstrip("0"),
        exercise.casefold(),
    )


def _key_of(script: Script, line: Line) -> Key:
    return _key(str(script.student), script.paper.title, line.task.name)


def applied(
    scripts: Sequence[Script], marks: dict[Key, HandMark], is_every_sheet: bool
) -> tuple[list[Script], list[str]]:
    """The scripts with their hand marks, and a remark on each mark that fits none."""
    unused, done = dict(marks), []
    for script in scripts:
        lines = [x._replace(hand=unused.pop(_key_of(script, x), None)) for x in script.lines]
        for line in lines:
            if line.hand and (line.hand.mark or 0) > line.task.marks:
                raise InputError(
                    f"{line.hand.place}: {shown(line.hand.mark)} is more than "
                    f"the {line.task.marks} that {line.task.name} is worth"
                )
        done.append(script._replace(lines=lines))
    sheets = {_key("", script.paper.title, "")[1] for script in scripts}
    return done, [
        f"{hand.place} does not count: {quoted(key[0])} has no answer {quoted(key[2])} here."
        for key, hand in unused.items()
        if hand.mark is not None and (is_every_sheet or key[1] in sheets)
    ]


def add_tables(folder: Folder, scripts: Sequence[Script]) -> None:
    """Answers that need a person, and are in no table yet, get a new one."""
    rows = defaultdict(list)
    for script in scripts:
        for line in script.lines:
            if not line.hand and (line.verdict.status == WRITTEN or line.doubt):
                who = str(script.student), script.paper.title, line.task.name
                rows[script.paper.title].append([*who, "", line.task.marks, "", line.version])
    for title, new in rows.items():
        new.sort(key=lambda row: str(row[2]))  # one question at a time, as they are read
        for start in range(0, len(new), MOST_ROWS):
            table = tabular.to_csv([COLUMNS, *new[start : start + MOST_ROWS]])
            folder.create(f"by-hand-{slug(title)}", ".csv", "\ufeff" + table)  # marked for Excel
