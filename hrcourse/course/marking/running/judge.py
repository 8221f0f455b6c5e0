"""The process that holds the checks. It gets answers as data, and runs no student's code."""

import os
from collections.abc import Callable
from functools import partial
from typing import IO, Any

from hrcourse.course import sheets
from hrcourse.course.exercise import Exercise
from hrcourse.course.marking.result import UNREADABLE
from hrcourse.course.marking.running import frames
from hrcourse.course.marking.running.frames import Frame
from hrcourse.course.marking.running.parcels import Borrower


class Abandoned(BaseException):
    """The notebook's function did not come back."""


def verdict(request: Frame, ask: Callable[[Frame], Frame]) -> dict[str, Any]:
    exercise = _exercise(request.head["sheet"], request.head["name"], request.head["numbers"])
    try:
        return exercise.mark(Borrower(ask).unpack(request.parcel))._asdict()
    except Abandoned:
        return {}
    except Exception as error:
        message = f"The check could not read this answer ({type(error).__name__}: {error})."
        return {"status": UNREADABLE, "message": message}


def _exercise(sheet: str, name: str, numbers: dict[str, int] | None) -> Exercise:
    if numbers is None:
        return sheets.exercises(sheet)[name]
    from hrcourse.course.assessed import papers

    return papers.question(name).exercise(numbers)


def _ask(requests: IO[bytes], replies: IO[bytes], call: Frame) -> Frame:
    frames.write(replies, call)
    reply = frames.read(requests)
    if reply is None or reply.head.get("abandon"):
        raise Abandoned
    return reply


def main() -> None:
    requests, replies = frames.take_pipes()
    frames.read(requests)
    frames.write(replies, Frame({"pid": os.getpid()}))
    while request := frames.read(requests):
        frames.write(replies, Frame(verdict(request, partial(_ask, requests, replies))))
