"""A progress bar for a notebook or a terminal. It shows only once the wait is noticeable."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from hrcourse.waiting import REPORT_SECONDS

Progress: TypeAlias = Callable[[int, int], object]  # games done, and games in all
WIDTH = 24


def words(done: int, total: int) -> str:
    return f"{done:,} of {total:,} games"


class _InNotebook:
    def __init__(self) -> None:
        self._handle: Any = None

    def draw(self, done: int, total: int) -> None:
        from IPython.display import display

        meter = f'<progress value="{done}" max="{total}" aria-label="Games played"></progress>'
        shown = {"text/html": f"{meter} {words(done, total)}", "text/plain": words(done, total)}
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

    def draw(self, done: int, total: int) -> None:
        if sys.stderr.isatty():
            self._line = f"[{'#' * (WIDTH * done // total):{WIDTH}}] {words(done, total)}"
            print(f"\r{self._line}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._line:
            print(f"\r{' ' * len(self._line)}\r", end="", file=sys.stderr, flush=True)


@contextmanager
def bar() -> Iterator[Progress]:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    screen = _InNotebook() if hasattr(shell, "kernel") else _InTerminal()
    due = time.monotonic() + REPORT_SECONDS

    def show(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            screen.draw(done, total)
            due = time.monotonic() + REPORT_SECONDS

    try:
        yield show
    finally:
        screen.clear()
