"""Sheet 02: best responses, dominance, pure equilibria and Pareto efficiency."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

from hrcourse.checks import answers
from hrcourse.checks.exercise import Exercise, Mistake, exercise
from hrcourse.checks.expect import expect_number, expect_set
from hrcourse.checks.formatting import shown
from hrcourse.checks.functions import Case, expect_function, varied
from hrcourse.common.errors import InputError
from hrcourse.games.humble import analysis
from hrcourse.theory import Game
from hrcourse.theory.game.game import Elimination

TITLE = "Best responses and dominance"

# The games that the sheet poses. Its notebook imports them from here.
STALLS = Game(
    [[4, 1, 2], [3, 3, 0], [1, 3, 2]],
    [[3, 2, 0], [1, 2, 5], [0, 4, 4]],
    ["fish", "fruit", "bread"],
    ["tea", "cake", "soup"],
)
LADDER = Game(
    [[5, 2, 1], [3, 3, 0], [2, 1, 6]],
    [[1, 4, 0], [2, 3, 1], [7, 2, 1]],
    ["top", "middle", "bottom"],
    ["left", "centre", "right"],
)
HEDGE = Game.zero_sum([[6, 0], [0, 3], [1, 2]], ["sun", "rain", "hedge"], ["dry", "wet"])
TIES = Game(
    [[3, 2], [1, 2], [2, 1]],
    [[2, 2], [1, 0], [0, 1]],
    ["top", "middle", "bottom"],
    ["left", "right"],
)


@exercise(
    "Fix B's move at 2, and list A's points for each of A's six moves.",
    "A best response earns the most. Two moves can tie for that.",
)
def replies(answer: Any) -> None:
    """Best responses in points."""
    best = analysis.points_game().best_responses("A", 2)
    expect_set(
        answer,
        answers.labels,
        best,
        *[([move], "that is one of them; another move scores just as much") for move in best],
        (analysis.money_game().best_responses("A", 2), "that is best for money, not for points"),
        ([3, *best], "3 wins the round, but scores only one point"),
    )


@exercise(
    "In each column, star the row player's largest payoff. In each row, star the column player's.",
    "Ties get a star each. You are looking for cells with two stars.",
)
def stall_equilibria(answer: Any) -> None:
    """Find the pure equilibria."""
    expect_set(
        answer,
        partial(answers.cells, game=STALLS),
        STALLS.pure_equilibria(),
        (STALLS.pure_equilibria(strict=True), "a tie is no reason to move: weak equilibria count"),
    )


@exercise(
    "Start from the pure equilibria that you have just found.",
    "In a strict one, either player would get less, not merely no more, by changing alone.",
)
def stall_strict(answer: Any) -> None:
    """Which are strict?"""
    expect_set(
        answer,
        partial(answers.cells, game=STALLS),
        STALLS.pure_equilibria(strict=True),
        (STALLS.pure_equilibria(), "in some of those, a player could switch at no cost"),
    )


@exercise(
    "Rule out a cell if another is at least as good for both, and better for one.",
    "Efficiency has nothing to do with being fair, or with being an equilibrium.",
)
def stall_efficient(answer: Any) -> None:
    """Which are efficient?"""
    most = max(sum(STALLS[cell]) for cell in STALLS.cells)
    expect_set(
        answer,
        partial(answers.cells, game=STALLS),
        STALLS.pareto_efficient(),
        (
            [cell for cell in STALLS.cells if sum(STALLS[cell]) == most],
            "an efficient cell need not have the largest total: what beats (0, 5)?",
        ),
        (STALLS.pure_equilibria(), "those are the equilibria; efficiency is another question"),
    )


@exercise(
    "First collect column j: [row[j] for row in A].",
    "Find its largest entry with max, then keep every row number that reaches it.",
)
def best_rows(answer: Any) -> None:
    """Best responses in code."""

    def draw(rng: Random, numbers: Sequence[int]) -> Case:
        few, width = rng.sample(numbers, 4), rng.randint(2, 4)
        return [rng.choices(few, k=width) for _ in range(rng.randint(2, 6))], rng.randrange(width)

    def right(A: list[list[int]], j: int, best: Any = max) -> list[int]:
        return [i for i, row in enumerate(A) if row[j] == best(other[j] for other in A)]

    def read(rows: Any) -> frozenset[Any]:
        is_wrapped = isinstance(rows, tuple) and len(rows) == 1  # as numpy's where() gives them
        return answers.labels(rows[0] if is_wrapped else rows)

    expect_function(
        answer,
        read,
        right,
        [([[2, 7], [2, 7], [2, 7]], 1), *varied(30, draw)],
        (lambda A, j: right(A, j)[:1], "that finds only the first best row; return all that tie"),
        (lambda A, j: right(A, j)[-1:], "that finds only the last best row; return all that tie"),
        (lambda A, j: max(row[j] for row in A), "return the rows' numbers, not the payoff"),
        (lambda A, j: [i + 1 for i in right(A, j)], "rows are numbered from 0"),
        (partial(right, best=min), "a best response earns the most, not the least"),
        (partial(right, best=lambda xs: max(0, *xs)), "the best payoff may be below 0"),
    )


@exercise(
    "At first only one action is strictly dominated, and it is the column player's.",
    "With 'right' gone, compare the rows again. Then the columns, and the rows once more.",
)
def survivor(answer: Any) -> None:
    """Eliminate, and eliminate again."""
    left = answer.game if isinstance(answer, Elimination) else answer
    expect_set(
        left.cells if isinstance(left, Game) else left,
        partial(answers.cells, game=LADDER),
        LADDER.eliminate().game.cells,
        ([("top", "centre")], "one step is left: against 'centre', which row is better?"),
        ([("bottom", "left")], "the 7 is tempting, but 'bottom' does not survive"),
    )


@exercise(
    "With chance x on 'sun' and 1 - x on 'rain', what is the average against each column?",
    "You need 6x > 1 and 3(1 - x) > 2, both at once.",
)
def dominator(answer: Any) -> None:
    """Dominate with a mixture."""
    if not isinstance(answer, Mapping):
        chances = answers.items(answer, "a mixture such as {'sun': 1/2, 'rain': 1/2}")
        answer = [*chances, 0] if len(chances) == 2 else chances
    elif isinstance(answer.get("hedge"), Mapping):  # as HEDGE.dominated() gives it
        answer = answer["hedge"]
    mixture = answers.mixture(answer, HEDGE.rows)
    if mixture[-1]:
        raise Mistake("mix only 'sun' and 'rain'")
    for weather in HEDGE.cols:
        mine, hedge = HEDGE.payoffs(mixture, weather)[0], HEDGE["hedge", weather][0]
        if mine <= hedge:
            raise Mistake(
                f"against {weather!r} your mixture earns {shown(mine)} and 'hedge' earns {hedge}; "
                "to dominate strictly it must earn more against both"
            )


@exercise(
    "Both 'middle' and 'bottom' are dominated from the start. Try removing only one of them.",
    "Once 'middle' is gone, compare the two columns again.",
)
def removals(answer: Any) -> None:
    """Choose the order."""
    order = []
    for entry in answers.in_order(answer, "a list of actions"):
        name = entry if isinstance(entry, str) else answers.pair(entry, "each step")[1]
        action = answers.one_of(TIES.rows + TIES.cols, name)
        order.append(("row" if action in TIES.rows else "col", action))
    TIES.eliminate(weak=True, order=order)  # objects to any step that is not allowed
    left = [(i, j) for i, j in TIES.cells if ("row", i) not in order and ("col", j) not in order]
    if left != [("top", "right")]:
        raise Mistake(f"each of those steps is allowed, but they leave {left}")


@exercise(
    "In every cell, somebody must want to move.",
    "Let the row player want to match the other's action, and the column player want to differ.",
)
def restless(answer: Any) -> None:
    """A game with no pure equilibrium."""
    try:
        game = answer if isinstance(answer, Game) else Game(*answers.pair(answer, "a Game(A, B)"))
    except InputError:
        raise Mistake("give Game(A, B), with a matrix such as [[1, 2], [3, 4]] for each") from None
    if game.A.shape != (2, 2):
        raise Mistake("each player should have exactly two actions")
    if found := game.pure_equilibria():
        raise Mistake(f"in cell {found[0]} neither player gains by changing alone")


@exercise(
    "At (0, 1) A is the loser, and gains -10 + 5 + bonus. What else could A get against 1?",
    "A's best other move against 1 is 2, which gains 13. A tie is enough for an equilibrium.",
)
def smallest_bonus(answer: Any) -> None:
    """How much must humility pay?"""
    humble, *others = analysis.money_game(lucky_loser=0).A[:, 1]
    rival = max(others)
    least = rival - humble
    expect_number(
        answer,
        least,
        (least + 1, "that makes it strict; with a tie it is an equilibrium already"),
        (rival, "that is what the loser must gain in all; the stake and the tokens kept count too"),
        (least - 1, "A could do better than that by showing 2"),
    )


weak_predictions = Exercise("weak_predictions", "Which equilibrium would you bet on?")
