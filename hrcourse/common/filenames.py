"""Naming a file after a person."""

import re
import sys
from collections.abc import Iterable, Iterator
from itertools import count

RESERVED = re.compile(r"(?i)con|prn|aux|nul|com\d|lpt\d")  # devices, on Windows


def file_names(people: Iterable[str]) -> Iterator[str]:
    """A stem for each that any system accepts, and that differs from the rest in more than case."""
    taken, encoding = set(), sys.getfilesystemencoding()
    for person in people:
        writable = person.encode(encoding, "replace").decode(encoding)
        stem = re.sub(r"[^\w ()-]", "_", writable)[:50].strip(" -") or "_"
        stem += "_" * bool(RESERVED.fullmatch(stem))
        names = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
        name = next(name for name in names if name.casefold() not in taken)
        taken.add(name.casefold())
        yield name
