"""The "solve your game" page: type, paste or upload payoffs; see them solved; then play them."""

from pathlib import Path

from hrcourse.games.matrix.definition import GAME
from hrcourse.games.matrix.solver.desk import Desk
from hrcourse.play import table
from hrcourse.play.panel import Panel, imported
from hrcourse.theory.formats import Source
from hrcourse.theory.game import Game

__all__ = ["solver"]

HERE = Path(__file__).parent


def solver(game: Game | Source | None = None) -> Panel:
    """A page on which to solve and play any game. It starts with this one, if one is given."""
    given = game if game is None or isinstance(game, Game) else Game.read(game)
    mount = (
        table.mounting(GAME, "solver", "mountTable")
        + imported(HERE / "solver.js", "solver")
        + "const mount = (root, send) => solver(root, send, mountTable);"
    )
    stylesheets = [*table.stylesheets(GAME), HERE / "solver.css"]
    return Panel(mount, stylesheets, Desk(given, table.has_visitors()).handle, "Solve your game")
