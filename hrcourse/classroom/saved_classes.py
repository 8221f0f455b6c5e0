"""The classes on this machine: one database each, in the course's own folder."""

import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date, datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from hrcourse.classroom.database import Database
from hrcourse.common import storage
from hrcourse.common.errors import InputError, quoted
from hrcourse.common.words import counted

NAME = re.compile(r"\w[\w .-]{0,59}(?<![ .])")
SUFFIX = ".sqlite"
STILL_TODAY_SECONDS = 6 * 3600


class Listing(NamedTuple):
    name: str
    used: float
    about: str
    is_open: bool

    def __str__(self) -> str:
        return f"{self.name:24}{datetime.fromtimestamp(self.used):%Y-%m-%d %H:%M}  {self.about}"


def folder() -> Path:
    return storage.home() / "classes"


def path_of(name: str) -> Path:
    if not NAME.fullmatch(name):
        raise InputError(
            f"a class's name has up to 60 letters, digits, spaces, - and _, unlike {quoted(name)}"
        )
    return folder() / f"{name}{SUFFIX}"


def existing(name: str) -> Path:
    if not (path := path_of(name)).exists():
        known = ", ".join(entry.name for entry in listed()[:10]) or "none yet"
        deleted = "hrcourse class --list shows any that were deleted"
        raise InputError(f"there is no class called {quoted(name)}; there are {known}. {deleted}")
    return path


def listed(within: Path | None = None) -> list[Listing]:
    """The latest first."""
    paths = (within or folder()).glob(f"*{SUFFIX}")
    return sorted(map(_listing, paths), key=lambda entry: -entry.used)


def _listing(path: Path) -> Listing:
    try:
        with closing(Database(path)) as database:
            facts, students = database.facts(), len(database.students())
    except (InputError, sqlite3.Error) as error:
        return Listing(path.stem, path.stat().st_mtime, f"damaged: {error}", False)
    state = facts.get("state", {})
    is_open = not state.get("ended")
    about = f"{counted(students, 'student')}, {counted(state.get('number', 0), 'game')}"
    used = facts.get("used") or path.stat().st_mtime
    return Listing(path.stem, used, about + ", ended" * (not is_open), is_open)


def default_name() -> str:
    """The class that was cut off a little while ago, if any, or else a new one."""
    for entry in listed()[:1]:
        if entry.is_open and time.time() - entry.used < STILL_TODAY_SECONDS:
            return entry.name
    return free_name(str(date.today()))


def free_name(wanted: str) -> str:
    names = (wanted if n == 1 else f"{wanted[:55]}-{n}" for n in count(1))
    return next(name for name in names if not path_of(name).exists())


@contextmanager
def held(path: Path) -> Iterator[None]:
    """Keep any other server off a class. The system lets go if this process is killed."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock = sqlite3.connect(path.with_suffix(".lock"), timeout=0.5)
    except (OSError, sqlite3.Error) as error:
        raise InputError(f"cannot write in {path.parent}: {error}") from None
    with closing(lock):
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise InputError(f"the class {path.stem} is running; stop it first") from None
        yield
