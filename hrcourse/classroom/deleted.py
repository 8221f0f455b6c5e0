"""Deleted classes, which wait in a folder of their own until they are restored or erased."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from hrcourse.classroom import saved_classes
from hrcourse.classroom.database import Database
from hrcourse.common.errors import InputError, quoted

PARTS = ("", "-journal", "-wal", "-shm")  # the files that SQLite may keep for one database


def _folder() -> Path:
    return saved_classes.folder() / "deleted"


def listed() -> list[saved_classes.Listing]:
    return saved_classes.listed(_folder())


def delete(name: str) -> str:
    """Return the name that it is kept under. No class's own name has brackets."""
    path = saved_classes.existing(name)
    places = (_folder() / f"{name}{f' ({n})' * (n > 1)}{saved_classes.SUFFIX}" for n in count(1))
    with saved_classes.held(path), _changing(name):
        _folder().mkdir(exist_ok=True)
        place = next(place for place in places if not place.exists())
        _move(path, place)
    path.with_suffix(".lock").unlink(missing_ok=True)
    return place.stem


def restore(name: str) -> str:
    """Return the name that it has again, which is numbered if another class has taken its own."""
    path = _existing(name)
    place = saved_classes.path_of(saved_classes.free_name(name.partition(" (")[0]))
    with saved_classes.held(place), _changing(name):
        _move(path, place)
    return place.stem


def erase(name: str) -> None:
    path = _existing(name)
    with _changing(name):
        for part in PARTS:
            Path(f"{path}{part}").unlink(missing_ok=True)


def _existing(name: str) -> Path:
    paths = {path.stem: path for path in sorted(_folder().glob(f"*{saved_classes.SUFFIX}"))}
    if name not in paths:
        known = f"the deleted ones are {', '.join(paths)}" if paths else "none has been deleted"
        raise InputError(f"there is no deleted class called {quoted(name)}; {known}")
    return paths[name]


def _move(old: Path, new: Path) -> None:
    with suppress(InputError):  # a damaged class is moved as it is
        # This takes in any log that a killed server left, so that one file has everything.
        Database(old).close()
    for part in PARTS:
        if (file := Path(f"{old}{part}")).exists():
            file.rename(f"{new}{part}")


@contextmanager
def _changing(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot move or erase the class {name}: {error.strerror}") from None
