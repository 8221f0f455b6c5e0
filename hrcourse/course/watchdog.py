"""Stops a check that a student's endless loop would keep from ever answering."""

import ctypes
import threading
import time
from collections.abc import Callable

from hrcourse.course.exercise import WRONG, Verdict

# As long as marking allows by default. It is the processor's time, so a busy hub costs nothing.
MOST_SECONDS, LOOK_SECONDS = 30, 0.05


class _OutOfTime(BaseException):
    """Not an Exception, which the student's own code might catch."""


def in_time(mark: Callable[[], Verdict]) -> Verdict:
    checker, is_done = ctypes.c_ulong(threading.get_ident()), threading.Event()
    deadline = time.process_time() + MOST_SECONDS

    def watch() -> None:
        while not is_done.wait(LOOK_SECONDS):
            if time.process_time() > deadline:
                # Unlike a signal, this works on Windows, and outside the main thread.
                ctypes.pythonapi.PyThreadState_SetAsyncExc(checker, ctypes.py_object(_OutOfTime))
                return

    watcher = threading.Thread(target=watch, daemon=True)
    try:
        try:
            watcher.start()
            return mark()
        finally:
            is_done.set()
            watcher.join()  # so that a late stop is caught here, and not in the next cell
    except _OutOfTime:
        advice = "Look for a loop that never ends, or for work that is done again and again."
        return Verdict(WRONG, f"The check was stopped after {MOST_SECONDS} seconds. {advice}")
