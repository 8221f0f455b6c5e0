"""Starts a notebook's kernel, and brings it back to where it was whenever it has to be ended."""

import threading
from collections.abc import Mapping
from typing import Any, NamedTuple

from hrcourse.isolation.frames import Frame
from hrcourse.isolation.process import (
    DEATH,
    MAX_DENIALS,
    MEMORY,
    TIME,
    Ended,
    Policy,
    Process,
    describe,
)
from hrcourse.marking.verdicts import NotebookLimits

# After a few overruns a notebook gets less time, so that it cannot hold up the class for hours.
MAX_FULL_OVERRUNS, TIME_DIVISOR, MAX_STOPS = 3, 5, 40


class KernelStopped(Exception):
    """A step met a limit, or ended the kernel. The message says which."""


class TooManyStops(Exception):
    """The notebook has been stopped too often to go on."""


class CellStatement(NamedTuple):
    source: str
    statement: int


class Done(NamedTuple):
    """A step that has run, with the time that it was allowed and the memory that it took."""

    step: CellStatement
    seconds: float
    megabytes: float


class KernelClient:
    def __init__(
        self,
        names: list[str],
        files: Mapping[str, bytes],
        limits: NotebookLimits,
        policy: Policy,
        stop: threading.Event,
    ) -> None:
        self._names, self._files, self._limits = names, files, limits
        self._policy, self._stop = policy, stop
        self._kernel: Process | None = None
        self.denials: list[str] = []  # complete once it has been closed
        self._history: list[Done] = []
        self._skipped: dict[CellStatement, str] = {}
        self.stops = self._overruns = 0

    @property
    def seconds(self) -> float:
        return self._limits.seconds / (TIME_DIVISOR if self._overruns >= MAX_FULL_OVERRUNS else 1)

    def clear(self) -> None:
        self._history.clear()
        self.ask("clear", names=self._names)

    def run(self, step: CellStatement, seconds: float | None = None) -> dict[str, Any]:
        if step in self._skipped:
            raise KernelStopped(self._skipped[step])
        before, allowed = self._started().megabytes(), seconds or self.seconds
        try:
            reply = self.ask("run", allowed, **step._asdict())
        except KernelStopped as stop:
            if str(stop) == self._words(MEMORY) and self._skip_memory_user():
                return self.run(step, seconds)
            self._skipped[step] = str(stop)
            raise
        self._history.append(Done(step, allowed, self._started().megabytes() - before))
        return reply.head

    def _skip_memory_user(self) -> bool:
        """A step that took most of the memory is to blame, and not one that found none left."""
        for step, _, megabytes in self._history:
            if megabytes > self._limits.megabytes / 2 and step not in self._skipped:
                self._skipped[step] = self._words(MEMORY)
                return True
        return False

    def ask(self, do: str, seconds: float | None = None, **details: Any) -> Frame:
        """Send a request, which gets the full time."""
        return self.relay(Frame({"do": do, "seconds": seconds or self.seconds, **details}))

    def relay(self, request: Frame) -> Frame:
        """Send a request, which gets what is left of the time."""
        try:
            reply = self._started().ask(request)
            if reply.head.get("error") == "MemoryError":
                raise Ended(MEMORY)
        except Ended as end:
            self.close()
            raise self._stopped(end.cause) from None
        if reply.head.get("error") == "OutOfTime":
            raise self._stopped(TIME)
        return reply

    def _stopped(self, cause: str) -> KernelStopped:
        stop = KernelStopped(self._words(cause))
        self.stops += 1
        self._overruns += cause == TIME
        if self.stops > MAX_STOPS:
            raise TooManyStops
        return stop

    def _words(self, cause: str) -> str:
        ours = {TIME: f"took more than {self.seconds:g} s", DEATH: "ended the kernel"}
        return ours.get(cause) or describe(cause, self._limits.megabytes)

    def _started(self) -> Process:
        while self._kernel is None:
            self._start()
            for step, seconds, _ in self._history:
                try:
                    if step not in self._skipped:
                        self.ask("run", seconds, **step._asdict())
                except KernelStopped as stop:
                    self._skipped[step] = str(stop)
                    if self._kernel is None:
                        break
        return self._kernel

    def _start(self) -> None:
        self._kernel = Process(
            f"{__package__}.kernel_process",
            self._policy,
            files=self._files,
            megabytes=self._limits.megabytes,
            stop=self._stop,
        )
        self._kernel.ask(Frame({"do": "clear", "names": self._names}))

    def close(self) -> None:
        if self._kernel:
            self._kernel.close()
            self.denials = [*dict.fromkeys(self.denials + self._kernel.denials)][:MAX_DENIALS]
            self._kernel = None
