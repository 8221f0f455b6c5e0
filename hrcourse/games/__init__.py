"""The games, one folder each. A game is registered by naming its folder here."""

from importlib import import_module
from types import ModuleType

from hrcourse.errors import InputError, quoted
from hrcourse.play.protocol import Definition

FOLDERS = ("humble", "matrix", "dilemma", "bargaining")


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
