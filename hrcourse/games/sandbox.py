"""The tournament sandbox, with every game in it."""

from hrcourse import games
from hrcourse.play.panel import Panel
from hrcourse.play.tournament.sandbox import page

__all__ = ["sandbox"]


def sandbox(game: str | None = None) -> Panel:
    """A page on which to hold tournaments. Given a game's name, it offers only that game."""
    return page(games.definitions() if game is None else [games.definition(game)])
