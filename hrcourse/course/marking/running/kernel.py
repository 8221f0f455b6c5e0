"""The process in which a student's notebook runs. Nothing that it says is taken for a verdict."""

import _thread
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from hrcourse.course.assessed import Assessed
from hrcourse.course.exercise import RIGHT
from hrcourse.course.marking.running import cells, fence, frames
from hrcourse.course.marking.running.frames import Frame
from hrcourse.course.marking.running.parcels import Lender
from hrcourse.course.sheet import Feedback, Sheet

ABANDONED_SECONDS = 1200


class OutOfTime(BaseException):
    pass


class Alarm:
    """Interrupts a long step and keeps the variables. If that fails, the process is ended."""

    def __init__(self) -> None:
        self.deadline, self.is_armed = float("inf"), False
        signal.signal(signal.SIGINT, self._ring)
        threading.Thread(target=self._watch, args=[time.sleep], daemon=True).start()

    def is_due(self, margin: float = 0) -> bool:
        return self.is_armed and time.process_time() > self.deadline + margin

    def _watch(self, sleep: Callable[[float], None]) -> None:
        parent = os.getppid()
        while os.getppid() == parent and not self.is_due(ABANDONED_SECONDS):
            sleep(0.1)
            if self.is_due():
                _thread.interrupt_main()
        os._exit(1)  # the marking itself must have been killed

    def _ring(self, *_: object) -> None:
        if self.is_due():
            raise OutOfTime


class Kernel:
    def __init__(self, names: list[str]) -> None:
        self._names, self._namespace, self._lender = names, cells.Namespace(), Lender()
        self._offered: dict[str, Any] = {}
        self._seen: dict[str, Any] = {}
        self.checked: set[str] = set()

        def check(sheet: object, name: str, answer: object) -> Feedback:
            if name in self._names:
                self._offered[name] = self._seen[name] = answer
                self.checked.add(name)
            return Feedback(RIGHT, "", ())

        Sheet.check = Assessed.check = check  # type: ignore[method-assign, assignment]

    def clear(self, request: Frame) -> Frame:
        self._namespace.clear()
        self._seen.clear()
        return Frame({})

    def split(self, request: Frame) -> Frame:
        return Frame({"statements": len(cells.statements(request.head["source"]))})

    def run(self, request: Frame) -> Frame:
        source = request.head["source"]
        self._namespace.run(cells.statements(source)[request.head["statement"]], source)
        return Frame({})

    def survey(self, request: Frame) -> Frame:
        """Which answers' variables have changed, and which of the awaited names now exist."""
        variables = self._namespace.variables
        changed = [
            name
            for name in self._names
            if name in variables
            and (request.head.get("all") or variables[name] is not self._seen.get(name, self))
        ]
        for name in changed:
            self._seen[name] = variables[name]
        defined = [name for name in request.head.get("awaited", []) if name in variables]
        return Frame({"changed": changed, "defined": defined})

    def show(self, request: Frame) -> Frame:
        answers = self._offered if request.head["was_checked"] else self._namespace.variables
        return Frame({}, self._lender.pack(answers[request.head["name"]]))

    def serve(self, request: Frame) -> Frame:
        return Frame({}, self._lender.serve(request))


def main() -> None:
    requests, replies = frames.take_pipes()
    first, pid = frames.read(requests), os.getpid()
    assert first
    kernel, alarm = Kernel(first.head["names"]), Alarm()
    sys.path.append(os.getcwd())  # noqa: PTH109
    fence.put_up(first.head["megabytes"])
    frames.write(replies, Frame({"pid": pid}))
    while request := frames.read(requests):
        if "seconds" in request.head:
            alarm.deadline = time.process_time() + request.head["seconds"]
        kernel.checked.clear()
        try:
            try:
                alarm.is_armed = True
                reply = getattr(kernel, request.head["do"])(request)
            finally:
                alarm.is_armed = False
        except BaseException as error:
            reply = Frame(_described(error))
        if os.getpid() != pid:  # a copy that the notebook forked
            break
        reply.head["checked"] = sorted(kernel.checked)
        frames.write(replies, reply)
    os._exit(0)


def _described(error: BaseException) -> dict[str, Any]:
    try:
        message = str(error.msg if isinstance(error, SyntaxError) else error)[:300]
    except Exception:
        message = ""
    missing = error.name if isinstance(error, NameError) else None
    return {"error": type(error).__name__, "message": message, "missing": missing}
