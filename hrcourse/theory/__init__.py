"""Exact theory of two-player games. Nothing here knows a particular game."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hrcourse.theory.game import Game
    from hrcourse.theory.objectives import MultiGame

__all__ = ["Game", "MultiGame"]


def __getattr__(name: str) -> object:
    # Loaded on demand, so that bots and file readers can use the modules that need no sympy.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{'game' if name == 'Game' else 'objectives'}"), name)
