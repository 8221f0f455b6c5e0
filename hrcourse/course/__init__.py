"""What surrounds the lessons: exercise checks, progress, the claims ledger and the launchers."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hrcourse.course.ledger import claims
    from hrcourse.course.sheet import Sheet, progress

__all__ = ["Sheet", "claims", "progress"]


def __getattr__(name: str) -> object:
    # Every app's kernel starts from inside this package, and must not pay for sympy.
    if name in __all__:
        return getattr(
            import_module(f"{__name__}.{'ledger' if name == 'claims' else 'sheet'}"), name
        )
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
