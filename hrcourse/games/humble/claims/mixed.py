"""Claims on §2.2's mixed equilibria, one objective at a time."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

import sympy as sp

from hrcourse.common.claims import Claim
from hrcourse.games.humble import analysis, score
from hrcourse.games.humble.claims.common import each, runs_away, section
from hrcourse.games.humble.rules import INVALID, Settings
from hrcourse.theory import Game

claim = section("§2.2")
p, q = sp.symbols("p q")
ROUNDS, LUCKY_LIMIT = Settings().rounds, Settings().lucky_limit


def claims() -> Iterator[Claim]:
    points, money = analysis.points_game(), analysis.money_game()
    lucky = analysis.game_of(lambda played: int(played.lucky))
    yield from _low(points, money, lucky)
    yield from _escalation(money)
    yield from _high(points, money, lucky)
    yield claim(
        "points-symmetric",
        "Moves used in symmetric equilibria of the points game",
        {5},
        {
            move
            for continuum in points.equilibria().continua
            for mixture in set(continuum.rows) & set(continuum.cols)
            for move, chance in enumerate(mixture)
            if chance
        },
    )


def _low(points: Game, money: Game, lucky: Game) -> Iterator[Claim]:
    low = money.restrict([0, 1])
    chance = low.solve_on([0, 1]).row[0]
    nash = {0: chance, 1: 1 - chance}
    gain, scored = each(money, nash), each(points, nash)
    yield claim(
        "low-nash",
        "With moves 0 and 1 only, the equilibrium chance of 0",
        (Fraction(3, 7), Decimal("0.43")),
        (chance, chance),
    )
    yield claim("low-gain", "Its gain a round", Fraction(60, 7), gain)
    yield claim(
        "low-gain-decimal",
        "The same, as a decimal",
        Decimal("8.5"),
        gain,
        note="Cut off, not rounded.",
    )
    yield claim(
        "low-points",
        "Its points a round",
        Decimal("0.243"),
        scored,
        from_rounded=Fraction("0.42") * Fraction("0.58"),
        note="Our guess: the chance was cut to 0.42, and the result cut again.",
    )
    yield claim(
        "low-gain-50",
        "Its gain in 50 rounds",
        Decimal(425),
        ROUNDS * gain,
        from_rounded=ROUNDS * Fraction("8.5"),
        note="The printed figure is 50 × 8.5.",
    )
    yield claim(
        "low-points-50",
        "Its points in 50 rounds",
        Decimal("12.1"),
        ROUNDS * scored,
        from_rounded=ROUNDS * Fraction("0.243"),
        note="The printed figure is 50 × 0.243.",
    )

    shared = sp.expand(each(low, [p, 1 - p]))
    (best,) = sp.solve(shared.diff(p), p)
    joint = {0: best, 1: 1 - best}
    yield claim(
        "joint-formula",
        "The gain when both show 0 with chance p",
        39 * p * (1 - p) - 3 * (1 - p) ** 2,
        shared,
    )
    yield claim(
        "joint-chance", "The best shared p", (Fraction(15, 28), Decimal("0.54")), (best, best)
    )
    yield claim(
        "joint-gain",
        "Its gain a round",
        (Fraction(507, 56), Decimal("9.1")),
        (each(money, joint),) * 2,
    )
    yield claim("joint-points", "Its points a round", Decimal("0.249"), each(points, joint))
    yield claim(
        "low-too-lucky",
        "Both mixtures expect more lucky rounds than are allowed",
        True,
        all(ROUNDS * each(lucky, mixture) > LUCKY_LIMIT for mixture in (nash, joint)),
    )
    yield claim(
        "low-dominated",
        "Winner and loser both gain more in the pure equilibria",
        True,
        all(min(low[cell]) > gain for cell in low.pure_equilibria()),
    )
    yield section("§2.2, Figure 3")(
        "low-unstable",
        "After a small deviation from either mixture, best responses end in a pure equilibrium",
        True,
        all(runs_away(low, (start, start)) for start in (chance, best)),
    )


def _escalation(money: Game) -> Iterator[Claim]:
    chance = money.solve_on([0, 1]).row[0]
    nash = {0: chance, 1: 1 - chance}
    tempted = {0: (1 - q) * chance, 1: (1 - q) * (1 - chance), 2: q}
    yield claim(
        "low-not-full",
        "The 0-1 mixture is an equilibrium of the full game",
        False,
        money.is_equilibrium(nash, nash),
    )
    yield claim("two-earns", "What 2 earns against it", 13, money.earnings("A", nash)[2])
    yield claim(
        "two-gain",
        "The extra gain from showing 2 with chance q, divided by q",
        Decimal("4.5"),
        money.payoffs(tempted, nash)[0].diff(q),
        from_rounded=13 - Fraction("8.5"),
        note="The printed figure is 13 − 8.5.",
    )
    lower = sp.solveset(each(money, tempted) < each(money, nash), q, sp.Reals)
    yield claim(
        "two-in-kind",
        "If B does the same, both gain less than before",
        True,
        sp.Interval.Lopen(0, 1).is_subset(lower),
    )
    mixed = [e for e in money.equilibria() if not e.is_pure]
    shared = [e.row for e in mixed if e.row == e.col]
    unequal = [e for e in mixed if e.row != e.col]
    yield claim(
        "five-needed",
        "A mixture that is an equilibrium against itself must include 5",
        True,
        all(mixture[5] > 0 for mixture in shared),
        note="The passage has both players use one mixture. If they may differ, nobody shows 5 in "
        f"{sum(e.row[5] == e.col[5] == 0 for e in unequal)} mixed equilibria.",
    )
    yield claim(
        "only-mixed",
        "The moves that such a mixture uses",
        {4, 5},
        {move for mixture in shared for move, chance in enumerate(mixture) if chance},
        note=f"There are {len(unequal)} more mixed equilibria, in which the players differ.",
    )


def _high(points: Game, money: Game, lucky: Game) -> Iterator[Claim]:
    (nash,) = [e.row for e in money.equilibria() if e.row == e.col]
    gain, earnings = each(money, nash), money.earnings("A", nash)
    yield claim(
        "high-nash",
        "The equilibrium chances of 4 and 5",
        (Fraction(13, 29), Fraction(16, 29)),
        nash[4:],
    )
    yield claim(
        "high-nash-decimal", "The same, as decimals", (Decimal("0.45"), Decimal("0.55")), nash[4:]
    )
    yield claim("high-gain", "Its gain a round", Decimal("0.69"), gain)
    yield claim("high-points", "Its points a round", Decimal("0.247"), each(points, nash))
    yield claim(
        "high-others-lose",
        "Any other move earns less against it",
        True,
        all(earnings[move] < gain for move in range(4)),
    )
    yield claim(
        "high-unstable",
        "It is unstable",
        True,
        runs_away(money.restrict([4, 5]), (nash[4], nash[4])),
    )
    yield claim(
        "high-dominated",
        "Both gain more at (5, 4) and at (4, 5)",
        True,
        all(payoff > gain for payoff in money[5, 4] + money[4, 5]),
    )
    yield claim("high-lucky", "Its lucky rounds in 50", Decimal("24.7"), ROUNDS * each(lucky, nash))
    yield claim(
        "high-turns",
        "A game played only in the cells (5, 4) and (4, 5) is invalid",
        True,
        score([(5, 4), (4, 5)] * 25).status == INVALID,
    )
