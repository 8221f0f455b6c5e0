"""Checks that an argument is a Game, or a symmetric one."""

from fractions import Fraction

from hrcourse.common.errors import InputError, quoted
from hrcourse.theory.game.game import Game


def checked(game: object) -> Game:
    if not isinstance(game, Game):
        raise InputError(
            f"expected a Game, such as Game.symmetric([[4, 0], [3, 3]]), not {quoted(game)}"
        )
    return game


def shared_table(game: Game, low: int, high: int) -> list[list[Fraction]]:
    """The payoffs of a symmetric game, which are all that one population needs."""
    if checked(game).A != game.B.T:
        raise InputError("one population needs a symmetric game, in which B is A transposed")
    if not low <= len(game.rows) <= high:
        allowed = high if low == high else f"from {low} to {high}"
        raise InputError(f"this needs a game with {allowed} actions, not {len(game.rows)}")
    return game.fractions(0)
