"""The "solve your game" page: type, paste or upload payoffs; see them solved; then play them."""

from hrcourse.explorers.solver import page
from hrcourse.games.matrix.definition import GAME
from hrcourse.games.matrix.rules.gallery import GALLERY
from hrcourse.play.panel import Panel
from hrcourse.theory.game import formats
from hrcourse.theory.game.game import Game

__all__ = ["solver"]


def solver(game: Game | formats.Source | None = None) -> Panel:
    """A page on which to solve and play any game. It starts with this one, if one is given."""
    examples = {classic.title: Game(**classic.board.to_json()) for classic in GALLERY.values()}
    return page(GAME, examples, game)
