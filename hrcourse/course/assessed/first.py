"""Questions on lessons 01 to 04."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

from hrcourse.checks import answer_forms, answers
from hrcourse.checks.answer_forms import COLS, ROWS
from hrcourse.checks.expect import expect_number, expect_pair, expect_set
from hrcourse.checks.functions import expect_function, varied
from hrcourse.checks.question import Numbers, Posed, question, table, written
from hrcourse.theory import Game

TITLE, SCOPE = "First assessed sheet", "It covers lessons 01 to 04."
BOTH = "Each cell has the row player's payoff first."
ZERO_SUM = "In this zero-sum game, the table shows what the row player wins."
CELLS = 'Give a list of cells, in the form `[("top", "left"), ("bottom", "centre")]`.'
PLACES = list(product(range(3), repeat=2))


def named(places: Sequence[tuple[int, int]]) -> str:
    return str([(ROWS[i], COLS[j]) for i, j in places]).replace("'", '"')


@question(answer_forms.cells)
def stable_cells(n: Numbers) -> Posed:
    """Pure equilibria."""
    A, B = n.matrix("a", 3, 3, 0, 9), n.matrix("b", 3, 3, 0, 9)
    best_rows = [(i, j) for i, j in PLACES if A[i][j] == max(row[j] for row in A)]
    found = [(i, j) for i, j in best_rows if B[i][j] == max(B[i])]
    n.require(len(found) == 2)
    return Posed(
        f"Find every pure equilibrium. {BOTH} {CELLS}{table(ROWS, COLS, A, B)}",
        named(found),
        f"The row player's best responses are {named(best_rows)}. In two of those cells, the "
        "second payoff is also the largest in its row.",
        lambda answer: expect_set(
            answer, answer_forms.cells, Game(A, B, ROWS, COLS).pure_equilibria()
        ),
    )


@question(answer_forms.cells)
def efficient_cells(n: Numbers) -> Posed:
    """Pareto efficiency."""
    A, B = n.matrix("a", 3, 3, 0, 12), n.matrix("b", 3, 3, 0, 12)
    pays = {(i, j): (A[i][j], B[i][j]) for i, j in PLACES}
    found = [
        cell
        for cell, (a, b) in pays.items()
        if not any(x >= a and y >= b and x + y > a + b for x, y in pays.values())
    ]
    n.require(len(found) in (3, 4))
    return Posed(
        f"Find every Pareto-efficient cell. {BOTH} {CELLS}{table(ROWS, COLS, A, B)}",
        named(found),
        f"They pay {', '.join(str(pays[cell]) for cell in found)}. Every other cell is improved on "
        "by one of these.",
        lambda answer: expect_set(
            answer, answer_forms.cells, Game(A, B, ROWS, COLS).pareto_efficient()
        ),
    )


@question(answer_forms.pair)
def floor_and_ceiling(n: Numbers) -> Posed:
    """What each can guarantee."""
    A = n.matrix("a", 3, 3, -9, 9)
    lows, highs = [min(row) for row in A], [max(col) for col in zip(*A, strict=True)]
    n.require(max(lows) < min(highs))

    def judge(answer: object) -> None:
        game = Game.zero_sum(A)
        right = game.maximin("row").payoff, -game.maximin("col").payoff
        expect_pair(answer, "(floor, ceiling)", right)

    return Posed(
        f"{ZERO_SUM} Nobody mixes. How much can the row player be sure to win, and to how much can "
        f"the column player hold those winnings? Give (floor, ceiling).{table(ROWS, COLS, A)}",
        written(max(lows), min(highs)),
        f"The rows' smallest entries are {lows}, and the columns' largest are {highs}. The floor "
        "is the largest of the former, and the ceiling the smallest of the latter.",
        judge,
    )


@question(answer_forms.pair)
def safe_mixture(n: Numbers) -> Posed:
    """No saddle point."""
    a, b, c, d = n("a", 1, 9), n("b", -9, -1), n("c", -9, -1), n("d", 1, 9)
    n.require(d - c != a - b and b != c)
    chance = (d - c) / (a - b - c + d)

    def judge(answer: object) -> None:
        (safe,) = Game.zero_sum([[a, b], [c, d]]).equilibria()
        value = safe.payoffs[0]
        slip = (safe.col[0], value), "that is the column player's chance of left"
        expect_pair(answer, "(chance of top, value)", (safe.row[0], value), slip)

    return Posed(
        f"{ZERO_SUM} Find the row player's safe mixture, and the value of the game. Give (chance "
        f"of top, value).{table(ROWS[::2], COLS[::2], [[a, b], [c, d]])}",
        written(chance, chance * a + (1 - chance) * c),
        f"With chance $p$ of top, both columns must pay the same: ${a}p {c}(1 - p) = {b}p + "
        f"{d}(1 - p)$. So $p = {chance}$, and either side is the value.",
        judge,
    )


@question(answer_forms.number)
def habit_cost(n: Numbers) -> Posed:
    """Exploiting a habit."""
    A, chance = n.matrix("a", 2, 2, -9, 9), n("chance", 1, 6) / 7
    earnings = [chance * left + (1 - chance) * right for left, right in A]
    n.require((A[0][0] - A[1][0]) * (A[0][1] - A[1][1]) < 0 < max(earnings) != min(earnings))

    def judge(answer: object) -> None:
        earned = Game.zero_sum(A).earnings("row", [chance, 1 - chance]).values()
        expect_number(answer, max(earned), (min(earned), "the other row earns more"))

    return Posed(
        f"{ZERO_SUM} The column player has a habit, and plays left with chance ${chance}$. What "
        f"does the row player's best response win on average?{table(ROWS[::2], COLS[::2], A)}",
        written(max(earnings)),
        f"Top earns ${earnings[0]}$ on average, and bottom earns ${earnings[1]}$.",
        judge,
    )


@question(answer_forms.function([1, 0]))
def fading_forecast(n: Numbers) -> Posed:
    """A fading average in code."""
    start, weight = n("start", 1, 4) / 5, 1 / n("memory", 3, 9)

    def forecast(moves: Sequence[int], first: Any = start, share: Any = weight) -> Fraction:
        first, share = Fraction(first), Fraction(share)
        faded = (share * (1 - share) ** age * move for age, move in enumerate(moves[::-1]))
        return first * (1 - share) ** len(moves) + sum(faded)

    def judge(answer: object) -> None:
        histories = varied(10, lambda rng, _: (rng.choices([0, 1], k=rng.randint(2, 16)),))
        expect_function(
            answer,
            answers.number,
            forecast,
            [([],), ([0],), ([1],), ([1, 1, 0] * 9,), *histories],
            (lambda moves: forecast(moves[::-1]), "the last move has the largest weight"),
            (lambda moves: forecast(moves[-1:]), "each step starts from the forecast before it"),
            (partial(forecast, first=0), f"the forecast starts at {start}"),
            (partial(forecast, share=1 - weight), f"it goes only {weight} of the way"),
        )

    return Posed(
        f"A learner's forecast of your next move starts at ${start}$. After each of your moves, 0 "
        f"or 1, it goes ${weight}$ of the way from where it is towards that move. Write a function "
        "that returns the forecast after a list of moves, which may be empty.",
        "def fading_forecast(moves):\n"
        f"    forecast = {written(start)}\n"
        "    for move in moves:\n"
        f"        forecast += (move - forecast) * {written(weight)}\n"
        "    return forecast",
        "The gap to each move shrinks by the same share, so old moves fade geometrically.",
        judge,
    )


@question(None)
def good_for_both(n: Numbers) -> Posed:
    """Stable, but not good."""
    low = n("low", 1, 4)
    high = low + n("gap", 2, 5)
    best = high + n("lure", 1, 5)
    A, moves = [[high, 0], [best, low]], ["hold", "cut"]
    return Posed(
        "Two shops each hold their prices or cut them. The game is symmetric, and the table shows "
        f"the row shop's profit. An adviser says: “Both holding pays {high} each, and both cutting "
        f"only {low}, so rational shops will hold.” Reply in about 100 words, with the numbers."
        + table(moves, moves, A),
        f"Cutting strictly dominates holding: it pays {best} and not {high} if the other holds, "
        f"and {low} and not 0 if the other cuts. So (cut, cut) is the only equilibrium. The "
        "adviser is right that (hold, hold) is a Pareto improvement on it. But each shop chooses "
        "only its own price, and efficiency gives it no reason to. A binding contract, or meeting "
        "again and again, could change that.",
        "- 2: shows with both comparisons that cutting dominates.\n"
        "- 1: tells Pareto efficiency from equilibrium.\n"
        "- 1: names a change to the game that could sustain holding.",
    )
