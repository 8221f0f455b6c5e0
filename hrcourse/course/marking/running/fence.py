"""Keeps a careless notebook from changing files or ending processes that are not its own.

This is no sandbox: it sees only what goes through Python in this process.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

MOST_FILES, MOST_FILE_BYTES = 100, 20_000_000
WRITING = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
# For each of Python's audit events, how many of its first arguments are paths that it changes.
CHANGES = {
    **dict.fromkeys(["os.remove", "os.rmdir", "os.mkdir", "os.truncate", "os.chmod"], 1),
    **dict.fromkeys(["os.chown", "os.utime", "shutil.rmtree", "sqlite3.connect"], 1),
    **dict.fromkeys(["os.rename", "os.link", "os.symlink", "shutil.move"], 2),
}


def put_up(megabytes: int) -> None:
    own = [Path.cwd().resolve(), Path(os.environ["MPLCONFIGDIR"]).resolve()]

    written: set[str] = set()

    def require_own(path: Any) -> None:
        if isinstance(path, int) or os.fsdecode(path) == os.devnull:
            return
        if not any(map(Path(os.fsdecode(path)).resolve().is_relative_to, own)):
            raise PermissionError("while it is marked, a notebook may write only in its own folder")

    def watch(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and arguments[2] & WRITING:
            require_own(arguments[0])
            if len(written | {str(arguments[0])}) > MOST_FILES:
                raise PermissionError(f"a notebook may write at most {MOST_FILES} files")
            written.add(str(arguments[0]))
        elif event in CHANGES:
            for path in arguments[: CHANGES[event]]:
                require_own(path)
        elif event in ("os.kill", "os.killpg") and not _is_ours(arguments[0]):
            raise PermissionError("while it is marked, a notebook may end only its own processes")

    _limit(megabytes)
    sys.addaudithook(watch)


def _is_ours(pid: int) -> bool:
    import psutil

    return pid in [os.getpid(), *(p.pid for p in psutil.Process().children(recursive=True))]


def _limit(megabytes: int) -> None:
    """Memory is watched from outside. This stops what would grow too fast for that."""
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: MOST_FILE_BYTES}
        if sys.platform == "linux":
            limits[resource.RLIMIT_DATA] = (2 * megabytes + 500) * 10**6
        for kind, most in limits.items():
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))
