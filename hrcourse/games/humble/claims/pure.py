"""Claims on §2.1's pure equilibria, one objective at a time."""

from collections.abc import Iterator

from hrcourse.common.claims import Claim
from hrcourse.games.humble import analysis, score
from hrcourse.games.humble.claims import printed
from hrcourse.games.humble.claims.common import cells, section
from hrcourse.games.humble.rules import INVALID


def claims() -> Iterator[Claim]:
    points, money = analysis.points_game(), analysis.money_game()
    claim = section("§2.1")
    table_3, table_4 = section("§2.1, Table 3"), section("§2.1, Table 4")

    yield table_3("table-3", "Payoffs of the points game", printed.TABLE_3, cells(points))
    yield claim(
        "points-pure-count",
        "Pure equilibria of the points game",
        9,
        len(points.pure_equilibria()),
        note="Every cell of row 5 or column 5 is one.",
    )
    yield claim(
        "points-symmetric-pure",
        "Of those, the ones in which both play alike",
        1,
        sum(i == j for i, j in points.pure_equilibria()),
    )
    yield claim(
        "points-strict", "Strict ones among them", 0, len(points.pure_equilibria(strict=True))
    )
    yield claim(
        "points-3-5", "(3, 5) is an equilibrium in points", True, points.is_equilibrium(3, 5)
    )
    yield claim(
        "points-against-5",
        "What any move scores against 5",
        {0},
        set(points.earnings("A", 5).values()),
    )
    yield claim(
        "points-5-4",
        "In points, (5, 4) is strict for A and weak for B",
        True,
        points.best_responses("A", 4) == [5] and {4} < set(points.best_responses("B", 5)),
    )
    yield table_4(
        "table-4",
        "Payoffs of the money game",
        printed.TABLE_4,
        cells(money),
        note="One cell is illegible in our copy.",
    )
    yield table_4(
        "money-pure",
        "Pure equilibria of the money game",
        printed.TABLE_4_EQUILIBRIA,
        set(money.pure_equilibria()),
    )
    yield claim(
        "money-best",
        "The cells that are best for money",
        {(0, 1), (1, 0)},
        set(money.pareto_efficient()),
    )
    yield claim(
        "lucky-equilibria",
        "A game played only in those two cells is invalid",
        True,
        score([(0, 1), (1, 0)] * 25).status == INVALID,
    )
