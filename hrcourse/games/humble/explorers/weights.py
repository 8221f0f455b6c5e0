"""The λ-μ explorer: the weighted game, solved afresh for each pair of weights."""

from functools import cache

from hrcourse.games.humble import analysis
from hrcourse.games.humble.explorers.common import share, shown
from hrcourse.play.protocol import Json
from hrcourse.theory import MultiGame
from hrcourse.theory.inputs import Mixture


@cache
def _fixed() -> tuple[MultiGame, Mixture, Mixture, Json]:
    """What does not depend on the weights."""
    mixed = analysis.weighted_game().solve_on([4, 5])
    patches = [
        {"lam": list(map(shown, lam)), "mu": list(map(shown, mu)), "equilibria": equilibria}
        for lam, mu, equilibria in analysis.patches()
    ]
    return analysis.both_objectives(), mixed.row, mixed.col, patches


def answer(message: Json) -> Json:
    lam, mu = share(message, "lam", "1/5"), share(message, "mu", "1/5")
    both, row_formula, col_formula, patches = _fixed()
    game = both.weighted([lam, 1 - lam], [mu, 1 - mu])
    found = game.equilibria()
    weights = {analysis.LAMBDA: lam, analysis.MU: mu}
    row, col = ([p.xreplace(weights) for p in formula] for formula in (row_formula, col_formula))
    points, money = (g.payoffs(row, col) for g in both.objectives.values())
    strict = game.pure_equilibria(strict=True)
    return {
        "lam": shown(lam),
        "mu": shown(mu),
        "patches": patches,
        "payoffs": [[list(map(float, game[i, j])) for j in game.cols] for i in game.rows],
        "pure": [{"cell": cell, "strict": cell in strict} for cell in game.pure_equilibria()],
        "summary": found.summary(),
        "mixed": [
            {"label": label, "values": list(map(shown, values))}
            for label, values in {
                "Chance of 4": (row[4], col[4]),
                "Chance of 5": (row[5], col[5]),
                "Points a round": points,
                "Yen a round": money,
            }.items()
        ],
    }
