"""A progress bar for a notebook or a terminal. It shows only once the wait is noticeable."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from hrcourse.common.waiting import REPORT_SECONDS

Progress: TypeAlias = Callable[[int, int], object]  # games done, and games in all
WIDTH = 24
SETTLING_SECONDS = 5  # before which the pace is mostly that of starting up


def words(done: int, total: int, seconds: float = 0) -> str:
    """After a while, and with minutes to go, it says how many at the pace so far."""
    minutes = round(seconds * (total - done) / done / 60) if seconds >= SETTLING_SECONDS else 0
    return f"{done:,} of {total:,} games" + f", about {minutes:,} minutes left" * (minutes > 1)


class _InNotebook:
    def __init__(self) -> None:
        self._handle: Any = None

    def draw(self, done: int, total: int, text: str) -> None:
        from IPython.display import display

        meter = f'<progress value="{done}" max="{total}" aria-label="Games played"></progress>'
        shown = {"text/html": f"{meter} {text}", "text/plain": text}
        if self._handle:
            self._handle.update(shown, raw=True)
        else:
            self._handle = display(shown, raw=True, display_id=True)

    def clear(self) -> None:
        if self._handle:
            self._handle.update({"text/html": "", "text/plain": ""}, raw=True)


class _InTerminal:
    def __init__(self) -> None:
        self._line = ""

    def draw(self, done: int, total: int, text: str) -> None:
        if sys.stderr.isatty():
            line = f"[{'#' * (WIDTH * done // total):{WIDTH}}] {text}"
            self._line = line.ljust(len(self._line))
            print(f"\r{self._line}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._line:
            print(f"\r{' ' * len(self._line)}\r", end="", file=sys.stderr, flush=True)


@contextmanager
def bar() -> Iterator[Progress]:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    screen = _InNotebook() if hasattr(shell, "kernel") else _InTerminal()
    start = time.monotonic()
    due = start + REPORT_SECONDS

    def show(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            screen.draw(done, total, words(done, total, time.monotonic() - start))
            due = time.monotonic() + REPORT_SECONDS

    try:
        yield show
    finally:
        screen.clear()
