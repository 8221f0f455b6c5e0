"""The checkable statements of Segal's program notes, each beside what we derive."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

import sympy as sp

from hrcourse.common.claims import Claim, claims_of
from hrcourse.games.matrix import analysis
from hrcourse.games.matrix.bots.calculator import CHECK_EVERY, Calculator, solved
from hrcourse.theory import Game
from hrcourse.theory.game import bimatrix

SEGAL = analysis.classic("segal")
a, b, c, d = analysis.SYMBOLS
TRIED = "Tried on every game with payoffs from −2 to 2."
Payoffs = tuple[Fraction, ...]
claim = claims_of("matrix", "Segal (HP 01412D)")


def _winnings(game: Game) -> tuple[sp.Expr, ...]:
    return tuple(game.B)


def _is_solved(payoffs: Payoffs) -> bool:
    """Whether the program's method gives the value that linear programming does."""
    return bimatrix.maximin([payoffs[::2], payoffs[1::2]])[0] == solved(*payoffs).V


def theory() -> Iterator[Claim]:
    (safe,) = SEGAL.equilibria()
    P, Q, V, _ = analysis.formulas()
    D = a + d - b - c
    where = "Explanation"
    yield claim("safe-p", where, "The calculator's safe chance of 1", Fraction(1, 2), safe.row[1])
    yield claim("safe-q", where, "The human's safe chance of 1", Fraction(2, 3), safe.col[1])
    where = "The general game"
    yield claim("formula-p", where, "P, without a saddle point", (a - b) / D, P)
    note = "Its numerator is legible only in the listing."
    yield claim("formula-q", where, "Q, without a saddle point", (a - c) / D, Q, note)
    yield claim("formula-v", where, "V, without a saddle point", (a * d - b * c) / D, V)
    yield claim(
        "relabelling",
        where,
        "(1, −2, −1, 2), relabelled so that a is largest",
        (2, -1, -2, 1),
        _winnings(analysis.two_by_two(1, -2, -1, 2).largest_first("Human")),
    )
    example = analysis.two_by_two(2, 1, -1, 0)
    (saddle,) = example.saddle_points()
    yield claim("saddle-move", where, "Its move at the saddle of (2, 1, −1, 0)", 1, saddle[0])
    yield claim("saddle-value", where, "The value of that game", 0, example.value("Human"))

    games = [g for g in product(map(Fraction, range(-2, 3)), repeat=4) if g[0] == max(g)]
    yield claim(
        "method",
        "Card 2",
        "Two saddle tests and the formulas solve any game in which a is largest",
        True,
        all(map(_is_solved, games)),
        f"They do so even if a only ties for the largest. {TRIED}",
    )


def learning() -> Iterator[Claim]:
    machines = [Calculator.start(2)]
    for _ in range(3 * CHECK_EVERY - 1):
        machines.append(machines[-1].play(0))
    yield claim(
        "sample-moves",
        "Sample problem",
        "Its answers to seven zeros",
        "1011111",
        "".join(str(machine.move) for machine in machines[:7]),
        "The starting number 2 is our reading, and one step of the warm-up was inferred to fit.",
    )
    note = "The last outputs are barely legible."
    yield claim("sample-score", "Sample problem", "The human's score", -10, machines[7].score, note)

    even = SEGAL.earnings("Calculator", ["1/2", "1/2"])
    where = "Explanation"
    statement = "What its 0 and its 1 earn it against an even mixture"
    yield claim("example", where, statement, (Fraction(-1, 2), Fraction(1, 2)), (even[0], even[1]))
    q = sp.Symbol("q")
    earned = analysis.two_by_two().earnings("Calculator", [1 - q, q])
    (turn,) = sp.solve(earned[0] - earned[1], q)
    statement = "The human's chance of 1 below which it should play 1"
    yield claim("threshold", where, statement, (a - c) / (a + d - b - c), turn)

    # Up to the third check, what the idle learner's replies would have won.
    idle = -sum(machine.payoffs[2 * machine.reply] for machine in machines[:-1])
    last = machines[-1]
    stretches = map(_first_stretch, product((0, 1), repeat=3))
    yield claim(
        "comparison",
        where,
        "A check shifts its trust to the learner that has lately been doing better",
        True,
        all((machine.mix > 0) == (machine.score > 0) for machine in stretches),
        "Tried on the first check, against every cycle of three moves. As we read the listing, a "
        f"learner is scored only when it plays. Against {len(machines) - 1} zeros the first won "
        f"{-last.score}, the other would have won {idle}, and the mix stayed at {last.mix}.",
    )
    yield claim(
        "listing-saddle",
        "Card 2",
        "In a game with a saddle point, it keeps playing that point's row",
        True,
        None,
        "Our copy of the listing is too damaged to run. What we can read seems to compare a record "
        "with D where Q belongs, which would matter if D ≤ 0. Our calculator follows the prose.",
    )


def _first_stretch(cycle: tuple[int, ...]) -> Calculator:
    """The machine at its first check. Until then only the stochastic learner has played."""
    machine = Calculator.start(2)
    for k in range(CHECK_EVERY - 1):
        machine = machine.play(cycle[k % len(cycle)])
    return machine


BY_LESSON = {"03": theory, "04": learning}
