"""The games, one folder each. A game is registered by naming its folder here."""

from collections.abc import Mapping
from importlib import import_module
from types import ModuleType
from typing import Any

from hrcourse.errors import InputError, quoted
from hrcourse.play.protocol import Definition

FOLDERS = ("humble", "matrix", "dilemma", "military_chess", "bargaining")
ON_PAPER = ("humble", "dilemma")


def modules(part: str) -> list[ModuleType]:
    """One part of every game, such as its claims."""
    return [import_module(f"{__name__}.{folder}.{part}") for folder in FOLDERS]


def definitions() -> list[Definition]:
    return [module.GAME for module in modules("definition")]


def definition(name: str) -> Definition:
    """The game of this name. A name has hyphens where its folder has underscores."""
    names = {folder.replace("_", "-"): folder for folder in FOLDERS}
    if name not in names:
        raise InputError(f"there is no game called {quoted(name)}; there are {', '.join(names)}")
    return import_module(f"{__name__}.{names[name]}.definition").GAME


def forms(name: str, settings: Mapping[str, Any]) -> str:
    """An HTML page with all that is needed to play a game on paper."""
    if name not in ON_PAPER:
        raise InputError(f"there are forms for {' and '.join(ON_PAPER)}, not for {quoted(name)}")
    return import_module(f"{__name__}.{name}.paper").forms(**settings)
