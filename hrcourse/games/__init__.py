"""The games, one folder each. A game is registered by naming its folder here."""

from importlib import import_module
from types import ModuleType

FOLDERS = ("humble", "matrix")


def modules(part: str) -> list[ModuleType]:
    """One part of every game, such as its claims."""
    return [import_module(f"{__name__}.{folder}.{part}") for folder in FOLDERS]
