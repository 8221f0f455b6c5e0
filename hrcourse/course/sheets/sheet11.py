"""Sheet 11: risk dominance and evolution."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from operator import mul
from random import Random
from typing import Any

import sympy as sp

from hrcourse.checks import answers
from hrcourse.checks.exercise import Exercise, Mistake, exercise
from hrcourse.checks.expect import expect_formula, expect_number, expect_set
from hrcourse.checks.formatting import shown
from hrcourse.checks.functions import Case, expect_function, varied
from hrcourse.games.matrix import analysis
from hrcourse.theory import Game, risk
from hrcourse.theory.hunt import Hunt

TITLE = "Risk dominance and evolution"
GAME_2 = analysis.classic("coordination-2")
ACTIONS = "A", "B"
c, s, v = sp.symbols("c s v")
Chances = Sequence[Fraction]


@exercise(
    "With trust p, A earns 9p + 1(1 - p). What does B earn?",
    "The threshold is the deviation loss at (B, B), divided by the sum of both losses.",
)
def enough_trust(answer: Any) -> None:
    """Enough trust."""
    right = risk.threshold(Game.symmetric([[9, 1], [6, 5]]))
    expect_number(
        answer,
        right,
        (1 - right, "that is the chance of B at which the choice flips; give the chance of A"),
        (100 * right, "give a chance between 0 and 1, and not a percentage"),
        (right / (1 - right), "that is the ratio of the losses; divide by their sum instead"),
    )


def _expect_measure(answer: Any, right: sp.Expr, *likely: tuple[Any, str]) -> None:
    given = answers.number(answer)
    if 10**-9 < abs(given - right) < abs(right) / 50:
        raise Mistake("close: if you have rounded, give the exact value, with sp.log")
    expect_number(
        answer,
        right,
        (-right, "the ratio is upside down: the losses at (A, A) go on top"),
        (right / sp.log(10), "that is the logarithm to base 10; use sp.log"),
        *likely,
    )


@exercise(
    "A deviation loss is what a player gives up by changing alone. Compare within a column.",
    "At (A, A) a player who changes gets 1 in place of 7. What about (B, B)?",
)
def measure(answer: Any) -> None:
    """Selten's measure."""
    game = Game.symmetric([[7, 2], [1, 4]])
    right = risk.selten(game)
    _expect_measure(
        answer,
        right,
        (sp.exp(right), "that is the ratio of the losses; take its logarithm"),
        (risk.selten(Game.symmetric(game.B)), "compare payoffs within a column, not within a row"),
        (sp.log(game.A[0, 0] / game.A[1, 1]), "R compares the deviation losses, not the payoffs"),
    )


@exercise(
    "The row firm compares its payoffs within a column, and the column firm within a row.",
    "Find each firm's own ratio of losses. R is the average of the two logarithms.",
)
def unequal(answer: Any) -> None:
    """Unequal partners."""
    game = Game([[6, 0], [5, 4]], [[8, 2], [3, 4]])
    right, (first, second) = risk.selten(game), risk.deviation_losses(game).values()
    _expect_measure(
        answer,
        right,
        (2 * right, "that is the sum of the two logarithms; take their average"),
        (sp.exp(2 * right), "that is the ratio of the products; take half of its logarithm"),
        (sp.log(sum(first) / sum(second)), "multiply the firms' losses, and do not add them"),
        *((sp.log(first[k] / second[k]), "that counts only one firm's losses") for k in (0, 1)),
    )


@exercise(
    "The deviation loss at (A, A) is still 4. What is it now at (B, B)?",
    "Or solve 8p + s(1 - p) = 4p + 6(1 - p) for p.",
)
def insured(answer: Any) -> None:
    """Insurance."""
    right = risk.threshold(Game.symmetric(GAME_2.A + sp.Matrix([[0, s], [0, 0]])))
    always = risk.threshold(Game.symmetric(GAME_2.A + sp.Matrix([[s, s], [0, 0]])))
    expect_formula(
        answer,
        right,
        (1 - right, "that is the chance of B at which the choice flips; give the chance of A"),
        (always, "the sponsor pays only when A meets B, so the sum of the losses shrinks too"),
    )


@exercise(
    "You need a > c and d > b for two equilibria, and a - c > d - b for A to be risk dominant.",
    "Make A a gamble with a small downside and a huge prize.",
)
def bold(answer: Any) -> None:
    """Risk is not the worst case."""
    table = answers.two_by_two(answer, "a table [[a, b], [c, d]]")
    game = Game.symmetric(table, ACTIONS)
    if game.pure_equilibria(strict=True) != [("A", "A"), ("B", "B")]:
        raise Mistake("in a coordination game, both (A, A) and (B, B) are strict equilibria")
    if risk.risk_dominant(game) != ("A", "A"):
        first, second = (shown(pair[0]) for pair in risk.deviation_losses(game).values())
        raise Mistake(f"the losses are {first} and {second}, so (A, A) is not risk dominant")
    if min(table[1]) <= min(table[0]):
        raise Mistake(f"B's worst payoff is {shown(min(table[1]))}, which is no higher than A's")


@exercise(
    "A hawk earns (v - c)/2 against a hawk, and v against a dove. A dove earns 0 and v/2.",
    "Neither pure strategy is stable. Find the chance at which hawk and dove earn the same.",
)
def hawks(answer: Any) -> None:
    """Hawks and doves."""

    def share(fight: sp.Expr) -> sp.Expr:
        return Game.symmetric([[fight, v], [0, v / 2]]).solve_on([0, 1]).row[0]

    right = share((v - c) / 2)
    expect_formula(
        answers.chance_of("hawk", answer),
        right,
        (1 - right, "that is the chance of playing dove"),
        (share(v / 2 - c), "only the loser of a fight is injured, so a hawk expects to pay c/2"),
    )


@exercise(
    "Every mutant ties with X against X, so the second rule decides.",
    "X earns 9 against any mutant. What does a mixture of Y and Z earn against itself?",
    "Z does very badly against itself, so use less of it than of Y.",
)
def mutant(answer: Any) -> None:
    """A band of mutants."""
    game = Game.symmetric([[9, 9, 9], [9, 8, 13], [9, 12, 0]], ["X", "Y", "Z"])
    given = answers.mixture(answer, game.rows)
    if given[0] == 1:
        raise Mistake("that is X itself; a mutant must differ from the natives")
    own, natives = game.payoffs(given, given)[0], game.payoffs("X", given)[0]
    if own < natives:
        raise Mistake(
            f"against itself that mutant earns {shown(own)}, and X earns {natives} against it"
        )


@exercise(
    "The threshold of trust in Game 2 is 3/5.",
    "B is strictly better once fewer than 3/5 of the other twenty play A.",
)
def tipping(answer: Any) -> None:
    """The tipping point."""
    others = 20

    def fewest(mutation: str, native: str) -> int:
        shares = (sp.Rational(m, others) for m in range(others + 1))
        replies = [GAME_2.best_responses("row", {mutation: x, native: 1 - x}) for x in shares]
        return replies.index([mutation])

    right = fewest("B", "A")
    expect_number(
        answer,
        right,
        (right - 1, "with that many, A and B earn exactly the same"),
        (fewest("A", "B"), "that many would tip a population from B to A"),
    )


def _balanced(up: Chances, down: Chances, scaled: bool = True) -> list[Fraction]:
    ratios = (rise / fall for rise, fall in zip(up, down[1:], strict=False))
    weights = list(accumulate(ratios, mul, initial=Fraction(1)))
    return [weight / sum(weights) if scaled else weight for weight in weights]


@exercise(
    "Give count 0 the weight 1. Then weight[j + 1] = weight[j] * up[j] / down[j + 1].",
    "Shares add up to 1, so divide each weight by the sum of them all.",
)
def long_run(answer: Any) -> None:
    """The long run in code."""

    def draw(rng: Random, _: Sequence[int]) -> Case:
        # A chain with such chances settles quickly, so that powers of its matrix will do.
        steps = [Fraction(k, 20) for k in rng.choices(range(4, 10), k=2 * rng.randint(1, 5))]
        return [*steps[::2], Fraction(0)], [Fraction(0), *steps[1::2]]

    tenths = [6, 5, 6, 5, 4, 3, 2, 0], [0, 1, 2, 3, 4, 5, 5, 6]
    expect_function(
        answer,
        lambda result: answers.numbers(result, "a list of shares"),
        _balanced,
        [tuple([Fraction(k, 10) for k in steps] for steps in tenths), *varied(10, draw)],
        (lambda up, down: _balanced(up, down, scaled=False), "divide the weights by their sum"),
        (lambda *case: _balanced(*case)[::-1], "the list is backwards: start with count 0"),
        (
            lambda up, down: _balanced(down[1:] + down[:1], up[-1:] + up[:-1]),
            "the ratio is upside down: the step up goes on top",
        ),
    )


@exercise(
    "You need at least one of the other two. The chance that neither comes is (1 - p)².",
    "Solve 9(1 - (1 - p)²) = 5, and keep the root that is a chance.",
)
def one_to_spare(answer: Any) -> None:
    """One to spare."""
    (right,), (both,), (pair,) = (
        Hunt(n, k, stag=9, hare=5).thresholds() for n, k in [(3, 2), (3, 3), (2, 2)]
    )
    if isinstance(answer, list) and len(answer) == 2:
        raise Mistake("give just one number: the root that lies between 0 and 1")
    expect_number(
        answer,
        right,
        (both, "you are one of the two who are needed, so one companion is enough"),
        (pair, "that is the chance of success that you need, but either companion can bring it"),
        (1 - right, "that is the chance that a hunter goes for the hare"),
    )


@exercise(
    "Ask two things of each size: would a member rather leave, and would an outsider rather join?",
    "An outsider who joins a party of j gets 21/(j + 1), if that makes at least four.",
    "Do not forget the party of nobody.",
)
def parties(answer: Any) -> None:
    """A shared stag."""
    hunt = Hunt(10, 4, stag=21, hare=3, shared=True)
    right = hunt.equilibria()
    tie = f"hunter number {right[-1]} gets the same either way, which makes two sizes equilibria"
    expect_set(
        answer,
        answers.labels,
        right,
        (right[1:], "what if nobody chases the stag?"),
        (right[:-1], tie),
        ([0, right[-1]], tie),
        ([0, hunt.needed], "a party that is just large enough still attracts more hunters"),
        ([0, *range(hunt.needed, right[-1] + 1)], "check the outsiders too: would one join?"),
    )


advice = Exercise("advice", "Advice for a team")
