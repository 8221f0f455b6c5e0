"""What surrounds the lessons: exercise checks, progress, the claims ledger and the launchers."""

from typing import TYPE_CHECKING

from hrcourse.common.lazy import on_demand

if TYPE_CHECKING:
    from hrcourse.checks.sheet import Sheet, progress
    from hrcourse.course.ledger import claims

__all__ = ["Sheet", "claims", "progress"]


# Every app's kernel starts from inside this package, and must not pay for sympy.
__getattr__ = on_demand(
    __name__, {"Sheet": ".checks.sheet", "claims": "ledger", "progress": ".checks.sheet"}
)
