"""Draws each student's numbers, and writes their copy of an assessed paper and the key."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from hrcourse.checks.course import Course
from hrcourse.common import storage, tabular
from hrcourse.common.errors import InputError
from hrcourse.common.filenames import file_names
from hrcourse.marking.assessing import keys, notebook
from hrcourse.marking.assessing.keys import Copy


def copy_for(course: Course, paper: str, student: str, seed: str) -> Copy:
    """It depends on nobody else, so a latecomer changes no other copy."""

    def digest(purpose: str) -> str:
        message = f"{paper}/{student}/{purpose}"
        return hmac.new(seed.encode(errors="replace"), message.encode(), "sha256").hexdigest()

    numbers = {
        name: q.draw(Random(digest(name))) for name, q in course.paper(paper).questions.items()
    }
    # With the numbers in it, a ticket names one copy even if a later release draws others.
    return Copy(paper, student, f"T-{digest(str(numbers))[:12]}", numbers)


def write(
    course: Course, paper: str, folder: Path, students: Sequence[str], seed: str | None
) -> None:
    course.paper(paper)  # a wrong name is refused first
    seed = seed or secrets.token_hex(12)
    try:
        if folder.exists() and any((folder / part).exists() for part in ("papers", "key")):
            raise InputError(f"{folder} holds papers already; choose another folder")
        copies = [copy_for(course, paper, student, seed) for student in students]
        key = keys.to_json(seed, copies)
        spare = keys.spares_folder() / f"{hashlib.sha256(key.encode()).hexdigest()[:12]}.json"
        storage.write_whole(folder / "key" / keys.NAME, key)
        storage.write_whole(spare, key)
        storage.write_whole(
            folder / "key/answers.csv", "\ufeff" + tabular.to_csv(_answers(course, copies))
        )
        for copy, name in zip(copies, file_names(students), strict=True):
            storage.write_whole(
                folder / "papers" / f"{name}.ipynb", notebook.text(course, copy, False)
            )
            storage.write_whole(folder / "key" / f"{name}.ipynb", notebook.text(course, copy, True))
    except OSError as error:
        raise InputError(f"cannot write {error.filename or folder}: {error.strerror}") from None


def _answers(course: Course, copies: Sequence[Copy]) -> Iterator[list[str]]:
    yield ["Student", "Copy", "Exercise", "Answer"]
    for copy in copies:
        for q in course.paper(copy.paper).questions.values():
            answer = q.posed(copy.numbers[q.name]).answer
            if q.form and not answer.startswith("def "):
                # The name in front keeps a spreadsheet from reading 3/7 as a date.
                plain = re.sub(r"sp\.Rational\((-?\d+), (\d+)\)", r"\1/\2", answer)
                yield [copy.student, copy.ticket, q.name, f"{q.name} = {plain}"]
