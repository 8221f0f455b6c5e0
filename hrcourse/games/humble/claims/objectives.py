"""Claims on §2.1 and §2.2 with both objectives: Pareto-Nash solutions and the λ-μ plane."""

from collections.abc import Iterator
from decimal import Decimal

import sympy as sp

from hrcourse.common.claims import Claim
from hrcourse.games.humble import analysis
from hrcourse.games.humble.analysis import LAMBDA, MU
from hrcourse.games.humble.claims import printed
from hrcourse.games.humble.claims.common import cells, runs_away, section
from hrcourse.theory import MultiGame, pareto
from hrcourse.theory.inputs import ActionPair

WEIGHTS = sp.Interval.open(0, 1)
SIX = printed.TABLE_4_EQUILIBRIA


def claims() -> Iterator[Claim]:
    both = analysis.both_objectives()
    yield from _pareto_nash(both)
    yield from _weights(both)
    yield from _regions()
    yield from _tables(both)


def _pareto_nash(both: MultiGame) -> Iterator[Claim]:
    claim = section("§2.1")
    responses = {j: set(both.pareto_responses("A", j)) for j in both.cols}
    solutions, efficient = set(both.pareto_nash()), set(both.pareto_efficient())
    yield section("§2.1, Figure 1")(
        "pareto-responses",
        "Pareto responses to each move",
        {0: {1, 2}, 1: {0, 2, 3}, 2: {3, 4}, 3: {2, 4, 5}, 4: {5}, 5: {4}},
        responses,
    )
    yield section("§2.1, Table 4")(
        "pareto-marks",
        "Cells marked as a Pareto response of either player",
        printed.TABLE_4_RESPONSES,
        {(i, j) for i, j in both.cells if i in responses[j] or j in responses[i]},
    )
    yield claim("pareto-nash", "Pareto-Nash solutions", SIX, solutions)
    against_5 = both.earnings("A", 5)
    yield claim(
        "pareto-3-5",
        "5 is a Pareto response to 3, but against 5, 4 improves on 3",
        True,
        5 in responses[3] and pareto.beats(against_5[4], against_5[3]),
    )
    yield claim(
        "weak-responses",
        "Weak Pareto responses to 5",
        set(range(6)),
        set(both.pareto_responses("A", 5, weak=True)),
    )
    either = {cell for game in both.objectives.values() for cell in game.pure_equilibria()}
    yield claim(
        "weak-pareto-nash",
        "Each pure equilibrium of either game is a weak Pareto-Nash solution",
        True,
        either <= set(both.pareto_nash(weak=True)),
    )
    yield claim(
        "efficient",
        "Cells efficient in all four objectives",
        {(0, 1), (1, 0), (0, 2), (2, 0)},
        efficient,
    )
    yield claim(
        "efficient-solutions",
        "Of those, the Pareto-Nash solutions",
        {(0, 1), (1, 0)},
        efficient & solutions,
    )
    yield claim(
        "efficient-symmetric",
        "Efficient cells in which both play alike",
        0,
        sum(i == j for i, j in efficient),
    )


def _weights(both: MultiGame) -> Iterator[Claim]:
    claim = section("§2.2")
    game = analysis.weighted_game()

    def is_ever_best(i: int | str, j: int | str) -> bool:
        earned = game.earnings("A", j)
        beaten = (sp.solveset(earned[i] < other, LAMBDA, sp.Reals) for other in earned.values())
        return not WEIGHTS.is_subset(sp.Union(*beaten))

    yield claim(
        "weights-miss",
        "Pareto responses (i, against j) that no weighted sum picks",
        {(2, 1), (4, 3)},
        {
            (i, j)
            for j in both.cols
            for i in both.pareto_responses("A", j)
            if not is_ever_best(i, j)
        },
    )
    mixed = game.solve_on([4, 5])
    for player, mixture, weight in [("A", mixed.row, MU), ("B", mixed.col, LAMBDA)]:
        below = weight + 58 * (1 - weight)
        yield claim(
            f"formula-{player.lower()}",
            f"{player}'s chances of 4 and 5",
            (26 * (1 - weight) / below, (weight + 32 * (1 - weight)) / below),
            mixture[4:],
        )
    yield claim(
        "formula-holds",
        "They are an equilibrium for all weights between 0 and 1",
        True,
        mixed.region(LAMBDA, WEIGHTS) == mixed.region(MU, WEIGHTS) == WEIGHTS,
    )
    yield claim(
        "chance-falls",
        "The chance of 4 falls as the other's weight rises",
        True,
        _falls(mixed.row[4], MU) and _falls(mixed.col[4], LAMBDA),
    )
    results = [g.payoffs(mixed.row, mixed.col)[0] for g in both.objectives.values()]
    yield claim(
        "results-fall",
        "Points and money fall as both weights rise together",
        True,
        all(_falls(result.subs(MU, LAMBDA), LAMBDA) for result in results),
        note="Checked along λ = μ. If only the opponent's weight rises, a player's points rise.",
    )
    yield claim(
        "pure-dominates",
        "(5, 4) and (4, 5) give both a larger weighted sum than the mixture",
        True,
        all(
            _holds(game[cell][side] > mixed.payoffs[side], weight)
            for cell in [(5, 4), (4, 5)]
            for side, weight in enumerate([LAMBDA, MU])
        ),
    )
    yield claim(
        "continuum",
        "Each pair of weights gives another mixed solution, so there is a continuum",
        True,
        _falls(mixed.row[4], MU) and mixed.region(MU, WEIGHTS).measure > 0,
    )
    yield claim(
        "high-strict",
        "(5, 4) and (4, 5) are strict, and so locally stable, for all weights",
        True,
        all(
            _holds(earned[best] > earned[other], LAMBDA)
            for best, against in [(5, 4), (4, 5)]
            for earned in [game.earnings("A", against)]
            for other in earned
            if other != best
        ),
    )
    seven_tenths = analysis.weighted_game("7/10", "7/10").equilibria()
    table_6 = analysis.weighted_game("7/10", "2/5").equilibria()
    yield claim(
        "only-mixed-weighted",
        "Mixed equilibria for all weights between 0 and 1; tried at those of Table 6",
        1,
        sum(not e.is_pure for e in table_6),
        note="The weights differ there, so the players cannot be taken to play alike. It does hold "
        "for some weights: at λ = μ = 0.7 there are "
        f"{len(seven_tenths)} equilibria, {sum(not e.is_pure for e in seven_tenths)} mixed.",
    )


def _holds(inequality: sp.Basic, weight: sp.Symbol) -> bool:
    return bool(WEIGHTS.is_subset(sp.solveset(inequality, weight, sp.Reals)))


def _falls(formula: sp.Expr, weight: sp.Symbol) -> bool:
    return _holds(sp.factor(formula.diff(weight)) < 0, weight)


def _regions() -> Iterator[Claim]:
    claim = section("§2.2")
    regions = analysis.pure_regions()
    limits = {cell: min(lam.sup, mu.sup) for cell, (lam, mu) in regions.items()}
    yield claim(
        "threshold",
        "The weight below which the pure equilibria do not change",
        Decimal("0.6"),
        min(limits.values()),
    )
    yield claim(
        "survivors",
        "Pure equilibria when both weights are above it",
        {(4, 5), (5, 4)},
        {cell for cell, limit in limits.items() if limit > min(limits.values())},
    )
    yield claim(
        "whose-weight",
        "Passing it, A's weight removes the equilibria that B wins, but for (4, 5)",
        {(0, 1), (2, 3)},
        {cell for cell, (lam, _) in regions.items() if lam.sup == min(limits.values())},
    )
    yield claim(
        "no-new-pure",
        "Cells that are an equilibrium for some weights",
        SIX,
        {cell for cell, (lam, mu) in regions.items() if not (lam.is_empty or mu.is_empty)},
    )


def _tables(both: MultiGame) -> Iterator[Claim]:
    points, money = both.objectives.values()

    claim, game = section("§2.2, Table 5"), analysis.weighted_game("0.6", "0.6")
    mixed = game.solve_on([4, 5])
    strict: set[ActionPair] = set(game.pure_equilibria(strict=True))
    yield claim("table-5", "Payoffs at λ = μ = 0.6", printed.TABLE_5, cells(game, 10, 10))
    yield claim("table-5-strict", "Strict equilibria", {(4, 5), (5, 4)}, strict)
    yield claim(
        "table-5-weak",
        "Weak equilibria",
        {(0, 1), (1, 0), (2, 3), (3, 2)},
        set(game.pure_equilibria()) - strict,
    )
    yield claim("table-5-mixed", "Chances of 4 and 5", _decimals("0.437 0.563"), mixed.row[4:])
    scored, gained = (g.payoffs(mixed.row, mixed.col) for g in (points, money))
    yield claim("table-5-points", "Points a round", Decimal("0.246"), scored[0])
    yield claim("table-5-gain", "Gain a round", Decimal("0.58"), gained[0])

    claim, game = section("§2.2, Table 6"), analysis.weighted_game("0.7", "0.4")
    mixed = game.solve_on([4, 5])
    scored, gained = (g.payoffs(mixed.row, mixed.col) for g in (points, money))
    yield claim(
        "table-6",
        "Payoffs at λ = 0.7, μ = 0.4",
        printed.TABLE_6,
        cells(game, 10, 5),
        note="This may be a fault of our scanned copy.",
    )
    yield claim(
        "table-6-pure",
        "Pure equilibria",
        {(1, 0), (3, 2), (4, 5), (5, 4)},
        set(game.pure_equilibria()),
    )
    yield claim("table-6-a", "A's chances of 4 and 5", _decimals("0.443 0.557"), mixed.row[4:])
    yield claim("table-6-b", "B's chances of 4 and 5", _decimals("0.431 0.569"), mixed.col[4:])
    yield claim("table-6-points", "Points a round", _decimals("0.240 0.252"), scored)
    yield claim("table-6-gain", "Gains a round", _decimals("0.53 0.64"), gained)
    yield claim(
        "table-6-unstable",
        "The mixed equilibrium is unstable",
        True,
        runs_away(game.restrict([4, 5]), (mixed.row[4], mixed.col[4])),
    )
    yield claim(
        "table-6-asymmetry",
        "B shows 5 more often than A, and gets more points and more money",
        True,
        pareto.beats_everywhere(
            (mixed.col[5], scored[1], gained[1]), (mixed.row[5], scored[0], gained[0])
        ),
    )


def _decimals(text: str) -> tuple[Decimal, ...]:
    return tuple(map(Decimal, text.split()))
