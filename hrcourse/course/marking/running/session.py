"""A notebook's kernel, which is brought back to where it was whenever it has to be ended."""

import shutil
import tempfile
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from hrcourse.course.marking.result import Limits
from hrcourse.course.marking.running import child
from hrcourse.course.marking.running.child import Child, Ended
from hrcourse.course.marking.running.frames import Frame

START_SECONDS = 120
# After a few overruns a notebook gets less time, so that it cannot hold up the class for hours.
PATIENCE, HURRY, MOST_STOPS = 3, 5, 40


class Stopped(Exception):
    """A step met a limit, or ended the kernel. The message says which."""


class Hopeless(Exception):
    """The notebook has been stopped too often to go on."""


class Step(NamedTuple):
    source: str
    statement: int


class Done(NamedTuple):
    """A step that has run, with the time that it was allowed and the memory that it took."""

    step: Step
    seconds: float
    megabytes: float


class Session:
    def __init__(
        self,
        names: list[str],
        files: Mapping[str, bytes],
        limits: Limits,
        scratch: Path,
        stop: threading.Event,
    ) -> None:
        self._names, self._files, self._limits = names, files, limits
        self._scratch, self._stop = scratch, stop
        self._kernel: Child | None = None
        self._history: list[Done] = []
        self._barred: dict[Step, str] = {}
        self.stops = self._overruns = 0

    @property
    def seconds(self) -> float:
        return self._limits.seconds / (HURRY if self._overruns >= PATIENCE else 1)

    def clear(self) -> None:
        self._history.clear()
        self.ask("clear")

    def run(self, step: Step, seconds: float | None = None) -> dict[str, Any]:
        if step in self._barred:
            raise Stopped(self._barred[step])
        before, allowed = self._living().megabytes(), seconds or self.seconds
        try:
            reply = self.ask("run", allowed, **step._asdict())
        except Stopped as stop:
            if str(stop) == self._words(child.MEMORY) and self._bar_hog():
                return self.run(step, seconds)
            self._barred[step] = str(stop)
            raise
        self._history.append(Done(step, allowed, self._living().megabytes() - before))
        return reply.head

    def _bar_hog(self) -> bool:
        """A step that took most of the memory is to blame, and not one that found none left."""
        for step, _, megabytes in self._history:
            if megabytes > self._limits.megabytes / 2 and step not in self._barred:
                self._barred[step] = self._words(child.MEMORY)
                return True
        return False

    def ask(self, do: str, seconds: float | None = None, **details: Any) -> Frame:
        """Send a request, which gets the full time."""
        seconds = seconds or self.seconds
        self._living().allow(1.25 * seconds + 1)  # the kernel's own alarm comes first
        return self.relay(Frame({"do": do, "seconds": seconds, **details}))

    def relay(self, request: Frame) -> Frame:
        """Send a request, which gets what is left of the time."""
        try:
            reply = self._living().ask(request)
            if reply.head.get("error") == "MemoryError":
                raise Ended(child.MEMORY)
        except Ended as end:
            self.close()
            raise self._stopped(end.cause) from None
        if reply.head.get("error") == "OutOfTime":
            raise self._stopped(child.TIME)
        return reply

    def _stopped(self, cause: str) -> Stopped:
        stop = Stopped(self._words(cause))
        self.stops += 1
        self._overruns += cause == child.TIME
        if self.stops > MOST_STOPS:
            raise Hopeless
        return stop

    def _words(self, cause: str) -> str:
        return {
            child.TIME: f"took more than {self.seconds:g} s",
            child.MEMORY: f"needed more than {self._limits.megabytes} MB of memory",
            child.CROWD: f"started more than {child.MOST_PROCESSES} processes",
            child.DEATH: "ended the kernel",
        }[cause]

    def _living(self) -> Child:
        while self._kernel is None:
            self._start()
            for step, seconds, _ in self._history:
                try:
                    if step not in self._barred:
                        self.ask("run", seconds, **step._asdict())
                except Stopped as stop:
                    self._barred[step] = str(stop)
                    if self._kernel is None:
                        break
        return self._kernel

    def _start(self) -> None:
        folder = self._folder = Path(tempfile.mkdtemp(dir=self._scratch))
        for name, content in self._files.items():
            (folder / name).write_bytes(content)
        self._kernel = Child("kernel", folder, self._limits.megabytes, self._stop)
        first = Frame({"names": self._names, "megabytes": self._limits.megabytes})
        self._kernel.begin(first, START_SECONDS)
        self._kernel.ask(Frame({"do": "clear"}))

    def close(self) -> None:
        if self._kernel:
            self._kernel.end()
            shutil.rmtree(self._folder, ignore_errors=True)
            self._kernel = None
