"""Reporting on long computations. A watcher is called with a few words, and may raise to stop."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeAlias, TypeVar

Item = TypeVar("Item")
Watcher: TypeAlias = Callable[[str], object]
REPORT_SECONDS = 0.2
QUIET_SECONDS = 2.0


def counted(items: Iterable[Item], what: str, watcher: Watcher | None) -> Iterator[Item]:
    """The items, with the watcher told a few times a second how many there have been."""
    due = time.monotonic() + REPORT_SECONDS
    for count, item in enumerate(items):
        if watcher and time.monotonic() >= due:
            watcher(f"{what}: {count:,} so far")
            due = time.monotonic() + REPORT_SECONDS
        yield item


@contextmanager
def status_line() -> Iterator[Watcher]:
    """A watcher that keeps one line up to date, once the wait becomes noticeable."""
    start, width, shown = time.monotonic(), 0, 0.0
    # Jupyter paints stderr red, as if something had gone wrong.
    stream = sys.stdout if type(sys.stderr).__module__.startswith("ipykernel") else sys.stderr

    def show(words: str) -> None:
        nonlocal width, shown
        elapsed = time.monotonic() - start
        if elapsed >= max(QUIET_SECONDS, shown + QUIET_SECONDS / 2):
            shown = elapsed
            line = f"{words} ({elapsed:.0f} s; interrupt to stop)"
            width = max(width, len(line))
            print(f"\r{line:{width}}", end="", file=stream, flush=True)

    try:
        yield show
    finally:
        if width:
            print(f"\r{'':{width}}\r", end="", file=stream, flush=True)
