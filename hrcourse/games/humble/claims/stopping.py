"""Claims on §2.3: the stopping rules, and the game of avoiding draws."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

import sympy as sp

from hrcourse.common.claims import Claim
from hrcourse.games import humble
from hrcourse.games.humble import analysis
from hrcourse.games.humble.bots import mixtures
from hrcourse.games.humble.claims import printed
from hrcourse.games.humble.claims.common import cells, each, section
from hrcourse.games.humble.rules import Settings
from hrcourse.theory import Game

claim, in_table = section("§2.3"), section("§2.3, Table 7")
S = Settings()
POINTS, MONEY, DRAWS = analysis.points_game(), analysis.money_game(), analysis.draws_game()
STEPS = 50  # in which the weight on draws is tried


def claims() -> Iterator[Claim]:
    yield from _stops()
    yield from _exploited()
    yield from _table_7()
    yield from _aggregated()


def _stops() -> Iterator[Claim]:
    for name, statement, rounds, shown in [
        ("losses", "Losses in a row that use up a capital", 10, (0, 5)),
        ("outfacing", "The round of (5, 5) for which the capital falls short", 7, (5, 5)),
    ]:
        yield claim(f"ruin-{name}", statement, rounds, humble.score([shown] * S.rounds).rounds)
    whole, real = humble.outlook("high-nash", bankruptcy=False), humble.outlook("high-nash")
    yield claim(
        "high-invalid",
        "Mixing 4 and 5 for 50 rounds very probably makes the game invalid",
        True,
        whole.invalid > 0.9,
        note=f"The chance is {whole.invalid:.4f}. In a real game it is {real.invalid:.3f}, since "
        "bankruptcy usually comes first.",
    )


def _exploited() -> Iterator[Claim]:
    even, who = [sp.Rational(1, len(S.moves))] * len(S.moves), "An even mixture against 5"
    gains = MONEY.payoffs(even, 5)
    drain = -analysis.game_of(lambda played: played.capital[0]).payoffs(even, 5)[0]
    outlook = humble.outlook(even, 5)
    yield claim(
        "even-points", f"{who}: points a round", (0, Decimal("1.5")), POINTS.payoffs(even, 5)
    )
    yield claim("even-gain-a", f"{who}: A's net gain a round", -6, gains[0])
    yield claim("even-gain-b", f"{who}: B's net gain a round", Decimal("7.5"), gains[1])
    yield claim("even-drain", f"{who}: A's loss of capital a round", Decimal("10.83"), drain)
    yield claim("even-rounds", f"{who}: rounds played, about", Decimal(10), outlook.rounds)
    rounds = round(outlook.rounds)
    for name, what, value, derived, rate in [
        ("total-points", "points", 15, outlook.points[1], POINTS.payoffs(even, 5)[1]),
        ("total-gain", "gain", 75, outlook.payout[1] - S.capital, gains[1]),
    ]:
        statement = f"{who}: B's {what} in all, about"
        yield claim(f"even-{name}", statement, Decimal(value), derived, from_rounded=rounds * rate)


def _table_7() -> Iterator[Claim]:
    yield in_table("table-7", "The costs of draws", printed.TABLE_7, cells(DRAWS))
    (nash,) = [e.row for e in DRAWS.equilibria() if e.row == e.col]
    joint = tuple(mixtures.spread().values())
    theirs = mixtures.TABLE_7_AS_PRINTED
    costs = [-cost for cost in DRAWS.earnings("A", theirs).values()]
    yield in_table(
        "draws-nash",
        "The symmetric equilibrium",
        tuple(map(Decimal, theirs)),
        tuple(float(chance) for chance in nash),
        note=f"Against the printed mixture the moves cost from {float(min(costs)):.2f} to "
        f"{float(max(costs)):.2f}, where an equilibrium would make them equal.",
    )
    yield in_table(
        "draws-joint",
        "The joint optimum",
        tuple(map(Decimal, printed.TABLE_7_COOPERATIVE)),
        tuple(float(chance) for chance in joint),
    )
    yield claim("draws-differ", "The equilibrium and the joint optimum differ", True, nash != joint)
    for name, whose, mixture, figures in [
        ("printed", "The printed equilibrium", theirs, ("-1.465", "0.67", "4.31")),
        ("joint", "The joint optimum", joint, ("-1.452", "0.67", "5.06")),
    ]:
        measures = {
            "cost": (DRAWS, "draws"),
            "points": (POINTS, "points"),
            "gain": (MONEY, "net gain"),
        }
        for (key, (game, what)), figure in zip(measures.items(), figures, strict=True):
            value = float(each(game, mixture))
            yield in_table(
                f"draws-{name}-{key}", f"{whose}: {what} a round", Decimal(figure), value
            )
    yield from _fifty_rounds(joint)


def _fifty_rounds(joint: tuple[Fraction, ...]) -> Iterator[Claim]:
    lucky, cost = each(analysis.game_of(lambda r: int(r.lucky)), joint), -each(DRAWS, joint)
    outlook, who = humble.outlook(joint), "The joint optimum"
    for name, statement, figure, value, note in [
        (
            "gain",
            "net gain in 50 rounds",
            "253",
            each(MONEY, joint),
            f"With the stopping rules it is {outlook.payout[0] - S.capital:.1f}.",
        ),
        (
            "points",
            "points in 50 rounds",
            "33",
            each(POINTS, joint),
            f"With the stopping rules they are {outlook.points[0]:.1f}.",
        ),
        ("lucky", "lucky rounds in 50", "9.24", lucky, ""),
    ]:
        total = float(S.rounds * value)
        yield claim(f"fifty-{name}", f"{who}: {statement}", Decimal(figure), total, note=note)
    yield claim("joint-lucky", f"{who}: chance of a lucky round", Decimal("0.185"), float(lucky))
    solvent = humble.outlook(joint, bankruptcy=False)
    yield claim(
        "rather-safely",
        f"{who} is rather safe from the limits on lucky rounds",
        True,
        solvent.invalid < 1 / 5,
        note=f"We read that as under one game in five. In 50 rounds {solvent.invalid:.0%} of games "
        "pass those limits. Bankruptcy, of which footnote 5 warns, is the greater danger: with "
        f"it, only {outlook.completed:.1%} of games are completed.",
    )
    left = S.capital - 47 * cost
    yield claim(
        "capital-47",
        f"{who}: capital after 47 rounds",
        Decimal("31.8"),
        float(left),
        from_rounded=S.capital - 47 * Fraction("1.452"),
    )
    fights = int(left / -DRAWS[5, 5][0])
    yield claim("last-fights", "That leaves only 2 or 3 rounds for a fight", True, fights in (2, 3))


def _blend(weight: sp.Rational) -> Game:
    """This weight on draws, and the rest shared equally by points and money."""
    return Game.symmetric(weight * DRAWS.A + (1 - weight) * (POINTS.A + MONEY.A) / 2)


def _optimum_uses_every_move(game: Game) -> bool:
    """At such an optimum every move adds the same to the players' sum, which curves downwards."""
    total, n = game.A + game.A.T, len(game.rows)
    differences = sp.eye(n)[:, :-1] - sp.eye(n)[:, 1:]
    if not (differences.T * total * differences).is_negative_definite:
        return False
    levelling = total.LUsolve(sp.ones(n, 1))
    return all(chance > 0 for chance in levelling / sum(levelling))


def _aggregated() -> Iterator[Claim]:
    """The paper gives no weights for these two, so we can only say what ours lead to."""
    symmetric = [e for e in _blend(sp.Rational(1, 3)).equilibria() if e.row == e.col]
    high = min(e.row[4] + e.row[5] for e in symmetric)
    yield claim(
        "aggregated-escalates",
        "Weighting all three objectives escalates the conflict again",
        True,
        None,
        note=f"With equal weights, a symmetric equilibrium shows 4 or 5 in {float(high):.0%} of "
        "rounds.",
    )
    weights = (sp.Rational(k, STEPS) for k in range(STEPS + 1))
    least = next(weight for weight in weights if _optimum_uses_every_move(_blend(weight)))
    yield claim(
        "aggregated-weight",
        "Their joint optimum uses every move only with a weight on draws close to 1",
        True,
        None,
        note=f"If points and money share the rest equally, {float(least):.2f} is enough.",
    )
