"""The folder of marks. It remembers results, and what it wrote, so that no edit is lost."""

import csv
import hashlib
import io
import json
import re
from collections.abc import Container
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path

import hrcourse
from hrcourse.checks.exercise import Verdict
from hrcourse.common import storage, tabular
from hrcourse.common.errors import InputError
from hrcourse.marking.notebook_run import Limits, NotebookRun

DETAILS = "details.csv"
STATE, FORMAT, VERSION = "marking.json", "hrcourse-marking", 1


def holds_marks(folder: Path) -> bool:
    try:
        with (folder / STATE).open("rb") as file:
            return FORMAT.encode() in file.read(100)
    except OSError:
        return False


class Folder:
    def __init__(self, path: Path, limits: Limits) -> None:
        self.path, self.remarks = path, list[str]()
        self.results: dict[str, NotebookRun] = {}
        self._written: dict[str, str] = {}
        self.marked: set[tuple[str, str, str]] = set()  # each student, sheet and file, ever
        self._conditions = f"{_course_fingerprint()} {limits.seconds:g} {limits.megabytes}"
        try:
            state = json.loads((path / STATE).read_bytes())
            if state["version"] > VERSION:
                raise InputError(f"{path} was written by a later hrcourse; upgrade this one")
            self._written = dict(state["written"])
            self.marked = {(who, sheet, file) for who, sheet, file in state.get("marked", [])}
            if state["conditions"] == self._conditions:
                for key, (verdicts, problems, *_) in state["results"].items():
                    verdicts = {name: Verdict(*verdict) for name, verdict in verdicts.items()}
                    self.results[key] = NotebookRun(verdicts, problems)
        except InputError:
            raise
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            self.results = {}  # then everything is run again, and every file counts as edited
        self.marked |= _marked_in(path / DETAILS)

    def save(self) -> None:
        state = {"format": FORMAT, "version": VERSION, "conditions": self._conditions}
        results = {key: result for key, result in self.results.items() if result.is_final}
        kept = {"written": self._written, "marked": sorted(self.marked), "results": results}
        self._replace(STATE, json.dumps(state | kept))

    def write(self, name: str, text: str) -> None:
        """Write a file afresh. If somebody has changed it, theirs is kept under another name."""
        path, content = self.path / name, text.encode(errors="replace")
        try:
            old = path.read_bytes() if path.exists() else content
            if old != content and _digest(old) != self._written.get(name):
                names = (path.with_stem(f"{path.stem}-edited-{n}") for n in count(1))
                kept = path.rename(next(other for other in names if not other.exists()))
                self.remarks.append(
                    f"{name} had been edited, and your version is now {kept.name}. "
                    "Only marks in the by-hand tables reach the gradebook."
                )
        except OSError as error:
            raise _unwritable(path, error) from None
        self._replace(name, content.decode())
        self._written[name] = _digest(content)

    def remove_all_but(self, kept: Container[str], pattern: str) -> None:
        """An old file would pass for today's marks. One that somebody has changed stays."""
        for path in sorted(self.path.glob(pattern)):
            name = path.relative_to(self.path).as_posix()
            with suppress(OSError):
                if name not in kept and _digest(path.read_bytes()) == self._written.get(name):
                    path.unlink()
                    del self._written[name]

    def create(self, stem: str, suffix: str, text: str) -> None:
        """Write a file that is the instructor's from now on, under a name that is free."""
        names = (f"{stem}{f'-{n}' * (n > 1)}{suffix}" for n in count(1))
        self._replace(next(name for name in names if not (self.path / name).exists()), text)

    def _replace(self, name: str, text: str) -> None:
        try:
            storage.write_whole(self.path / name, text)
        except OSError as error:
            raise _unwritable(self.path / name, error) from None


def slug(title: str) -> str:
    return re.sub(r"\W+", "-", title.lower())


def _marked_in(details: Path) -> set[tuple[str, str, str]]:
    """Whose each file was taken to be in the last run."""
    try:
        rows = csv.DictReader(io.StringIO(tabular.decoded(details.read_bytes())), restval="")
        return {(row["Student"], row["Sheet"], row["File"]) for row in rows}
    except (OSError, KeyError, csv.Error):
        return set()


def _unwritable(path: Path, error: OSError) -> InputError:
    return InputError(f"cannot write {path}: {error.strerror}; close it, or choose another --out")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]


@cache
def _course_fingerprint() -> str:
    """A mended check must be applied to work that was marked before."""
    sources = sorted(Path(hrcourse.__file__).parent.rglob("*.py"))
    return _digest(b"".join(path.read_bytes() for path in sources))
