"""Lists what confined code may read: Python and its libraries, less whatever is hidden in them."""

import mimetypes
import os
import site
import sys
import sysconfig
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from hrcourse.common import storage

PACKAGE = Path(__file__).resolve().parents[1]
# Not a whole prefix, which may be the instructor's working folder too.
IN_A_PREFIX = ("bin", "lib", "lib64", "pyvenv.cfg", "Python", "Resources")
SYSTEM = (
    *("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/local/lib"),
    *("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/dev/urandom"),
    *("/etc/ssl/openssl.cnf", "/etc/crypto-policies", *map(str, mimetypes.knownfiles)),
    *("/System/Library", "/System/Volumes/Preboot/Cryptexes", "/private/var/db/dyld"),
    *("/opt/homebrew/Cellar", "/opt/homebrew/opt", "/usr/local/Cellar", "/usr/local/opt"),
)
# The solutions that come with this installation, or with another.
MATERIAL = ("hrcourse_material", "python*/*-packages/hrcourse_material")


def permitted(
    links: Path, hidden: Iterable[Path], packages: Iterable[str] = ()
) -> tuple[list[str], list[str]]:
    """The paths that may be read, and the folders from which to import.

    A folder that holds something hidden cannot be listed, and importing needs that. So a folder
    of links to the rest of it is made in `links`, and takes its place.
    """
    libraries = _libraries()
    ours = _existing([PACKAGE, *packages])
    roots = _existing([*ours, *libraries, *_linked_in(libraries), *_programs()])
    material = (found for root in roots for pattern in MATERIAL for found in root.glob(pattern))
    secrets = _existing([*hidden, *material, PACKAGE.parent / "solutions", storage.home()])
    paths = [path for root in roots for path in _without(root, secrets)]
    imports = [_linked(links / "course", ours)]
    for number, folder in enumerate(libraries):
        if folder in paths:
            imports.append(folder)
        elif folder not in secrets:
            imports.append(_linked(links / str(number), folder.iterdir()))
    return [*map(str, dict.fromkeys([links, *paths]))], [*map(str, imports)]


def _libraries() -> list[Path]:
    """Those folders of the import path that hold installed code, and not a user's own."""
    installed = _existing([*site.getsitepackages(), site.getusersitepackages()])
    standard = _existing(sysconfig.get_path(name) for name in ("stdlib", "platstdlib"))
    return [
        folder
        for folder in _existing(sys.path)
        if folder in installed
        or any(map(folder.is_relative_to, standard))
        or any(folder.glob("*.dist-info"))
    ]


def _linked_in(libraries: Iterable[Path]) -> Iterator[Path]:
    """Some installers fill a folder with links to packages that lie elsewhere."""
    for folder in libraries:
        for pattern in ("*/__init__.py", "*.libs/*", "*.py"):
            for real in map(Path.resolve, folder.glob(pattern)):
                if not real.is_relative_to(folder):
                    yield real.parent if "/" in pattern else real


def _programs() -> list[str | Path]:
    """Python itself, the system's programs, and the shared libraries that they load."""
    own = [Path(prefix, name) for prefix in (sys.prefix, sys.base_prefix) for name in IN_A_PREFIX]
    loaded = os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)
    return [*own, *SYSTEM, *filter(os.path.isabs, loaded)]


def _existing(paths: Iterable[str | Path]) -> list[Path]:
    return [*dict.fromkeys(Path(path).resolve() for path in paths if os.access(path, os.F_OK))]


def _without(path: Path, secrets: Collection[Path]) -> Iterator[Path]:
    """Paths that together cover this one, except for the secrets inside it."""
    if not any(secret.is_relative_to(path) for secret in secrets):
        yield path
    elif path not in secrets:
        for entry in path.iterdir():
            if not entry.is_symlink():  # what a link leads to is allowed in its own right, or not
                yield from _without(entry, secrets)


def _linked(folder: Path, entries: Iterable[Path]) -> Path:
    folder.mkdir(parents=True)
    for entry in entries:
        (folder / entry.name).symlink_to(entry)
    return folder
