"""Questions on lessons 09 to 13."""

from itertools import combinations, product
from math import comb

import sympy as sp

from hrcourse.checks import answer_forms
from hrcourse.checks.expect import expect_formula, expect_number
from hrcourse.checks.question import Numbers, Posed, question, table, written
from hrcourse.theory import Game, evolution, risk

TITLE, SCOPE = "Third assessed sheet", "It covers lessons 09 to 13."
x = sp.Symbol("x")
HUNT = ["stag", "hare"]
SYMMETRIC = "This game is symmetric, and the table shows the row player's payoffs."


@question(answer_forms.number)
def settling_fees(n: Numbers) -> Posed:
    """Settling who goes first."""
    moves, fee = n("moves", 3, 9), n("fee", 5, 25)

    def judge(answer: object) -> None:
        (right,) = sp.solve(sp.Eq(x, (fee + x) / moves), x)
        expect_number(answer, right, (right + fee, "the round that settles it costs no fee"))

    return Posed(
        f"Two partners must settle who wins first. In each round, each picks one of {moves} moves "
        f"at random, until their moves differ. Each pays {fee} yen for every draw. How much does "
        "each expect to pay?",
        written(fee / (moves - 1)),
        f"A round is drawn with chance $1/{moves}$, and then they start again. So the expected "
        f"cost $c$ satisfies $c = ({fee} + c)/{moves}$.",
        judge,
    )


@question(answer_forms.number)
def enough_trust(n: Numbers) -> Posed:
    """The threshold of trust."""
    a, b, c, d = n("a", 10, 18), n("b", -4, 2), n("c", 4, 9), n("d", 3, 8)
    n.require(a - c != d - b)

    def judge(answer: object) -> None:
        right = risk.threshold(Game.symmetric([[a, b], [c, d]]))
        expect_number(answer, right, (1 - right, "that is the other's chance of hare"))

    return Posed(
        f"{SYMMETRIC} Above what chance that the other plays stag is it better to play stag?"
        + table(HUNT, HUNT, [[a, b], [c, d]]),
        written((d - b) / (a - c + d - b)),
        f"Stag gains {a - c} over hare against stag, and loses {d - b} against hare. These balance "
        f"when ${a - c}p = {d - b}(1 - p)$.",
        judge,
    )


@question(answer_forms.number)
def hawk_share(n: Numbers) -> Posed:
    """A stable population."""
    prize, injury, display = 2 * n("prize", 2, 8), 2 * n("injury", 9, 16), n("display", 1, 3)
    A = [[(prize - injury) / 2, prize], [0, prize / 2 - display]]

    def judge(answer: object) -> None:
        (stable,) = evolution.stable_strategies(Game.symmetric(A))
        slips = (stable[1], "that is the chance of dove"), (prize / injury, "count the display")
        expect_number(answer, stable[0], *slips)

    return Posed(
        f"Two animals contest a prize worth {prize}. A hawk takes it all from a dove. Two hawks "
        f"fight, and each is equally likely to win the prize or to suffer an injury that costs "
        f"{injury}. Two doves share it, but each first loses {display} in a display. What is the "
        "evolutionarily stable chance of playing hawk?",
        written((prize + 2 * display) / (injury + 2 * display)),
        f"Against a chance $p$ of hawk, a hawk earns ${A[0][0]}p + {prize}(1 - p)$, and a dove "
        f"${A[1][1]}(1 - p)$. Where these are equal, each does better when it is rarer.",
        judge,
    )


@question(answer_forms.number)
def hidden_mines(n: Numbers) -> Posed:
    """Counting set-ups."""
    places, mines, safe = int(n("places", 8, 13)), int(n("mines", 2, 4)), int(n("safe", 1, 3))
    left = places - safe

    def judge(answer: object) -> None:
        worlds = list(combinations(range(left), mines))
        right = sp.Rational(sum(0 in world or 1 in world for world in worlds), len(worlds))
        expect_number(answer, right, (1 - right, "that is the chance that both are clear"))

    return Posed(
        f"The enemy has hidden {mines} mines among {places} pieces, with every arrangement equally "
        f"likely. Mines cannot move, and you have seen {safe} of the pieces move. Your route "
        "passes two of the pieces that have not moved. What is the chance that at least one is a "
        "mine?",
        written(1 - sp.Rational(comb(left - 2, mines), comb(left, mines))),
        f"There are {comb(left, mines)} ways to put the mines among the other {left} pieces, and "
        f"{comb(left - 2, mines)} of them avoid your two.",
        judge,
    )


@question(answer_forms.formula)
def scouting_worth(n: Numbers) -> Posed:
    """The worth of a look."""
    flag, mine, rest = 10 * n("flag", 5, 15), 10 * n("mine", 3, 12), n("rest", 5, 25)

    def judge(answer: object) -> None:
        informed = x * max(flag, rest) + (1 - x) * max(-mine, rest)
        right = informed - (x * flag - (1 - x) * mine)
        expect_formula(answer, right, (informed, "take off what you would get without looking"))

    return Posed(
        f"An attack wins {flag} if the piece is the flag, and loses {mine} if it is a mine. "
        f"Holding back gains {rest} for sure. It is the flag with chance $x$, which is high enough "
        "that you would attack. What is the most that you should pay to see the piece before you "
        "choose? Give a formula in `x`.",
        f"{mine + rest} * (1 - x)",
        f"The look changes your choice only if it shows a mine. Then you gain {rest} where you "
        f"would have lost {mine}.",
        judge,
    )


@question(answer_forms.number)
def binding_pledge(n: Numbers) -> Posed:
    """Tying your own hands."""
    A, B = n.matrix("a", 2, 2, 0, 60), n.matrix("b", 2, 2, 0, 15)
    is_dominant = A[1][0] > A[0][0] > A[1][1] + 4 > A[0][1] + 4
    n.require(is_dominant and B[0][0] > B[0][1] and B[1][1] > B[1][0])

    def judge(answer: object) -> None:
        game = Game(A, B)
        (together,) = game.equilibria()
        replies = [cell for i in game.rows for cell in product([i], game.best_responses("col", i))]
        best = max(game[cell][0] for cell in replies)
        expect_number(answer, best - together.payoffs[0], (best, "give the gain, not the payoff"))

    return Posed(
        "Each cell has the row player's payoff first. Instead of both choosing at once, the row "
        "player may make a binding, public pledge of one row, to which the column player then "
        "responds. How much does the row player gain by that?"
        + table(["top", "bottom"], ["left", "right"], A, B),
        written(A[0][0] - A[1][1]),
        f"Bottom dominates top, so without a pledge they reach (bottom, right), which pays "
        f"{A[1][1]}. A pledge of top is answered by left, and pays {A[0][0]}.",
        judge,
    )


@question(None)
def safe_or_best(n: Numbers) -> Posed:
    """Two equilibria."""
    a, c, d = n("a", 9, 11), n("c", 6, 8), n("d", 6, 8)
    return Posed(
        f"{SYMMETRIC} Two strangers play it once. In about 120 words, make the case for each of "
        "its pure equilibria, with numbers. Which would you expect a large population with rare "
        f"mutations to play in the long run, and why?{table(HUNT, HUNT, [[a, 0], [c, d]])}",
        f"(Stag, stag) is payoff dominant, since it pays both {a} and not {d}. (Hare, hare) is "
        f"risk dominant: leaving it alone loses {d}, but leaving the other loses only {a - c}. So "
        f"stag is better only if the other plays it with a chance above {d / (d + a - c)}. A "
        "population will mostly play hare, because fewer mutations at once are needed to tip it "
        "from stag to hare than to tip it back.",
        "- 1: shows that (stag, stag) is payoff dominant.\n"
        "- 2: shows that (hare, hare) is risk dominant, by the losses or the threshold.\n"
        "- 1: expects hare, because it takes fewer mutations to reach.",
    )
