"""The zero-sum explorer. The page sends four payoffs and a mixture; Python solves, and answers."""

from pathlib import Path

import sympy as sp

from hrcourse.common.errors import InputError
from hrcourse.games.matrix.analysis import two_by_two
from hrcourse.play.panel import Panel, imported
from hrcourse.play.protocol import Json
from hrcourse.theory import Game, inputs
from hrcourse.theory.game.tables import number

__all__ = ["zero_sum_explorer"]

HERE = Path(__file__).parent


def zero_sum_explorer() -> Panel:
    """Change the four payoffs of a zero-sum game, and see its solution follow."""
    return Panel(
        imported(HERE / "explorer.js"), [HERE / "explorer.css"], answer, "Zero-sum explorer"
    )


def answer(message: Json) -> Json:
    a, b, c, d = payoffs = [inputs.exact(x) for x in message["payoffs"]]
    q = inputs.exact(message["q"])
    if not 0 <= q <= 1:
        raise InputError(f"a chance lies between 0 and 1, unlike {q}")
    game = two_by_two(*payoffs)
    found, value = game.equilibria(), game.value("Human")
    chances = [sorted({e.row[1] for e in found}), sorted({e.col[1] for e in found})]
    worst = min(game.payoffs(row, [1 - q, q])[1] for row in game.rows)
    return {
        "payoffs": list(map(float, payoffs)),
        "saddles": [2 * i + j for i, j in game.saddle_points()],  # type: ignore[operator]
        "peak": {"chances": list(map(float, chances[1])), "value": float(value)},
        "mine": {"chance": float(q), "text": str(q), "worst": float(worst)},
        "worst": f"At worst you average {number(worst)} a round"
        + (", and no mixture guarantees more." if worst == value else "."),
        "story": _story(game, a + d - b - c, chances),
        "facts": [
            ["Your floor, without mixing", number(game.maximin("Human").payoff)],
            ["Its ceiling, without mixing", number(-game.maximin("Calculator").payoff)],
            ["D = a + d − b − c", number(a + d - b - c)],
            ["P, its chance of 1", " to ".join(map(str, chances[0]))],
            ["Q, your chance of 1", " to ".join(map(str, chances[1]))],
            ["V, the value to you", number(value)],
        ],
    }


def _story(game: Game, D: sp.Rational, chances: list[list[sp.Rational]]) -> str:
    if not game.saddle_points():
        return "No saddle point. The lines slope opposite ways and cross, and the formulas hold."
    if D == 0:
        return "D is 0: the lines are parallel, and the formulas fail. A saddle point solves it."
    if max(map(len, chances)) > 1:
        return "A saddle point, with a tie: a whole range of mixtures is as good as its action."
    return "A saddle point, so nobody needs to mix. The formulas do not apply."
