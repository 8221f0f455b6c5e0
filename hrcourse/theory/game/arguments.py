"""Checks on the arguments of the functions about risk and evolution."""

from fractions import Fraction
from numbers import Integral

from hrcourse.common.errors import InputError, quoted
from hrcourse.theory.game.game import Game


def checked(game: object) -> Game:
    if not isinstance(game, Game):
        raise InputError(
            f"expected a Game, such as Game.symmetric([[4, 0], [3, 3]]), not {quoted(game)}"
        )
    return game


def shared_table(game: Game, fewest: int, most: int) -> list[list[Fraction]]:
    """The payoffs of a symmetric game, which are all that one population needs."""
    if checked(game).A != game.B.T:
        raise InputError("one population needs a symmetric game, in which B is A transposed")
    if not fewest <= len(game.rows) <= most:
        allowed = most if fewest == most else f"from {fewest} to {most}"
        raise InputError(f"this needs a game with {allowed} actions, not {len(game.rows)}")
    return game.fractions(0)


def whole(value: object, what: str, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(
            f"{what} must be a whole number from {low:,} to {high:,}, not {quoted(value)}"
        )
    return int(value)
