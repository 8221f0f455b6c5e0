"""The start of a supervised process: it is confined, and then a module's `serve` is called."""

import _thread
import faulthandler
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TypeVar

from hrcourse.isolation import confinement, denials, frames
from hrcourse.isolation.frames import Frame

Value = TypeVar("Value")
MAX_FILE_BYTES = 20_000_000
ABANDONED_SECONDS = 1200


class OutOfTime(BaseException):
    """Not an Exception, which the student's own code might catch."""


class Channel:
    """The supervisor's requests, the replies to them, and an alarm for the work between."""

    def __init__(self) -> None:
        self._requests, self._replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        self._deadline, self._is_armed = float("inf"), False
        _close(0, 1)  # so that print() and input() cannot touch the messages
        if sys.platform != "win32":
            pipes = self._requests.fileno(), self._replies.fileno()
            os.register_at_fork(after_in_child=lambda: _close(*pipes))

    def __iter__(self) -> Iterator[Frame]:
        return iter(self.receive, None)

    def receive(self) -> Frame | None:
        request = frames.read(self._requests)
        head = request.head if request else {}
        if "seconds" in head:
            self._deadline = time.process_time() + head["seconds"]
        self._deadline += head.get("more_seconds", 0)
        return request

    def send(self, reply: Frame) -> None:
        frames.write(self._replies, reply)

    def timed(self, work: Callable[[Frame], Value], request: Frame) -> Value:
        """The alarm raises OutOfTime and keeps the variables. If it fails, the supervisor acts."""
        try:
            self._is_armed = True
            return work(request)
        except Exception as error:
            denials.report_error(error)
            raise
        finally:
            self._is_armed = False

    def start_alarm(self) -> None:
        signal.signal(signal.SIGINT, self._ring)
        threading.Thread(target=self._watch, args=[time.sleep], daemon=True).start()

    def _is_due(self, margin: float = 0) -> bool:
        return self._is_armed and time.process_time() > self._deadline + margin

    def _watch(self, sleep: Callable[[float], None]) -> None:
        parent = os.getppid()
        while os.getppid() == parent and not self._is_due(ABANDONED_SECONDS):
            sleep(0.1)
            if self._is_due():
                _thread.interrupt_main()
        os._exit(1)  # the supervisor itself must have been killed

    def _ring(self, *_: object) -> None:
        if self._is_due():
            raise OutOfTime


def _close(*descriptors: int) -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in descriptors:
        os.dup2(nowhere, descriptor)
    os.close(nowhere)


def _limit(megabytes: int | None, is_students: bool) -> None:
    """Memory and the disk are watched from outside. This stops what grows too fast for that."""
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_CORE: 0}
        if is_students:
            limits[resource.RLIMIT_FSIZE] = MAX_FILE_BYTES
        if megabytes and sys.platform == "linux":
            limits[resource.RLIMIT_DATA] = (2 * megabytes + 500) * 10**6
        for kind, most in limits.items():
            with suppress(ValueError, OSError):  # the limit is lower already
                resource.setrlimit(kind, (most, most))


def main() -> None:
    channel = Channel()
    first = channel.receive()
    assert first
    readable, scratch = first.head["readable"], first.head["scratch"]
    sys.path[:] = first.head["imports"]
    _limit(first.head["megabytes"], is_students=bool(scratch))
    if readable:
        confinement.apply(readable, Path(scratch))
    if scratch:
        denials.watch(readable, Path(scratch))
    faulthandler.enable(all_threads=False)
    channel.start_alarm()
    serve = import_module(first.head["module"]).serve
    channel.send(Frame({"pid": os.getpid()}))
    serve(channel)
    os._exit(0)  # whatever threads the code has left running
