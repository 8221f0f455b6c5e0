"""The games, one folder each. A game is registered by naming its folder here."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from hrcourse.common.errors import InputError, quoted
from hrcourse.play.protocol import Definition

FOLDERS = ("humble", "matrix", "dilemma", "military_chess", "bargaining")


def _having(part: str) -> tuple[str, ...]:
    """The folders that have this module. It is found without importing any game."""
    places = {folder: Path(__file__).parent / folder / part for folder in FOLDERS}
    return tuple(
        folder
        for folder, place in places.items()
        if place.with_suffix(".py").is_file() or (place / "__init__.py").is_file()
    )


ON_PAPER = tuple(folder.replace("_", "-") for folder in _having("paper"))


def modules(part: str) -> list[ModuleType]:
    """One part of every game that has it, such as its claims."""
    return [import_module(f"{__name__}.{folder}.{part}") for folder in _having(part)]


def definitions() -> list[Definition]:
    return [definition(folder.replace("_", "-")) for folder in FOLDERS]


def definition(name: str) -> Definition:
    """The game of this name. A name has hyphens where its folder has underscores."""
    names = {folder.replace("_", "-"): folder for folder in FOLDERS}
    if name not in names:
        raise InputError(f"there is no game called {quoted(name)}; there are {', '.join(names)}")
    game = import_module(f"{__name__}.{names[name]}.definition").GAME
    if game.name != name:  # its records could be saved, and never opened again
        raise InputError(f"the game in {names[name]}/ must be named {name!r}, not {game.name!r}")
    return game


def forms(name: str, settings: Mapping[str, Any]) -> str:
    """An HTML page with all that is needed to play a game on paper."""
    if name not in ON_PAPER:
        raise InputError(f"there are forms for {', '.join(ON_PAPER)}, not for {quoted(name)}")
    return import_module(f"{__name__}.{name.replace('-', '_')}.paper").forms(**settings)
