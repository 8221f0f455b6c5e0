"""Writing into a folder, where only what an earlier build left untouched may be replaced."""

import hashlib
import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from hrcourse.common import storage
from hrcourse.common.errors import InputError

MANIFEST = ".hrcourse-published.json"
FORMAT = {"format": "hrcourse-published", "version": 1}
SLIDES, SITE, INSTRUCTORS = "slides", "site", "instructor's site"
OLD_PART = "instructor"  # in a students' site of the first release, this has the solutions
ADVICE = "move it away, or choose another folder"


class Folder:
    """`kind` is what it is filled with."""

    def __init__(self, path: Path, kind: str) -> None:
        self.path, self._kind = path, kind
        with self._writing():
            if path.exists() and not path.is_dir():
                raise InputError(f"{path} is a file; name a folder")
            self._digests = self._read_manifest()

    def holds(self, name: str) -> bool:
        return name in self._digests and (self.path / name).is_file()

    def check(self, files: Mapping[str, bytes]) -> None:
        """Raise if one of the files would replace somebody's work."""
        with self._writing():
            for name, content in files.items():
                known = [*self._digests.get(name, []), _digest(content)]
                if self._is_taken(name) and not self._has(name, known):
                    why = "has been edited" if name in self._digests else "is not hrcourse's"
                    raise InputError(f"{self.path / name} {why}, so nothing was written; {ADVICE}")

    def write(self, files: Mapping[str, bytes], keep_others: bool = False) -> None:
        """All of the files, or none if one would replace somebody's work."""
        self.check(files)
        with self._writing():
            new = {name: [_digest(content)] for name, content in files.items()}
            either = self._digests | {n: self._digests.get(n, []) + new[n] for n in new}
            self._make()
            # Noted first, so that a build which is cut off can be run again.
            self._note(either)
            for name, content in files.items():
                storage.write_whole(self.path / name, content)
            others = {name: known for name, known in either.items() if name not in files}
            if not keep_others:
                for name in [name for name, known in others.items() if self._has(name, known)]:
                    self._remove(name)
            self._note({name: others[name] for name in others if self._is_taken(name)} | new)

    def move_out(self, part: str, other: "Folder") -> Path | None:
        """Get rid of a subfolder that a build made. Return where any work in it was moved to."""
        built = {
            name: known for name, known in self._digests.items() if name.startswith(f"{part}/")
        }
        with self._writing():
            for name in [name for name, known in built.items() if self._has(name, known)]:
                self._remove(name)
        if not built or not self._is_taken(part):
            return None
        with other._writing():
            other._make()
            names = (f"your-edits{f'-{n}' * (n > 1)}" for n in count(1))
            place = other.path / next(name for name in names if not other._is_taken(name))
            shutil.move(self.path / part, place)
        return place

    def _make(self) -> None:
        """A web server that runs under another account then cannot read the instructor's site."""
        self.path.mkdir(0o700 if self._kind == INSTRUCTORS else 0o777, parents=True, exist_ok=True)

    def _is_taken(self, name: str) -> bool:
        return (self.path / name).exists() or (self.path / name).is_symlink()

    def _has(self, name: str, digests: list[str]) -> bool:
        file = self.path / name
        is_plain = file.is_file() and not file.is_symlink()
        is_inside = file.resolve().is_relative_to(self.path.resolve())
        return is_plain and is_inside and _digest(file.read_bytes()) in digests

    def _remove(self, name: str) -> None:
        (self.path / name).unlink()
        with suppress(OSError):  # at the first folder that is not empty
            for parent in Path(name).parents[:-1]:
                (self.path / parent).rmdir()

    def _read_manifest(self) -> dict[str, list[str]]:
        file = self.path / MANIFEST
        if not file.exists():
            return {}
        try:
            manifest = json.loads(file.read_bytes())
            kind, version = manifest["kind"], manifest["version"]
            digests = {name: list(known) for name, known in manifest["files"].items()}
        except (ValueError, KeyError, TypeError, AttributeError):
            raise InputError(f"{file} is damaged; choose another folder") from None
        if version != FORMAT["version"]:
            raise InputError(f"{self.path} was built by a newer hrcourse; choose another folder")
        if kind != self._kind:
            raise InputError(f"{self.path} holds the {kind}; choose another for the {self._kind}")
        return digests

    def _note(self, digests: dict[str, list[str]]) -> None:
        manifest = FORMAT | {"kind": self._kind, "files": digests}
        storage.write_whole(self.path / MANIFEST, json.dumps(manifest, indent=1))
        self._digests = digests

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(f"cannot write to {self.path}: {error.strerror}") from None


def contents_of(path: Path) -> str | None:
    """The kind of build that a folder holds. A site with solutions counts as the instructor's."""
    try:
        manifest = json.loads((path / MANIFEST).read_bytes())
        has_solutions = any(name.startswith(f"{OLD_PART}/") for name in manifest["files"])
        return INSTRUCTORS if has_solutions else manifest["kind"]
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
