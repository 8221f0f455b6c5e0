"""Callbacks by which long work reports how far it has got. Either kind may raise to stop it."""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias, TypeVar

Item = TypeVar("Item")
Watcher: TypeAlias = Callable[[str], object]  # a few words
Progress: TypeAlias = Callable[[int, int], object]  # how many are done, and how many in all
REPORT_SECONDS = 0.2


def counted(items: Iterable[Item], what: str, watcher: Watcher | None) -> Iterator[Item]:
    """The items, with the watcher told a few times a second how many there have been."""
    due = time.monotonic() + REPORT_SECONDS
    for count, item in enumerate(items):
        if watcher and time.monotonic() >= due:
            watcher(f"{what}: {count:,} so far")
            due = time.monotonic() + REPORT_SECONDS
        yield item
