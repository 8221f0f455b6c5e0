"""Assessed sheets and the mock exam, whose numbers differ from student to student."""

from typing import TYPE_CHECKING

from hrcourse.common.lazy import on_demand

if TYPE_CHECKING:
    from hrcourse.course.assessed.sheet import Assessed

__all__ = ["Assessed"]


# Marking reads keys from inside this package, and need not pay for sympy.
__getattr__ = on_demand(__name__, {"Assessed": "sheet"})
