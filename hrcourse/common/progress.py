"""Progress bars, drawn by tqdm. A short wait shows nothing, and a log gets plain lines."""

import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

from tqdm import tqdm

from hrcourse.common.waiting import Item, Progress, Watcher

QUIET_SECONDS = 2.0
REDRAW_SECONDS = 0.2
LOG_SECONDS = 10.0
COUNT = "{n:,} of {total:,} {unit}, {remaining} left"
WORDS = "{desc} ({elapsed}; interrupt to stop)"


class _Meter(tqdm):
    monitor_interval = 0  # no thread of tqdm's own

    def __init__(self, text: str, bar: str = "|{bar:24}| ", **options: Any) -> None:
        in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
        self._is_log = not (in_notebook or sys.stderr.isatty())
        super().__init__(
            file=sys.stdout if in_notebook else sys.stderr,  # Jupyter paints stderr red
            bar_format=text if self._is_log else bar + text,
            delay=QUIET_SECONDS,
            mininterval=LOG_SECONDS if self._is_log else REDRAW_SECONDS,
            miniters=0,
            smoothing=0,
            leave=False,
            position=0,  # a notebook cannot move the cursor up to a second bar
            **options,
        )

    def display(self, msg: str | None = None, pos: int | None = None) -> bool:
        if not self._is_log:
            return bool(super().display(msg, pos))
        if msg is None:  # an empty one asks for the line to be wiped
            print(self, file=self.fp, flush=True)
        return False


# The default lock is one between processes, which a confined process may not make.
_Meter.set_lock(threading.RLock())


def tracked(items: Iterable[Item], unit: str, total: int | None = None) -> Iterator[Item]:
    """The items, with a bar. Give the `total` if they have no length."""
    return iter(_Meter(COUNT, iterable=items, unit=unit, total=total))


@contextmanager
def bar(unit: str) -> Iterator[Progress]:
    """A bar for work that reports to a callback."""
    with _Meter(COUNT, unit=unit, total=0) as meter:

        def show(done: int, total: int) -> None:
            meter.total = total
            meter.update(done - meter.n)

        yield show


@contextmanager
def status_line() -> Iterator[Watcher]:
    """A line of words, for work whose size is not known."""
    with ExitStack() as stack:
        # Made at the first report, since most such work is over in less time than that takes.
        meter = cache(lambda: stack.enter_context(_Meter(WORDS, bar="")))

        def show(words: str) -> None:
            meter().set_description_str(words, refresh=False)
            meter().update()

        yield show
