"""Exact answers about the map, and about small games that stand for parts of the large one."""

from collections.abc import Iterable, Sequence
from typing import Any

from hrcourse.common.errors import InputError, quoted
from hrcourse.games.bargaining import divisions
from hrcourse.games.bargaining.rules.board import members
from hrcourse.games.bargaining.rules.prizes import worth
from hrcourse.games.bargaining.rules.settings import CHIP, Settings
from hrcourse.games.bargaining.scoring import Score
from hrcourse.theory import Game

__all__ = ["GARRISON", "area", "count", "nash", "neighbours", "spying"]

# Both prize one state. A garrison there costs Blue 10¢, and an attack on it ends in a fight.
GARRISON = Game(
    [[50, -20], [0, 0]],
    [[0, -30], [50, 40]],
    ["attack", "stay out"],
    ["open", "garrison"],
    ["Red", "Blue"],
)


def neighbours(map: str = "usa", corners: bool = False) -> dict[str, set[str]]:
    """The states that share a border with each, or with `corners` all that touch it."""
    board = Settings(map).board
    adjacency = board.passages if corners else board.borders
    return {code: set(board.listed(adjacency.of[k])) for k, code in enumerate(board.codes)}


def area(held: str | Iterable[str], map: str = "usa") -> set[str]:
    """Red's area, if Red alone has chips on these states."""
    settings = Settings(map)
    board, (home, rival) = settings.board, settings.homes
    if (region := board.region(held)) >> rival & 1:
        raise InputError(f"{board.names[rival]} is Blue's home, which Red cannot hold")
    return set(board.listed(board.enclosed(region, 1 << home, 1 << rival)))


def count(map: str = "usa") -> int:
    """How many ways there are to divide a map into two connected areas, one round each home."""
    settings = Settings(map)
    return divisions.count(settings.board, settings.homes)


def ceiling(prizes: int) -> int:
    """What a player with so many prizes earns from all chips, and all but the rival's home."""
    settings = Settings()
    land = settings.board.whole ^ 1 << settings.homes[1]
    prized = sum(1 << state for state in list(members(land))[:prizes])
    return worth(land, prized) + CHIP * settings.supply(0)


def nash(score: Score) -> list[tuple[int, int]]:
    """The points of a game's frontier with the greatest product of gains over nobody's moving."""
    if score.settings.players != 2:
        raise InputError("the frontier is exact only for two players")
    return best_products(score.frontier(), score.idle)


def best_products(points: Sequence[Any], fallback: Sequence[Any]) -> list[Any]:
    products = [(x - fallback[0]) * (y - fallback[1]) for x, y in points]
    return [p for p, product in zip(points, products, strict=True) if product == max(products)]


def spying(how: str, game: Game = GARRISON) -> tuple[Any, ...]:
    """Both payoffs, when the row player is "blind" to the other's move, or sees it.

    If they see it "openly", the other foresees their reply. If "secretly", the other plays as in
    the blind game, which must have just one equilibrium, a pure one.
    """
    if how not in ("blind", "openly", "secretly"):
        raise InputError(f'choose "blind", "openly" or "secretly", not {quoted(how)}')
    pure = game.pure_equilibria(strict=True)
    replies = {move: game.best_responses("row", move) for move in game.cols}
    if len(game.equilibria()) != 1 or not pure or any(len(r) > 1 for r in replies.values()):
        raise InputError("the game needs just one equilibrium, a pure one, and no tied replies")
    answered = {move: tuple(game.payoffs(reply, move)) for move, (reply,) in replies.items()}
    if how == "openly":
        return max(answered.values(), key=lambda payoffs: payoffs[::-1])
    return tuple(game.payoffs(*pure[0])) if how == "blind" else answered[pure[0][1]]
