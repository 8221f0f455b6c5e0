"""The judges of each sheet's exercises. Right answers are derived when an answer is checked."""

from hrcourse.checks.sheet import SheetChecker, overall_progress
from hrcourse.common.markup import Display
from hrcourse.course import COURSE


class Sheet(SheetChecker):
    """One lesson's exercises: Sheet("01"). With worked=True, checks do not count as progress."""

    def __init__(self, number: str | int, worked: bool = False) -> None:
        super().__init__(COURSE, number, worked)


def progress() -> Display:
    """How far you are with every sheet."""
    return overall_progress(COURSE)
