"""Sheet 01: the rules of Humble, and their tables."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from random import Random
from typing import Any

import sympy as sp

from hrcourse.checks import answers
from hrcourse.checks.exercise import Exercise, Mistake, exercise
from hrcourse.checks.expect import (
    expect_cost,
    expect_formula,
    expect_number,
    expect_pair,
    expect_set,
)
from hrcourse.checks.functions import Case, checked_bot, expect_function, varied
from hrcourse.games import humble
from hrcourse.games.humble import analysis
from hrcourse.games.humble.rules import INVALID, Settings, is_lucky

TITLE = "Humble shall be rewarded"
RULES = Settings()
TABLE, CELLS = RULES.table, list(product(RULES.moves, repeat=2))
Rounds = Sequence[tuple[int, int]]
i, j, n = sp.symbols("i j n")


@exercise("Who showed more, and by how much?", "The winner scores the difference, but at most 2.")
def round_points(answer: Any) -> None:
    """Score a round."""
    expect_pair(
        answer,
        "(A's points, B's points)",
        TABLE[1][4].points,
        ((0, 3), "the difference is 3, but there is a limit on the points for one round"),
        ((-2, 2), "the loser of a round loses money, but never points"),
    )


@exercise("There is a fixed fee, and a fee for each token.", "5 yen, and 2 for each of 4 tokens.")
def draw_fee(answer: Any) -> None:
    """The price of a draw."""
    played = TABLE[4][4]
    expect_cost(
        answer,
        -played.capital[0],
        (-played.gain[0], "that is the net loss; the reward comes later, and not from the fund"),
        (-sum(played.capital), "that is what both pay together"),
        (RULES.draw_fee + 8 * RULES.token_fee, "each pays only for their own four tokens"),
    )


@exercise(
    "Each gain has three parts: the stake, the tokens kept, and perhaps a lucky bonus.",
    "5 is odd and wins by one, so the round is lucky. The loser's bonus is the larger.",
)
def lucky_gains(answer: Any) -> None:
    """Net gains in a lucky round."""
    expect_pair(
        answer,
        "(A's gain, B's gain)",
        TABLE[5][4].gain,
        (Settings(lucky_winner=0, lucky_loser=0).table[5][4].gain, "this round is lucky"),
        (Settings(lucky_winner=20, lucky_loser=10).table[5][4].gain, "the loser gets the 20"),
        (TABLE[5][4].capital, "that is the change in capital; add the rewards"),
        (TABLE[5][4].rewards, "those are the rewards; the stake changes hands too"),
    )


@exercise(
    "The two numbers differ by one. Which of them must be odd?",
    "The winner shows 1, 3 or 5, and either player can be the winner.",
)
def lucky_cells(answer: Any) -> None:
    """All the lucky cells."""
    lucky = [cell for cell in CELLS if is_lucky(*cell)]
    adjacent = [(a, b) for a, b in CELLS if abs(a - b) == 1]
    expect_set(
        answer,
        partial(answers.cells, game=analysis.points_game()),
        lucky,
        (adjacent, "winning by one is not enough: the winner's number must be odd"),
        (set(adjacent) - set(lucky), "it is the winner's number that must be odd"),
        ([(a, b) for a, b in lucky if a > b], "B can win a lucky round too"),
        ([(a, b) for a, b in lucky if a < b], "A can win a lucky round too"),
    )


@exercise("Add the change in capital to the reward.", "-(5 + 2n) goes out, and 5 - n comes in.")
def draw_gain(answer: Any) -> None:
    """A formula for the diagonal."""
    gain = sp.interpolate([(k, TABLE[k][k].gain[0]) for k in RULES.moves], n)
    fee = RULES.draw_fee + RULES.token_fee * n
    expect_formula(
        answer,
        gain,
        (-fee, "that is the change in capital; the tokens kept earn a reward too"),
        (-gain, "a draw costs money, so the gain is negative"),
        (fee, "that is the fee; a gain counts it as negative, and adds the reward"),
    )


@exercise(
    "What one pays, the other receives, so the stake drops out.",
    "All that is left is the two rewards for tokens kept.",
)
def joint_gain(answer: Any) -> None:
    """Where the money comes from."""
    kept = RULES.token_reward * (2 * RULES.tokens - i - j)
    expect_formula(
        answer,
        kept,
        (kept + RULES.stake, "the winner's 10 yen come from the loser, so they cancel"),
        (i + j, "the reward is for tokens kept, not tokens shown"),
    )


@exercise(
    "Which single round takes most from a capital? It is not a loss.",
    "A draw at 5 costs 15 yen. How many of those use up 100?",
)
def fastest_end(answer: Any) -> None:
    """The quickest bankruptcy."""
    costliest = min(CELLS, key=lambda cell: TABLE[cell[0]][cell[1]].capital[0])
    rounds = humble.score([costliest] * RULES.rounds).rounds
    expect_number(
        answer,
        rounds,
        (humble.score([(0, 5)] * RULES.rounds).rounds, "some rounds cost more than a loss does"),
        (rounds - 1, "after that many there is still a little left"),
        (RULES.streak_limit + 1, "that ends the game as invalid; the question is about capital"),
    )


def _runs(rounds: Rounds, counts: Callable[[int, int], bool] = is_lucky) -> list[int]:
    """The lengths of the runs, of which the last is the one that is still going."""
    runs = [0]
    for played in rounds:
        runs[-1:] = [runs[-1] + 1] if counts(*played) else [runs[-1], 0]
    return runs


def _some_rounds(rng: Random, _: Sequence[int]) -> Case:
    chances = [8 if is_lucky(*cell) else 1 for cell in CELLS]
    return (rng.choices(CELLS, chances, k=rng.randint(2, 14)),)


@exercise(
    "Go through the rounds with two counters: the current run, and the longest so far.",
    "A lucky round adds 1 to the current run. Any other round sets it back to 0.",
    "A round is lucky if abs(i - j) == 1 and max(i, j) % 2 == 1.",
)
def longest_streak(answer: Any) -> None:
    """Count a streak."""
    lucky, other = ([cell for cell in CELLS if is_lucky(*cell) == kind] for kind in (True, False))
    # Each cell is in one of these, where misjudging it would change the answer.
    games = [[], lucky * 3, *([lucky[k % len(lucky)], cell] for k, cell in enumerate(other))]

    def counting(counts: Callable[[int, int], bool]) -> Callable[[Rounds], int]:
        return lambda rounds: max(_runs(rounds, counts))

    expect_function(
        answer,
        answers.number,
        counting(is_lucky),
        [*((rounds,) for rounds in games), *varied(18, _some_rounds)],
        (lambda rounds: sum(_runs(rounds)), "that counts all lucky rounds; a streak can be broken"),
        (lambda rounds: _runs(rounds)[-1], "that is the last run; remember the longest"),
        (lambda rounds: max(_runs(rounds)[:-1], default=0), "a run at the very end counts too"),
        (counting(lambda a, b: abs(a - b) == 1), "the winner's number must also be odd"),
        (counting(lambda a, b: a > b and is_lucky(a, b)), "either player can win a lucky round"),
    )


@exercise(
    "You need 13 lucky rounds, with never more than 4 together.",
    "Four lucky rounds and a break, three times over, make 12. Lists can be multiplied and added.",
    "Try your list with humble.score, and see that it is not stopped for another reason.",
)
def too_lucky(answer: Any) -> None:
    """Break the other limit."""
    entries = answers.in_order(answer, "a list of rounds (i, j)")
    rounds = [[answers.label(x) for x in answers.pair(r, "each round as (i, j)")] for r in entries]
    score = humble.score(rounds)  # type: ignore[arg-type]
    if score.streak > RULES.streak_limit:
        raise Mistake(f"round {score.rounds} is the fifth lucky one in a row; break the run")
    if score.status != INVALID:
        state = f"{score.lucky} lucky rounds, and its status is {score.status!r}"
        raise Mistake(f"after {score.rounds} rounds this game has had {state}")
    shortest = score.lucky + RULES.lucky_limit // RULES.streak_limit
    if score.rounds > shortest:
        raise Mistake(f"that works in {score.rounds} rounds, but it can be done in fewer")
    if len(rounds) > shortest:
        raise Mistake(f"the game is over after round {shortest}; leave out the rounds after it")


@exercise(
    "Showing 5 never loses a round. Simulate it: what goes wrong?",
    "The escalator answers 5 with 4, which is lucky. Watch view.score.streak and .lucky.",
    "When one more lucky round would be too many, show something else, such as 0.",
)
def my_bot(answer: Any) -> None:
    """Beat the escalator."""
    bot = checked_bot(answer, RULES.moves)
    for seed in range(3):
        score = humble.score(humble.simulate(bot, "escalator", seed))
        if score.status == INVALID:
            raise Mistake(f"round {score.rounds} was one lucky round too many, so nobody won")
        if score.points[0] <= score.points[1]:
            raise Mistake("your bot scored {} and the escalator {}".format(*score.points))


two_aims = Exercise("two_aims", "Do the two aims agree?")
