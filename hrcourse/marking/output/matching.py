"""Finds a download's students and groups among the rows of the platform's class list."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hrcourse.common.errors import InputError
from hrcourse.marking.class_list_headings import words
from hrcourse.marking.class_lists import NUMBERED, ClassList, ClassListEntry
from hrcourse.marking.intake.platforms import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE
from hrcourse.marking.intake.students import Submitter

NUMBER = re.compile(r"\d+([.,]\d+)?")
MODIFIED = re.compile(r"[' ]*-|(?=.*\d{4}).*\d ?[:.h時] ?\d\d.*")
NOT_IN_FILE_NAMES = re.compile(r"""[&<>"`|':\\/*?]""")
GROUP = re.compile(r"gr(ou|u|oe)p|teams?$|equip|squad|pairs?$|table$|skupin|групп|组|グループ|그룹")
ARTICLES = ("the", "les", "los", "las", "die", "gli", "os", "as", "i")
WORKSHEET = (
    "Identifier",
    "Full name",
    "Grade",
    "Maximum grade",
    "Can change",
    "Last modified (grade)",
)


class WorksheetColumns(NamedTuple):
    grade: int
    modified: int


def presumed_worksheet(students: Sequence[Submitter], marks: int) -> ClassList | None:
    """Moodle's worksheet in English, unless any folder may be a group's: then all of them are."""
    are_plural = len(students) > 1 and all(student.name.endswith("s") for student in students)
    if are_plural or not all(student.id and _is_personal(student.name) for student in students):
        return None
    rows = ([f"Participant {s.id}", s.name, "", str(marks), "Yes", "-"] for s in students)
    entries = [ClassListEntry(row[1], row[0], dict(enumerate(row)), 0) for row in rows]
    return ClassList(dict(enumerate(WORKSHEET)), {"id": 0, "whole": 1}, entries, [])


def _is_personal(name: str) -> bool:
    said = words(name)
    is_plain = not any(GROUP.search(word) or re.search(r"\d", word) for word in said)
    is_full = len(said) > 1 and len(said[-1]) > 1 and said[0] not in ARTICLES
    return said == ["participant"] or (is_plain and is_full)


def places(
    students: Sequence[Submitter], export: ClassList | None
) -> dict[Submitter, list[ClassListEntry]]:
    """Each student's row, or each member's. A row that two could claim is given to neither."""
    found = {student: _rows(student, export) for student in students}
    claims = Counter(entry.id for entries in found.values() for entry in entries)
    return {
        student: entries
        for student, entries in found.items()
        if entries and all(entry.id and claims[entry.id] == 1 for entry in entries)
    }


def _rows(student: Submitter, export: ClassList | None) -> list[ClassListEntry]:
    if student.platform in (CANVAS, BLACKBOARD) and student.id:
        return [ClassListEntry(student.name, student.id, {}, 0)]
    if export is None or student.platform == CANVAS:
        return []
    if student.platform == MOODLE:
        return _participants(student, export)
    named = [e for e in export.entries if student.platform == BRIGHTSPACE and _is(student, e)]
    if named or NUMBER.fullmatch(student.name):  # a number would be found among the marks
        return named * (len(named) == 1)
    return _members(student, export, sorted({*export.header} - {*export.columns.values()}))


def _is(student: Submitter, entry: ClassListEntry) -> bool:
    """Brightspace writes a name either way round, and some sites add the username or number."""
    said, keys = words(student.name), [words(t) for t in entry.cells.values() if t[0] == "#"]
    forms = [words(entry.name), *keys, *(key + words(entry.name) for key in keys)]
    return bool(said) and sorted(said) in map(sorted, forms)


def _participants(student: Submitter, export: ClassList) -> list[ClassListEntry]:
    """A folder's number may be a group's, so it counts only if the name agrees too."""
    grade, said = worksheet_columns(export).grade, _file_words(student.name)
    entries = [entry._replace(id=entry.cells[0]) for entry in export.entries]
    for entry in entries:
        if (numbered := NUMBERED.fullmatch(entry.id)) and entry.id[numbered.end(1) :] == student.id:
            names = [_file_words(entry.name), _file_words(numbered[1])]  # the second is anonymous
            if any(name and {*name} <= {*said} for name in names):
                return [entry]
    return _members(student, export._replace(entries=entries), range(2, grade))


def _members(group: Submitter, export: ClassList, columns: Sequence[int]) -> list[ClassListEntry]:
    """Those with the group's name in some column, if no other group's folder would look alike."""
    name = _file_words(group.name)
    found = [
        (entry, (col, entry.cells[col]))
        for entry in export.entries
        for col in columns
        if name and _file_words(entry.cells.get(col, "")) == name
    ]
    return [entry for entry, _ in found] if len({place for _, place in found}) == 1 else []


def _file_words(name: str) -> list[str]:
    return words(NOT_IN_FILE_NAMES.sub("", name))


def worksheet_columns(export: ClassList) -> WorksheetColumns:
    """Told by their values, since the headings are in the instructor's language.

    The grade stands before the maximum, which is the same in every row and is followed by words.
    The last column of dates says when the grade was changed.
    """

    def values(col: int) -> set[str]:
        return {entry.cells.get(col, "") for entry in export.entries}

    def are(pattern: re.Pattern[str], texts: set[str]) -> bool:
        return all(map(pattern.fullmatch, texts))

    grades = [
        col
        for col in export.header
        if are(NUMBER, values(col) - {""} | values(col + 1))
        and len(values(col + 1)) == 1
        and all(text[:1].isalpha() for text in values(col + 2))
    ]
    dates = [col for col in export.header if are(MODIFIED, values(col))]
    if not (grades and dates and grades[-1] < dates[-1] and are(NUMBERED, values(0))):
        raise InputError(
            "for Moodle, --students needs the assignment's grading worksheet as it was "
            "downloaded, and the assignment must be graded in points"
        )
    return WorksheetColumns(grades[-1], dates[-1])
