"""Sheet 10: the Student's Dilemma and play rationality."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations
from math import prod
from typing import Any

import sympy as sp

from hrcourse.checks import answers
from hrcourse.checks.exercise import Exercise, Mistake, exercise
from hrcourse.checks.expect import expect_formula, expect_number, expect_pair
from hrcourse.checks.formatting import shown, typed
from hrcourse.checks.functions import expect_function
from hrcourse.games.dilemma import analysis
from hrcourse.theory import Game, symmetric

TITLE = "The Student's Dilemma"
lam, c = sp.symbols("lambda c")
STUDY_GROUP = Game.symmetric([[3 * lam, lam], [2, 1]])
# Each kind, by a word that is part of its name however that is spelt.
KINDS = {
    "dilemma": symmetric.DILEMMA,
    "prisoner": symmetric.DILEMMA,
    "pd": symmetric.DILEMMA,
    "stag": symmetric.STAG_HUNT,
    "chicken": symmetric.CHICKEN,
    "harmony": symmetric.HARMONY,
    "deadlock": symmetric.DEADLOCK,
}


def _game(R: Any, S: Any, T: Any, P: Any) -> Game:
    return Game.symmetric([[R, S], [T, P]])


def _motives(game: Game) -> tuple[Any, Any]:
    """Greed and fear."""
    R, S, T, P = game.A
    return T - R, P - S


def _balance(game: Game) -> Any:
    greed, fear = _motives(game)
    return fear / (fear - greed)


@cache
def _kind_by_order(*ranks: int) -> str:
    return symmetric.classify(_game(*ranks)).name


def _kind(answer: Any) -> str:
    text = answer.name if isinstance(answer, symmetric.Kind) else answer
    named = {KINDS[word] for word in KINDS if isinstance(text, str) and word in text.lower()}
    if len(named) != 1:
        known = ", ".join(dict.fromkeys(KINDS.values()))
        raise Mistake(f"name one kind, in quotes, and not {typed(answer)}; they are {known}")
    return named.pop()


@exercise(
    "A free step goes on the track that this player likes best.",
    "Divide the weight on Project by the largest of the three weights.",
)
def rate(answer: Any) -> None:
    """A rate."""
    weights = 2, 5, 3
    right = analysis.rate(weights)
    expect_number(
        answer,
        right,
        (1 / right, "that is a free step's worth in Project steps; turn it over"),
        (Fraction(weights[0], sum(weights)), "divide by the largest weight, not by their sum"),
        (Fraction(weights[0], weights[2]), "a free step goes on the best track, which is Game"),
    )


@exercise(
    "Greed is what defecting gains when the other cooperates. Compare within the first column.",
    "Fear is what defecting gains when the other defects. Either may be negative.",
)
def motives(answer: Any) -> None:
    """Greed and fear."""
    game = _game(6, 3, 9, 1)
    greed, fear = _motives(game)
    expect_pair(
        answer,
        "(greed, fear)",
        (greed, fear),
        ((greed, -fear), "mind the sign: against a defector, defecting loses"),
        ((-greed, -fear), "both are gains from defecting: D's payoff minus C's"),
        (_motives(Game.symmetric(game.B)), "compare payoffs within a column, not within a row"),
        keys=("greed", "fear"),
    )


@exercise(
    "Work out the signs of greed and fear for each game.",
    "If both are positive, ask whether the players would prefer both to cooperate.",
)
def kinds(answer: Any) -> None:
    """Name the games."""
    games = [_game(4, 0, 6, 5), _game(7, 1, 5, 4), _game(5, 2, 8, 3)]
    given = [_kind(each) for each in answers.items(answer, "a list of three names")]
    if len(given) != len(games):
        raise Mistake(f"give three names, in order, and not {len(given)}")
    for number, (name, game) in enumerate(zip(given, games, strict=True), 1):
        right = symmetric.classify(game).name
        if {name, right} == {symmetric.DILEMMA, symmetric.DEADLOCK}:
            raise Mistake(f"in game {number} both do defect; but compare R with P")
        if name != right:
            greed, fear = _motives(game)
            raise Mistake(f"look again at game {number}, where greed is {greed} and fear {fear}")


@exercise(
    "Subtract P from every payoff, so that P becomes 0.",
    "Then divide every payoff by the new R, so that R becomes 1.",
)
def on_the_map(answer: Any) -> None:
    """On the map."""
    game = _game(7, 4, 9, 3)
    R, S, T, P = game.A
    right = symmetric.place(game)
    assert right is not None
    expect_pair(
        answer,
        "(T, S)",
        right,
        ((T - P, S - P), "P is now 0; divide too, so that R is 1"),
        ((T / R, S / R), "R is now 1, but P is not 0; subtract P before you divide"),
        (((T - P) / R, (S - P) / R), "divide by R as it is after the subtraction"),
        keys=("t", "s"),
    )


@exercise(
    "A stag hunt has negative greed and positive fear.",
    "The mixed equilibrium is fear / (fear - greed). Choose those two first, then the payoffs.",
)
def wary_hunt(answer: Any) -> None:
    """A game to order."""
    table = answers.two_by_two(answer, "a table [[R, S], [T, P]]")
    game = Game.symmetric(table)
    if (kind := symmetric.classify(game).name) != symmetric.STAG_HUNT:
        raise Mistake(f"its kind is {kind}; a stag hunt has negative greed and positive fear")
    if _balance(game) != sp.Rational(3, 4):
        chance = shown(_balance(game))
        raise Mistake(f"it is a stag hunt, but its mixture cooperates with chance {chance}")


@exercise(
    "In free steps, R = 3λ, S = λ, T = 2 and P = 1. Write down greed, fear and R - P.",
    "All three must be positive. Two of them give the ends of the range.",
)
def study_range(answer: Any) -> None:
    """A new card."""
    R, _, _, P = STUDY_GROUP.A
    greed, fear = _motives(STUDY_GROUP)
    (low,), (high,), (fearless,) = (sp.solve(gap, lam) for gap in (R - P, greed, fear))
    expect_pair(
        (answer.inf, answer.sup) if isinstance(answer, sp.Interval) else answer,
        "(lowest, highest)",
        (low, high),
        ((0, high), "at the lowest rates both are glad to defect, which is a deadlock"),
        ((low, fearless), "greed runs out before fear does"),
        keys=("low lowest", "high highest"),
    )


@exercise(
    "Against a partner who cooperates with chance p, defecting gains p × greed + (1 - p) × fear.",
    "Greed is 2 - 3λ, and fear is 1 - λ.",
)
def study_mix(answer: Any) -> None:
    """Trust in a study group."""
    right = _balance(STUDY_GROUP)
    greed, fear = _motives(STUDY_GROUP)
    expect_formula(
        answer,
        right,
        (1 - right, "that is the chance of defecting"),
        (fear / (fear + greed), "mind the sign of greed, when you solve for p"),
    )


@exercise(
    "A player's mixture must leave the other player indifferent.",
    "So Red's chance of cooperating depends only on Blue's rate, and Blue's only on Red's.",
)
def odd_couple(answer: Any) -> None:
    """An odd couple."""
    game = analysis.valued("chicken", 1, sp.Rational(1, 4))
    (mixed,) = (e for e in game.equilibria() if 0 < e.row[0] < 1)
    red, blue = mixed.row[0], mixed.col[0]
    expect_pair(
        answer,
        "(Red's chance, Blue's chance)",
        (red, blue),
        ((blue, red), "each one's mixture is set by the other's rate, and not by their own"),
        ((1 - red, 1 - blue), "those are the chances of defecting"),
        keys=("red row", "blue col column"),
    )


@exercise(
    "Begin with greed = T - R and fear = P - S, and look at their signs.",
    "If both have the same sign, one answer is dominant. It is a dilemma if both players "
    "would rather have the other.",
)
def kind_of(answer: Any) -> None:
    """A classifier."""

    def right(*payoffs: int) -> str:
        return _kind_by_order(*(sorted(payoffs).index(x) for x in payoffs))

    def unswapped(R: int, S: int, T: int, P: int) -> str:
        return symmetric.HARMONY if T < R and P < S else right(R, S, T, P)

    def undivided(R: int, S: int, T: int, P: int) -> str:
        return symmetric.DILEMMA if T > R and P > S else right(R, S, T, P)

    # Every order of the payoffs, with a large gap at the top and with one at the bottom.
    expect_function(
        answer,
        _kind,
        right,
        [*permutations([0, 1, 3, 9]), *permutations([-20, -3, -1.5, 2])],
        (unswapped, "it is also a dilemma if both cooperate, and both would rather both defected"),
        (undivided, "if both defect and are glad of it, that is a deadlock: compare R with P"),
    )


@exercise(
    "Multiply the chances of the five choices, once for each model.",
    "A player who draws lots gives every sequence of five choices the chance (1/3)**5.",
)
def evidence(answer: Any) -> None:
    """Weighing the evidence."""
    chances = {"P": Fraction(1, 2), "G": Fraction(1, 3), "S": Fraction(1, 6)}
    seen = "PPGPS"
    keen, aimless = prod(chances[x] for x in seen), Fraction(1, len(chances)) ** len(seen)
    once_each = prod(chances[x] * len(chances) for x in Counter(seen))
    expect_number(
        answer,
        keen / aimless,
        (aimless / keen, "the ratio is upside down: the keen player's likelihood goes on top"),
        (keen, "that is the keen player's likelihood; divide it by the other"),
        (once_each, "Project was chosen three times, so its chance counts three times"),
    )


@exercise(
    "At the estimate, the model's odds of the first track equal the observed odds, 16 to 4.",
    "The model's odds are exp(c*w) / exp(c*(1 - w)). Take logarithms, with sp.log.",
)
def best_weight(answer: Any) -> None:
    """Weight or care?"""
    w = sp.Symbol("w")

    def solved(log_odds: Any) -> Any:
        return sp.solve(c * w - c * (1 - w) - log_odds, w)[0]

    expect_formula(
        answer,
        solved(sp.log(sp.Rational(16, 4))),
        (solved(sp.log(sp.Rational(4, 16))), "that is the weight of the second track"),
        (solved(sp.log(sp.Rational(16, 20))), "the odds are 16 to 4, and not 16 to 20"),
        (sp.log(4) / c, "the second track has weight 1 - w, and not 0"),
        (sp.Rational(16, 20), "that is the share of choices; which weight gives that share?"),
    )


excuse = Exercise("excuse", "An excuse for anything?")
