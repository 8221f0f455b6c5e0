"""Exact theory of two-player games. Nothing here knows a particular game."""

from hrcourse.theory.game import Game
from hrcourse.theory.objectives import MultiGame

__all__ = ["Game", "MultiGame"]
