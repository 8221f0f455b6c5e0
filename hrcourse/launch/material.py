"""Finding the lessons and sheets, and copying them for a student to work in.

A folder of copies lists the edition of each file that it was given. That tells a student's
changes apart from the course's corrections, so that an upgrade can deliver one and keep the other.
"""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.util import find_spec
from itertools import count
from pathlib import Path

from hrcourse.common.errors import InputError

FIRST_LESSON = "notebooks/00-start-here.ipynb"
CHECKOUT = Path(__file__).parents[2]
EDITIONS = ".hrcourse-editions.json"
HEADING = {"format": "hrcourse-editions", "version": 1}


@dataclass
class Delivery:
    """What became of each file, by its path within the folder."""

    copied: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    beside: dict[str, str] = field(default_factory=dict)

    def news(self) -> list[str]:
        """A line for each correction."""
        return [f"Updated {name}, which you had not changed." for name in self.replaced] + [
            f"Kept your {name}. The new edition is beside it, as {new}."
            for name, new in self.beside.items()
        ]


def holds_course(folder: Path) -> bool:
    return (folder / FIRST_LESSON).is_file()


def source() -> Path:
    """The folder that holds notebooks/, exercises/ and solutions/: a checkout, or the wheel's."""
    if holds_course(CHECKOUT):
        return CHECKOUT
    spec = find_spec("hrcourse_material")
    if spec is None or not spec.submodule_search_locations:
        raise InputError("the lessons are missing from this installation; install hrcourse again")
    return Path(next(iter(spec.submodule_search_locations)))


def is_source(folder: Path) -> bool:
    """Whether these are the originals, here or in another clone, which an upgrade replaces."""
    return (folder / "hrcourse" / "course").is_dir() or folder.resolve() == source().resolve()


def outdated(folder: Path) -> list[str]:
    """The files of which the course has another edition than the folder was last given."""
    given = _editions(folder)
    return [
        name
        for name, content in _originals(solutions=(folder / "solutions").is_dir())
        if name in given and given[name] != _edition(content)
    ]


def copy_to(folder: Path, solutions: bool = False, update: bool = False) -> Delivery:
    """Copy the files that the folder lacks.

    With `update`, a new edition replaces a file that is still byte for byte as it was copied.
    Beside any other it gets a name of its own, once.
    """
    if is_source(folder):
        raise InputError(f"{folder} holds the course's originals; name another folder to work in")
    given, delivery = _editions(folder), Delivery()
    has_solutions = update and (folder / "solutions").is_dir()
    try:
        for name, content in _originals(solutions or has_solutions):
            copy, edition = folder / name, _edition(content)
            if _create(copy, content):
                delivery.copied.append(name)
            elif (present := _edition_at(copy)) == edition or given.get(name) == edition:
                delivery.kept.append(name)
            elif not update:
                delivery.kept.append(name)
                continue
            elif present == given.get(name) and not copy.is_symlink():
                _replace(copy, content)
                delivery.replaced.append(name)
            else:
                delivery.beside[name] = _create_beside(copy, content).name
            given[name] = edition
        _replace(folder / EDITIONS, json.dumps(HEADING | {"files": given}, indent=1))
    except OSError as error:
        raise InputError(f"cannot write to {folder}: {error.strerror}") from None
    return delivery


def _originals(solutions: bool) -> Iterator[tuple[str, bytes]]:
    root = source()
    for part in ["notebooks", "exercises", *["solutions"] * solutions]:
        for original in sorted((root / part).glob("*.ipynb")):
            yield f"{part}/{original.name}", original.read_bytes()


def _edition(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _edition_at(path: Path) -> str:
    try:
        return _edition(path.read_bytes())
    except OSError:
        return "unreadable"


def _editions(folder: Path) -> dict[str, str]:
    """A list that is lost or damaged counts as empty, and then no file is ever replaced."""
    try:
        stored = json.loads((folder / EDITIONS).read_bytes())
        version, files = int(stored["version"]), dict(stored["files"])
    except (OSError, ValueError, TypeError, KeyError):
        return {}
    if version != HEADING["version"]:
        raise InputError(f"{folder} was filled by a later release; upgrade hrcourse")
    return files


def _create(path: Path, content: bytes) -> bool:
    """Write a file unless there is one. Half a file is removed, or it would pass for work."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()
        raise
    return True


def _create_beside(path: Path, content: bytes) -> Path:
    names = (path.with_stem(f"{path.stem}-updated{f'-{n}' * (n > 1)}") for n in count(1))
    return next(n for n in names if _create(n, content) or _edition_at(n) == _edition(content))


def _replace(path: Path, content: str | bytes) -> None:
    from hrcourse.common import (
        storage,  # it needs a package, and the doctor reads this module without any
    )

    storage.write_whole(path, content)
