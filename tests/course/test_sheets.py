"""Each exercise, with right answers in forms unlike the solution's, and with typical mistakes."""

from fractions import Fraction

import numpy as np
import pytest
import sympy as sp

from hrcourse import Game
from hrcourse.course import Sheet, sheets
from hrcourse.course.sheets.sheet02 import LADDER
from hrcourse.course.sheets.sheet05 import MONEY, TICKETS
from hrcourse.games import humble
from hrcourse.games.matrix.analysis import two_by_two

i, j, n, p, q, a, b, c, lam, mu = sp.symbols("i j n p q a b c lambda mu")
positive_mu = sp.Symbol("mu", positive=True)
LUCKY = [(0, 1), (1, 0), (2, 3), (3, 2), (4, 5), (5, 4)]
FOUR = [(3, 2), (2, 3), (5, 4), (4, 5)]


def eight_records(its, yours, late=False):
    kept, s = np.full(8, 2 / 3), 0
    for move, y in zip(its, yours, strict=True):
        new = 4 * move + 2 * y + s // 2 % 2
        kept[new if late else s] = (kept[new if late else s] + y) / 2
        s = new
    return kept


def challenger(view):
    """Answers with numpy's booleans, and guesses the learner from one move."""
    kept, s, h, t, followed = np.full(8, 2 / 3), 0, 2 / 3, 1 / 2, True
    for move, y in zip(view.theirs, view.mine, strict=True):
        followed, h = move == (kept[s] < 2 / 3), 0.9 * h + 0.1 * y
        kept[s], t = (kept[s] + y) / 2, (t + (0.75 if h <= 2 / 3 else 0.25)) / 2
        s = 4 * move + 2 * y + s // 2 % 2
    return kept[s] < 2 / 3 if followed else t > 0.5


def streak(rounds):
    marks = "".join("x" if tuple(shown) in LUCKY else " " for shown in rounds)
    return max(map(len, marks.split(" ")))


def sly(view):
    return 2 if not view.mine else 5 if view.mine[-1] < 4 else 0 if view.score.streak > 2 else 5


def regret(A, p, q):
    earned = np.array(A, dtype=float) @ np.array(q, dtype=float)
    return earned.max() - np.array(p, dtype=float) @ earned


def unbeaten(options, same=False):
    def beats(u, v):
        return u[0] >= v[0] and u[1] >= v[1] and (same or u != v)

    return {k for k, v in options.items() if not any(beats(u, v) for u in options.values())}


# name: (right answers, (wrong answer, words of the feedback), …)
CASES = {
    "00": {
        "total": (
            [1 / 3 + 1 / 4, "7/12", Fraction(7, 12)],
            (2 / 7, "common denominator"),
            (0.583, "rounded"),
        ),
        "average": (
            [8 * p - 2, 8.0 * (p - 0.25)],
            (4 * p + 2, "gain of -2"),
            ("8*p - 2", "quotes"),
            (8 * q - 2, "formula in p"),
        ),
        "fair_chance": (
            [0.25, sp.solve(8 * p - 2), {p: 0.25}, sp.Eq(p, 0.25)],
            (0.75, "losing"),
            (p, "still contains p"),
        ),
    },
    "01": {
        "round_points": (
            [[0, 2], np.array([0, 2]), {"B": 2, "A": 0}],
            ((0, 3), "limit"),
            ((2, 0), "order"),
            ({"B": 0, "A": 2}, "order"),
            ({0, 2}, "round brackets"),
        ),
        "draw_fee": ([13.0, -13], (26, "together"), (12, "net loss")),
        "lucky_gains": ([["20", "11"]], ((10, -9), "lucky"), ((20, 1), "first number is right")),
        "lucky_cells": (
            [set(LUCKY), np.array(LUCKY[::-1])],
            (LUCKY[1::2], "B can win"),
            (LUCKY[:5], "1 more"),
            ([(1, 2)], "does not belong"),
        ),
        "draw_gain": ([-3 * n], (-5 - 2 * n, "reward"), (3 * n, "negative")),
        "joint_gain": ([10 - (j + i)], (20 - i - j, "cancel")),
        "fastest_end": ([np.int64(7)], (10, "cost more"), (6, "a little left")),
        "longest_streak": (
            [streak],
            (lambda rounds: sum(r in LUCKY for r in rounds), "all lucky rounds"),
            (lambda rounds: None, "return missing"),
            (lambda rounds: rounds[99], "IndexError"),
            (2, "function itself"),
        ),
        "too_lucky": (
            [[(1, 0), (2, 0), *FOUR, (0, 2), *FOUR, (1, 1), *FOUR]],
            ([(1, 0)] * 13, "in a row"),
            ([(1, 0), (0, 2)] * 13, "fewer"),
            (FOUR, "4 lucky rounds"),
        ),
        "my_bot": (
            [sly],
            (lambda view: 5, "too many"),
            (humble.always(0), "scored 0"),
            (lambda view: 6, "from 0 to 5"),
        ),
    },
    "02": {
        "replies": ([{5, 4}, range(4, 6)], (4, "one of them"), ([3], "money")),
        "stall_equilibria": (
            [[["Bread", "soup"], ["fish", " tea"], ["bread", "cake"]], [(0, 0), (2, 1), (2, 2)]],
            ([("fish", "tea")], "weak equilibria count"),
            ([("tea", "fish")], "row's action and then"),
        ),
        "stall_strict": ([("fish", "tea")], ([(0, 0), (2, 1), (2, 2)], "no cost")),
        "stall_efficient": ([{(1, 2), (0, 0), (2, 1)}], ([(0, 0), (2, 1)], "largest total")),
        "best_rows": (
            [lambda A, j: np.flatnonzero(np.array(A)[:, j] == np.max(A, axis=0)[j])],
            (lambda A, j: [np.argmax(A, axis=0)[j]], "all that tie"),
        ),
        "survivor": (
            [("middle", "center"), (1, 1), LADDER.eliminate().game.cells],
            (("top", "centre"), "one step"),
        ),
        "dominator": (
            [[0.2, 0.8], {"Rain": 0.7, "sun": 0.3}, (1 / 4, 3 / 4, 0)],
            ([0.5, 0.5], "'wet'"),
            ([1 / 3, 2 / 3], "must earn more"),
            ([0.2, 0.7], "add up"),
        ),
        "removals": (
            [[("Row", "middle"), ("Column", "left"), ("Row", "bottom")]],
            (["middle"], "they leave"),
            (["left"], "not weakly dominated"),
        ),
        "restless": (
            [Game.zero_sum([[2, -1], [-2, 1]]), ([[0, 1], [1, 0]], [[1, 0], [0, 1]])],
            (Game.zero_sum([[0, 0], [0, 0]]), "neither player gains"),
            ([[1, 0], [0, 1]], "for each"),
        ),
        "smallest_bonus": ([[18]], (19, "strict"), (13, "stake")),
    },
    "03": {
        "bounds": ([[-1, 3], {"ceiling": 3, "floor": -1}], ((-1, 1), "picks a column")),
        "saddles": (
            [{(3, 3), (1, 1), (3, 1), (1, 3)}],
            ([(1, 1), (1, 3), (3, 1), (3, 3), (2, 3)], "not every cell"),
            ((1, 1), "3 more"),
        ),
        "relabelled": (
            [[[4, -3], [-1, 2]], two_by_two(-1, 2, 4, -3).largest_first("Human")],
            ((4, 2, -1, -3), "whole rows"),
            ((2, -1, -3, 4), "must be the largest"),
        ),
        "penalty": ([(0.375, 0.5)], ((0.5, 0.375), "swap"), ((5 / 8, 0.5), "action 0")),
        "goals": ([75.0, 0.75], (25, "not scored")),
        "fair_d": ([c * b / a], (b + c - a, "numerator")),
        "chance_of_zero": ([2 / (a + 4)], ((a + 2) / (a + 4), "chance of 1")),
        "parallel": (
            [(0, 1, 2, 3), [[1, 0.5], [4, 3.5]]],
            ((4, 3, 2, 1), "worth 2"),
            ((5, 3, 1, 0), "D is 1"),
        ),
        "game_value": (
            [lambda *payoffs: float(two_by_two(*payoffs).value("Human"))],
            (lambda a, b, c, d: (a * d - b * c) / (a + d - b - c), "saddle point"),
        ),
        "three_rows": ([(0.5, -0.5)], ((4 / 7, 0), "row 2")),
    },
    "04": {
        "forecast": ([{0: 0.25, 1: -0.25}], ((-0.25, 0.25), "your winnings")),
        "tendency": ([0.586], (0.567, "comes last")),
        "zeros_needed": ([4.0], (7, "not 1/2"), (3, "still above")),
        "mix": ([0.375], (5 / 16, "lead of 0")),
        "stubborn": ([-1.0], (1, "calculator wins"), (-2, "for certain")),
        "spread": ([(2 * n) ** 0.5, 2**0.5 * sp.sqrt(n)], (2 * n, "square root")),
        "rounds_needed": ([200.0], (50, "one standard")),
        "affordable": ([(0.425, 0.65), sp.Interval(0.425, 0.65)], ((0.35, 0.575), "chances of 0")),
        "records": ([eight_records], (lambda *moves: eight_records(*moves, late=True), "were in")),
        "challenger": (
            [challenger],
            (lambda view: "001111101"[(view.round - 1) % 9], "needs 0.2"),
            (lambda view: view.theirs[-1], "IndexError"),
            (lambda view: 2, "neither 0 nor 1"),
        ),
    },
    "05": {
        "expected_gain": ([-0.5], (7, "not equally likely")),
        "middle_chance": ([0.44, {2: 11 / 25, 3: 14 / 25}], (14 / 25, "showing 3")),
        "middle_gain": ([4.64, (4.64, 4.64)], (9.28, "together"), (4.6, "rounded")),
        "inspection": (
            [
                {"check": 0.2, "dodge": 1 / 6},
                TICKETS.equilibria(),
                sp.linsolve([6 * p - 1, 5 * q - 1], p, q),
                sp.solve([6 * p - 1, 5 * q - 1], dict=True),
            ],
            ((1 / 5, 1 / 6), "Swap"),
            ({"check": 1 / 6, "dodge": 0.2}, "Swap"),
            ((0.167, 0.2), "rounded"),
        ),
        "joint_high": ([61 / 116], (13 / 29, "equilibrium")),
        "lucky_rounds": (
            [100 * (15 / 28) * (1 - 15 / 28)],
            (50 * 195 / 784, "either player"),
            (25, "rounded"),
        ),
        "bonus_formula": (
            [1 - 24 / (b + 22)],
            ((b + 3) / (b + 27), "not just b"),
            (lambda b: b, "Python function"),
        ),
        "regret": ([regret], (lambda A, p, q: -regret(A, p, q), "never negative")),
        "points_mixture": (
            [(5, [1 / 6] * 6), ({1: 0.1, 2: 0.9}, [5])],
            ((5, 0), "pure one"),
            (({4: 0.5, 5: 0.5},) * 2, "by showing 5"),
        ),
        "without_five": (
            [MONEY.equilibria()[6], ({1: 0.9, 3: 0.1}, {0: 0.7, 2: 0.3})],
            (({0: 3 / 7, 1: 1 - 3 / 7},) * 2, "by showing 2"),
            (({0: 0.633, 3: 0.367}, {1: 0.9, 2: 0.1}), "rounded"),
        ),
    },
    "06": {
        "good_jobs": (
            [{"Library", "farm", "office", "bank"}],
            (["bank", "library", "office"], "'farm'"),
        ),
        "weakly_good_jobs": (
            [["night_shift", "library", "farm", "office", "bank"]],
            (["bank", "library", "office", "farm"], "ties"),
            (["pub"], "not one of"),
        ),
        "unbeaten": ([unbeaten], (lambda options: unbeaten(options, same=True), "beating itself")),
        "worth": ([22 - 21 * sp.Symbol("lam")], (1 + 21 * lam, "weight on points")),
        "switch_point": ([11 / 12], (0.6, "loser")),
        "chance_of_four": ([26 / 59], (78 / 175, "own weight")),
        "hidden_weight": ([{mu: 0.875}], (1 / 8, "money"), ({lam: 0.875}, "own weight")),
        "lopsided": (
            [(0.6, 11 / 12), {mu: 0.7, lam: 0}],
            ({mu: 0.5, lam: 0.7}, "swap"),
            ((0.5, 0.6), "pure equilibria are"),
        ),
        "better_than_two": (
            [{0: 0.5, 3: 0.5}, [1 / 3, 0, 0, 2 / 3, 0, 0], {0: 0.25, 2: 0.5, 3: 0.25}],
            ({0: 0.1, 3: 0.9}, "money"),
            (2, "no better"),
        ),
        "middle_formula": (
            [
                22 * (1 - positive_mu) / (50 - 49 * positive_mu),
                (22 / 49) * (mu - 1) / (mu - 50 / 49),
            ],
            (22 * (1 - lam) / (50 - 49 * lam), "B's weight"),
        ),
    },
}
EXERCISES = [(number, name) for number in CASES for name in CASES[number]]
NONSENSE = [
    None,
    "?",
    object(),
    [],
    {},
    [[]],
    (None, None),
    {"x": "y"},
    float("nan"),
    1j,
    True,
    sp.oo,
]


@pytest.mark.parametrize("number", sheets.TITLES)
def test_every_checked_exercise_has_cases(number):
    assert list(CASES[number]) == [e.name for e in sheets.exercises(number).values() if e.judge]


@pytest.mark.parametrize(("number", "name"), EXERCISES)
def test_right_answers_pass_and_mistakes_are_named(number, name):
    right, *mistakes = CASES[number][name]
    for answer in right:
        assert Sheet(number).check(name, answer), answer
    assert mistakes
    for answer, words in mistakes:
        feedback = Sheet(number).check(name, answer)
        assert not feedback and words.lower() in feedback.message.lower()


@pytest.mark.parametrize(("number", "name"), EXERCISES)
def test_blanks_and_nonsense_fail_without_a_crash(number, name):
    assert Sheet(number).check(name, ...).status == "blank"
    assert not any(Sheet(number).check(name, answer) for answer in NONSENSE)
