"""A game-theory course: play first, derive exactly, then check the paper."""

from typing import TYPE_CHECKING

from hrcourse.errors import InputError

if TYPE_CHECKING:
    from hrcourse.theory import Game, MultiGame

__all__ = ["Game", "InputError", "MultiGame"]


def __getattr__(name: str) -> object:
    # The theory needs sympy, which a kernel that only plays should never load.
    if name in __all__:
        from hrcourse import theory

        return getattr(theory, name)
    raise AttributeError(f"module 'hrcourse' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
