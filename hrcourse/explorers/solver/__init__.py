"""The page that reads a game, solves it and lets it be played."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from hrcourse.explorers.solver.controller import Controller
from hrcourse.play import table
from hrcourse.play.panel import Panel, imported
from hrcourse.play.protocol import Definition
from hrcourse.theory.game import formats
from hrcourse.theory.game.game import Game

HERE = Path(__file__).parent


def page(
    matrix: Definition, examples: Mapping[str, Game], game: Game | formats.Source | None
) -> Panel:
    """`matrix` is the game in which any table is played, and `examples` are offered by title."""
    notes: Sequence[str] = ()
    if game is not None and not isinstance(game, Game):
        reading = formats.read(game)
        game, notes = Game(*reading.parts), reading.notes
    mount = (
        table.mounting(matrix, "solver", "mountTable")
        + imported(HERE / "solver.js", "solver")
        + "const mount = (root, send) => solver(root, send, mountTable);"
    )
    stylesheets = [*table.stylesheets(matrix), HERE / "solver.css"]
    controller = Controller(matrix, examples, game, table.has_visitors(), notes)
    return Panel(mount, stylesheets, controller.handle, "Solve your game")
