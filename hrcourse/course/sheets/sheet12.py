"""Sheet 12: deciding in the dark."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb, factorial, prod
from typing import Any

import sympy as sp

from hrcourse.course import answers
from hrcourse.course.exercise import Exercise, Mistake, exercise
from hrcourse.course.expect import expect_formula, expect_function, expect_number, expect_pair
from hrcourse.games.military_chess import counting, decide, pieces
from hrcourse.games.military_chess.board import board
from hrcourse.games.military_chess.pieces import BOMB, COLONEL, GENERAL, MARSHAL, MINE, VALUES

MINI = board("mini")
TABLE = {"A": [12, 6, 0], "B": [30, 12, -60], "C": [20, -10, 8]}
CHANCES = [Fraction(6, 10), Fraction(3, 10), Fraction(1, 10)]
p, n, c = sp.symbols("p n c")


def _worlds(**known: Sequence[int]) -> int:
    """Blue's set-ups in which each named place holds one of some ranks."""
    masks = [
        MINI.allowed[node] & sum(1 << rank for rank in known.get(MINI.names[node], pieces.RANKS))
        for node in MINI.homes[1]
    ]
    return counting.ways(tuple(sorted(MINI.army.items())), masks).total


@exercise(
    "A front piece is one of the seven officers, each as likely as another.",
    "The general loses 70 to the marshal, and trades evenly with the other general. It beats the "
    "colonel, both lieutenants and both engineers.",
)
def general_attack(answer: Any) -> None:
    """The worth of an attack."""

    def worth(rank: int) -> int:
        result = pieces.fight(GENERAL, rank)
        return VALUES[rank] * (result != pieces.LOSES) - VALUES[GENERAL] * (result != pieces.WINS)

    officers = [rank for rank in MINI.army if rank > BOMB]
    right = sum(Fraction(_worlds(B12=[rank]), _worlds()) * worth(rank) for rank in officers)
    expect_number(
        answer,
        right,
        (Fraction(sum(map(worth, officers)), len(officers)), "two of the ranks come twice"),
        (right - Fraction(VALUES[GENERAL], 7), "when equals meet, the enemy's general falls too"),
        (
            right + Fraction(VALUES[GENERAL], 7),
            "your general falls to the marshal and to its equal",
        ),
    )


@exercise(
    "Place the flag, then the mines, then the bomb, as in the lesson.",
    "The mines now have only four places to choose from. Does anything else change?",
)
def after_moving(answer: Any) -> None:
    """A piece moves."""
    right = _worlds(B32=[rank for rank in pieces.RANKS if rank != MINE])
    expect_number(
        answer,
        right,
        (_worlds(B32=[MINE]), "those are the worlds that have been struck out"),
        (_worlds(B32=range(MARSHAL, pieces.RANKS.stop)), "a bomb can move too"),
        (Fraction(right, _worlds()), "that is the share of the worlds; give their number"),
    )


@exercise(
    "B23 is a bomb or the other colonel. Count the worlds of each kind, or compare their chances.",
    "Beforehand it was the bomb with chance 1/5. Otherwise it was any of the seven officers.",
)
def was_bomb(answer: Any) -> None:
    """Both fall."""
    right = Fraction(_worlds(B23=[BOMB]), _worlds(B23=[BOMB, COLONEL]))
    expect_number(
        answer,
        right,
        (Fraction(1, 2), "there is one of each, but the bomb has fewer places in which to stand"),
        (Fraction(_worlds(B23=[BOMB]), _worlds()), "that was the chance before the attack"),
        (1 - right, "that is the chance that it was the colonel"),
        (
            Fraction(7, 12),
            "the colonel's chance is 1/7 only once the bomb is known to be elsewhere",
        ),
    )


@exercise(
    "Find each move's E. Then find where the favourite pays E − 30 or less.",
    "Only c is dangerous. For G, weight a and b by their chances, and divide by 0.9.",
)
def loss_and_gain(answer: Any) -> None:
    """A veto by hand."""
    found = decide(TABLE, CHANCES).comparisons[0]
    even = decide(TABLE).expected
    unweighted = (3 * (even["B"] - even["A"]) + found.L) / 2
    expect_pair(
        answer,
        "(L, G)",
        (found.L, found.G),
        ((found.L, unweighted), "a is twice as likely as b, so it counts twice as much in G"),
        ((found.L / 10, found.G * 9 / 10), "divide each by the chance of its own conditions"),
        ((found.L, found.G * 9 / 10), "G is a mean over a and b alone, so divide by 0.9"),
        ((-found.L, found.G), "L is what A saves, so it is positive here"),
        keys=("l loss", "g gain"),
    )


@exercise(
    "The two moves tie when (1 − p) G = p L.",
    "R = log(L/G), so L/G = 9. Divide the equation by G.",
)
def break_even(answer: Any) -> None:
    """From R to a chance."""
    (right,) = sp.solve((1 - p) - p * 9, p)
    expect_number(
        answer,
        right,
        (1 - right, "that is the chance of no danger"),
        (Fraction(1, 9), "those are the odds, p / (1 − p)"),
        (Fraction(1, 2), "that is the chance that the veto acts on, whatever R is"),
    )


@exercise(
    "First find the chance that one sampled world is not dangerous.",
    "The samples are independent, so the chance that none is dangerous is a power.",
)
def seen(answer: Any) -> None:
    """Poison in the sample."""
    expect_formula(
        answer,
        1 - (1 - p) ** n,
        ((1 - p) ** n, "that is the chance that the danger is missed"),
        (n * p, "that is the expected number of dangerous worlds, which can exceed 1"),
        (p**n, "that is the chance that every sampled world is dangerous"),
    )


@exercise(
    "The flag has 2 places. The 3 mines choose among the 9 left in the last two rows.",
    "The 2 bombs choose among 25 − 5 − 4 places. Then 19 officers fill the rest, and you divide by "
    "the orders of those that are alike.",
)
def full_board(answer: Any) -> None:
    """The full board."""
    full = board("two")
    masks = [full.allowed[node] for node in full.homes[0]]
    right = counting.ways(tuple(sorted(full.army.items())), masks).total
    alike = prod(factorial(copies) for rank, copies in full.army.items() if rank > BOMB)
    given = answers.number(answer)
    for count, advice in [
        (right, ""),
        (right * alike, "officers of one rank are alike, so divide by their orders"),
        (right * comb(10, 3) // comb(9, 3), "the flag has taken one place in the last two rows"),
        (right * comb(20, 2) // comb(16, 2), "flag and mines have taken four of the bombs' places"),
        (right // 2, "the flag has two headquarters to choose from"),
    ]:
        # Dividing with / makes a float, which cannot hold all eighteen digits.
        if abs(given - count) < Fraction(count, 10**14):
            if advice:
                raise Mistake(advice)
            return
    if abs(given - right) < right // 50:
        raise Mistake("close: give the exact number, or the formula that makes it")
    raise Mistake(f"{float(given):.3g} is too {'many' if given > right else 'few'}")


def _minimax(tree: Any, choosers: Sequence[Any] = (max, min)) -> Any:
    if not isinstance(tree, list):
        return tree
    return choosers[0](_minimax(branch, [*choosers[1:], choosers[0]]) for branch in tree)


@exercise(
    "A number is its own value. Test for a list with isinstance(tree, list).",
    "Give the function a second argument, such as mine=True, and turn it over at each level.",
)
def minimax(answer: Any) -> None:
    """Minimax."""
    trees = [
        [[10, 4, 30], [2, 70, 100], [8, -50, 20]],
        [[[1, 9], [5, 6]], [[7, 2], [3, 4]]],
        [3, [8, [2, 5]], [9, -1]],
        [[[[4, -2], [1, 6]], 3], [0, 7]],
        7,
    ]
    expect_function(
        answer,
        answers.number,
        _minimax,
        [(tree,) for tree in trees],
        (lambda tree: _minimax(tree, (min, max)), "you move first, and want the largest value"),
        (lambda tree: _minimax(tree, (max,)), "every second level is the enemy's, who minimises"),
    )


def _vetoed(favourite: list[int], rival: list[int], D: int, *, strict: bool = False) -> bool:
    """With `strict`, a payoff of exactly E − D is wrongly taken to be safe."""
    table = {"favourite": favourite, "rival": rival}
    return bool(decide(table, danger=D + Fraction(strict, 1000)).vetoed)


def _truth(result: Any) -> bool:
    if str(result) not in ("True", "False", "1", "0"):
        raise Mistake("return True or False")
    return str(result) in ("True", "1")


@exercise(
    "List the worlds in which the favourite pays its mean less D, or worse. If there are none, "
    "there is no veto.",
    "L is the mean of rival − favourite over those worlds, and G the mean of favourite − rival "
    "over the others. R is positive when L > G, so you need no logarithm.",
)
def vetoed(answer: Any) -> None:
    """The veto in code."""
    cases = [
        ([20, 20, 20, -40], [0, 0, 0, 0], 30),
        ([20, 20, 20, -40], [0, 0, 0, 0], 50),
        ([20, 20, 20, -40], [0, 0, 0, 0], 45),
        ([60, 60, 60, -40], [0, 0, 0, 0], 30),
        ([40, 40, 40, -40], [0, 0, 0, 0], 30),
        ([30, -50, 40, 20, -60, 50], [5, -55, 5, 5, -70, 5], 30),
        ([30, -50, 40, 20, -30, 50], [5, -5, 5, 5, 0, 5], 30),
        ([50, -30, 50, -30, 50, 60], [0, 0, 0, 0, 0, 0], 30),
    ]
    expect_function(
        answer,
        _truth,
        _vetoed,
        cases,
        (lambda *case: _vetoed(*case, strict=True), "a payoff of exactly E − D is dangerous too"),
        (lambda *case: False, "it never vetoes: L and G must be means, and not sums"),
        (
            lambda favourite, rival, D: min(favourite) <= Fraction(sum(favourite), len(rival)) - D,
            "danger alone is not enough: L must also exceed G",
        ),
    )


@exercise(
    "Marching means choosing the likelier door blind. What does that bring on average?",
    "Scouting brings 100 − c for certain. Set the two equal.",
)
def scout_price(answer: Any) -> None:
    """The price of a look."""
    blind = 100 * p - 100 * (1 - p)
    (right,) = sp.solve(100 - c - blind, c)
    expect_formula(
        answer,
        right,
        (blind, "that is what marching brings; how much more does knowing bring?"),
        (100 * (1 - p), "the wrong door does not pay 0: it loses 100"),
        (200 * p, "without scouting you would open the left door, which is the likelier"),
        (0, "that is what the sampling program would pay"),
    )


headline = Exercise("headline", "A result to doubt")
