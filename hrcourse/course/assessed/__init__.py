"""Assessed sheets and the mock exam, whose numbers differ from student to student."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hrcourse.course.assessed.sheet import Assessed

__all__ = ["Assessed"]


def __getattr__(name: str) -> object:
    # Marking reads keys from inside this package, and need not pay for sympy.
    if name == "Assessed":
        from hrcourse.course.assessed.sheet import Assessed

        return Assessed
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
