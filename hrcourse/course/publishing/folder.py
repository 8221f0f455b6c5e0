"""Writing into a folder, where only what an earlier build left untouched may be replaced."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from hrcourse import storage
from hrcourse.errors import InputError

MANIFEST = ".hrcourse-published.json"
FORMAT = {"format": "hrcourse-published", "version": 1}
ADVICE = "move it away, or choose another folder"


class Folder:
    """`kind` is the command that fills it."""

    def __init__(self, path: Path, kind: str) -> None:
        self.path, self._kind = path, kind
        with self._writing():
            if path.exists() and not path.is_dir():
                raise InputError(f"{path} is a file; name a folder")
            self._digests = self._read_manifest()

    def holds(self, name: str) -> bool:
        return name in self._digests and (self.path / name).is_file()

    def write(self, files: Mapping[str, bytes], keep_others: bool = False) -> None:
        """All of the files, or none if one would replace somebody's work."""
        with self._writing():
            new = {name: [_digest(content)] for name, content in files.items()}
            either = self._digests | {n: self._digests.get(n, []) + new[n] for n in new}
            for name in files:
                if self._is_taken(name) and not self._has(name, either[name]):
                    why = "has been edited" if name in self._digests else "is not hrcourse's"
                    raise InputError(f"{self.path / name} {why}, so nothing was written; {ADVICE}")
            # Noted first, so that a build which is cut off can be run again.
            self._note(either)
            for name, content in files.items():
                storage.write_whole(self.path / name, content)
            others = {name: known for name, known in either.items() if name not in files}
            if not keep_others:
                for name in [name for name, known in others.items() if self._has(name, known)]:
                    self._remove(name)
            self._note({name: others[name] for name in others if self._is_taken(name)} | new)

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


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
