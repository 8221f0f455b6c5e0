"""Reports what a student's Python tries to reach, so that the instructor can be told.

It is the system that denies access. This only writes a line to standard error, as other programs
do when they are denied, and the supervisor collects those lines.
"""

import errno
import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

WRITING = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
# For each of Python's audit events, how many of its first arguments are paths that it changes.
CHANGES = {
    **dict.fromkeys(["os.remove", "os.rmdir", "os.mkdir", "os.truncate", "os.chmod"], 1),
    **dict.fromkeys(["os.chown", "os.utime", "shutil.rmtree", "sqlite3.connect"], 1),
    **dict.fromkeys(["os.rename", "os.link", "os.symlink", "shutil.move"], 2),
}
READS = ("open", "os.listdir", "os.scandir")
LOOKUPS = ("socket.getaddrinfo", "socket.gethostbyname")
# Libraries look for fonts and settings in these places, and do without.
ROUTINE = re.compile(
    r"/(private/)?(etc|sys|dev|proc|System|Library|usr/(local/)?share|var/cache)\b"
)
PROCESS_SECRETS = re.compile(r"/proc/\d+/(environ|cmdline|mem)")


def report(what: str) -> None:
    with suppress(OSError):
        os.write(2, f"\n{what}: Permission denied\n".encode(errors="replace"))


def report_error(error: BaseException) -> None:
    """A refusal that no audit event foretold, such as that of a signal."""
    if isinstance(error, PermissionError) and error.errno == errno.EPERM:
        report("reaching the network or another process")


def watch(readable: Iterable[str] | None, scratch: Path) -> None:
    """A write outside the scratch folder is stopped here too, for runs that are unconfined."""
    own = (f"{scratch}{os.sep}", f"{os.path.realpath(os.devnull)}{os.sep}")
    allowed = (*own, *(f"{path}{os.sep}" for path in readable or ()))

    def outside(path: Any, folders: tuple[str, ...]) -> str:
        real = "" if isinstance(path, int | None) else os.path.realpath(os.fsdecode(path))
        return "" if f"{real}{os.sep}".startswith(folders) else real

    def write(path: Any) -> None:
        if real := outside(path, own):
            report(f"writing {real}")
            raise PermissionError("handed-in code may write only in its own folder")

    def read(path: Any) -> None:
        real = outside(path, allowed)
        is_telling = not ROUTINE.match(real) or PROCESS_SECRETS.match(real)
        if real and is_telling and os.access(real, os.F_OK):
            report(f"reading {real}")

    def hear(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and arguments[2] & WRITING:
            write(arguments[0])
        elif event in CHANGES:
            for path in arguments[: CHANGES[event]]:
                write(path)
        elif readable and event in READS:
            read(arguments[0])
        elif readable and event in LOOKUPS:
            report(f"connecting to {arguments[0]}")

    sys.addaudithook(hear)
