"""What a bot did wrong, and where, in words for its author."""

import linecache
import os
import re
import sysconfig
import traceback
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hrcourse.common.words import printable

INSTALLED = [Path(sysconfig.get_path("stdlib")).resolve(), Path(__file__).resolve().parents[2]]
DUMPED_FRAME = re.compile(r'^  File "(.*)", line (\d{1,9}) in (.*)', re.MULTILINE)
MAX_CAUSE = 300


class Place(NamedTuple):
    file: str
    line: int
    function: str

    def __str__(self) -> str:
        # A notebook's cell has a made-up file name, which would mean nothing to its author.
        where = Path(self.file).name if Path(self.file).is_file() else "its cell"
        inside = "" if self.function == "<module>" else f", in {self.function}"
        code = printable(linecache.getline(self.file, self.line), 120)
        return printable(f"line {self.line} of {where}{inside}", 200) + (code and f": {code}")


class Fault(NamedTuple):
    """Round 0 is the loading of the bot. A fatal fault would be too slow to go on repeating."""

    seat: int
    round: int
    cause: str
    place: Place | None = None
    fatal: bool = False

    def __str__(self) -> str:
        when = f"in round {self.round}" if self.round else "while loading"
        at = f" At {self.place}" if self.place else ""
        return f"{when}, {printable(self.cause, MAX_CAUSE).rstrip('.')}.{at}"


@cache
def is_own(file: str) -> bool:
    """Whether code from this file is the user's, rather than Python's, a package's or ours."""
    path = Path(os.path.realpath(file)) if Path(file).is_absolute() else Path(file)
    if file.startswith("<frozen") or {"site-packages", "dist-packages"} & set(path.parts):
        return False
    return not any(path.is_relative_to(folder) for folder in INSTALLED)


def _innermost(places: Iterable[Place]) -> Place | None:
    own = [place for place in places if is_own(place.file)]
    # Python's generated methods and the worker's own start come from "<string>" too.
    named = [place for place in own if place.file != "<string>"]
    return next(iter(named or [place for place in own if place.function != "<module>"]), None)


def raised(error: BaseException, seat: int, round: int) -> Fault:
    frames = reversed(list(traceback.walk_tb(error.__traceback__)))
    place = _innermost(Place(f.f_code.co_filename, n, f.f_code.co_name) for f, n in frames)
    try:
        detail = str(error)[: MAX_CAUSE * 2]
    except Exception:
        detail = ""
    if isinstance(error, SyntaxError) and error.filename and error.lineno and not place:
        place, detail = Place(error.filename, error.lineno, "<module>"), error.msg
    if isinstance(error, SystemExit):
        cause = "it called exit() instead of returning a move"
    elif isinstance(error, EOFError) and "reading a line" in detail:
        cause = "it called input(), but nobody can type in a tournament"
    else:
        cause = f"it raised {type(error).__name__}{detail and ': '}{detail}"
    return Fault(seat, round, cause, place, fatal=isinstance(error, MemoryError))


def dumped(dump: str) -> Place | None:
    """Where a process was, from what faulthandler wrote as it ended."""

    def unescaped(text: str) -> str:
        escape = r"\\(x[89a-f][0-9a-f]|u[0-9a-f]{4}|U000[0-9a-f]{5})"
        return re.sub(escape, lambda found: chr(int(found[1][1:], 16)), text)

    frames = DUMPED_FRAME.findall(dump.rpartition("(most recent call first)")[2])
    return _innermost(Place(unescaped(f), int(n), unescaped(name)) for f, n, name in frames)


def overdue(allowed: float, last_move: float) -> str:
    if last_move > allowed / 2:
        return f"it was still running after {allowed:g} seconds"
    return f"it had thought for more than {allowed:g} seconds in one game"
