"""The "solve your game" page: type, paste or upload payoffs; see them solved; then play them."""

from collections.abc import Sequence
from pathlib import Path

from hrcourse import explorers
from hrcourse.explorers.solver.controller import Controller
from hrcourse.games.matrix.definition import GAME
from hrcourse.play import table
from hrcourse.play.panel import Panel, imported
from hrcourse.theory.game import formats
from hrcourse.theory.game.game import Game

__all__ = ["solver"]

PAGE = Path(explorers.__file__).parent / "solver"


def solver(game: Game | formats.Source | None = None) -> Panel:
    """A page on which to solve and play any game. It starts with this one, if one is given."""
    notes: Sequence[str] = ()
    if game is not None and not isinstance(game, Game):
        reading = formats.read(game)
        game, notes = Game(*reading.parts), reading.notes
    mount = (
        table.mounting(GAME, "solver", "mountTable")
        + imported(PAGE / "solver.js", "solver")
        + "const mount = (root, send) => solver(root, send, mountTable);"
    )
    stylesheets = [*table.stylesheets(GAME), PAGE / "solver.css"]
    desk = Controller(game, table.has_visitors(), notes)
    return Panel(mount, stylesheets, desk.handle, "Solve your game")
