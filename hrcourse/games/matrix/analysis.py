"""For lessons 03 and 04: exact Games, Segal's formulas, and measuring one bot against another."""

from functools import cache
from typing import NamedTuple

import sympy as sp

from hrcourse.common import markup
from hrcourse.common.errors import InputError
from hrcourse.games.matrix import score, simulate
from hrcourse.games.matrix.bots import calculator
from hrcourse.games.matrix.habits import habits
from hrcourse.games.matrix.luck import luck
from hrcourse.games.matrix.rules.gallery import GALLERY, key_of
from hrcourse.theory import Game

__all__ = ["average", "classic", "constants", "formulas", "habits", "luck", "two_by_two"]

SYMBOLS = sp.symbols("a b c d")


def classic(name: str) -> Game:
    """A game from the gallery, such as "segal" or "stag-hunt"."""
    return Game(**GALLERY[key_of(name)].board.to_json())


def two_by_two(*payoffs: object) -> Game:
    """The game in Segal's layout: the calculator has the rows, and pays the human a, b, c or d.

    With no arguments, the payoffs are those four symbols.
    """
    if len(payoffs) not in (0, 4):
        raise InputError(f"give the four payoffs a, b, c and d, not {len(payoffs)}")
    a, b, c, d = payoffs or SYMBOLS
    human = Game.zero_sum([[a, b], [c, d]]).A
    return Game(-human, human, players=["Calculator", "Human"])


class Formulas(NamedTuple):
    """The calculator's chance of 1, the human's, the value to the human, and when they hold."""

    P: sp.Expr
    Q: sp.Expr
    V: sp.Expr
    conditions: tuple[sp.Basic, ...]


@cache
def formulas() -> Formulas:
    solution = two_by_two().solve_on([0, 1])
    return Formulas(solution.row[1], solution.col[1], solution.payoffs[1], solution.conditions)


def average(
    player: object, opponent: object, game: object = "segal", games: int = 10, rounds: int = 200
) -> float:
    """What the first of two bots wins in a round, over simulated games with seeds 0, 1, 2, …"""
    if not isinstance(games, int) or games < 1:
        raise InputError("the number of games must be a whole number, at least 1")
    played = (simulate(game, player, opponent, k, rounds=rounds) for k in range(games))
    return float(sum(score(record).totals[0] for record in played) / (games * rounds))


def constants() -> markup.Display:
    """The calculator's constants, and whether each was read from the listing or inferred."""
    colours = {calculator.READ: markup.GREEN, calculator.INFERRED: markup.AMBER}
    rows = [
        [
            markup.text(what),
            markup.text(value),
            f"{markup.badge(evidence, colours.get(evidence, markup.GREY))} {markup.text(remark)}",
        ]
        for what, value, evidence, remark in calculator.CONSTANTS
    ]
    plain = markup.columns([constant[:3] for constant in calculator.CONSTANTS])
    return markup.Display(plain, markup.table(["Constant", "Value", "Evidence"], rows))
