"""The decision module on its own, and its explorer."""

import math
from fractions import Fraction
from itertools import count

import numpy as np
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from hrcourse import Game, InputError
from hrcourse.games.military_chess import decide, explorer
from hrcourse.theory import risk

TABLE = {"A": [10, 10, 10], "B": [24, -40, 15], "C": [0, -10, 20]}
CHANCES = [0.5, 0.1, 0.4]


def test_the_worked_example():
    decision = decide(TABLE, CHANCES, danger=30)
    assert decision.expected == {"A": 10, "B": 14, "C": 7}
    assert (decision.vetoed, decision.choice) == (["B"], "A")
    assert decision.comparisons[0] == ("B", "A", ("b",), 50, 10, pytest.approx(math.log(5)))
    assert decide(TABLE, CHANCES, danger=None).choice == "B"


def test_r_is_seltens_measure_with_the_safe_move_paired_with_danger():
    assert risk.selten(Game.symmetric([[10, 10], [-40, 20]])) == sp.log(5)
    assert pytest.approx(math.log(5)) == decide([[10, 10], [-40, 20]], [0.1, 0.9]).comparisons[0].R


def test_the_boundaries():
    assert [decide(TABLE, CHANCES, D).choice for D in (54, "54.001")] == ["A", "B"]
    assert decide([[0, 0], [-40, 40]], [0.1, 0.9]).vetoed == []  # R = 0
    assert decide([[0, 0], [-40, 20]], [0, 1]).choice == "B"  # a danger that cannot happen
    assert decide({"y": [1, 3], "x": [3, 1]}).choice == "y"
    assert decide({"only": [100, -100]}).choice == "only"


def by_the_definition(table, weights, D):
    """The moves examined, of which the last is played."""

    def mean(row, among):
        return Fraction(sum(row[k] * weights[k] for k in among), sum(weights[k] for k in among))

    left, everywhere = list(range(len(table))), range(len(weights))
    while left:
        best = max(left, key=lambda move: mean(table[move], everywhere))
        yield best
        left.remove(best)
        B = table[best]
        danger = [k for k in everywhere if B[k] <= mean(B, everywhere) - D]
        rest = [k for k in everywhere if k not in danger]
        if not danger or not any(
            0 < mean(A, danger) - mean(B, danger) > mean(B, rest) - mean(A, rest)
            for A in (table[move] for move in left)
        ):
            return


def test_it_follows_the_definition_on_random_tables():
    rng, longest = np.random.RandomState(0), 0
    for _ in range(300):
        moves, conditions = rng.randint(1, 7, size=2)
        table = (10 * rng.randint(-9, 10, (moves, conditions))).tolist()
        weights, D = rng.randint(1, 9, conditions).tolist(), int(rng.choice([1, 10, 30]))
        decision = decide(dict(enumerate(table)), [Fraction(w, sum(weights)) for w in weights], D)
        assert [*decision.vetoed, decision.choice] == list(by_the_definition(table, weights, D))
        longest = max(longest, len(decision.vetoed))
    assert longest >= 3


@given(
    st.lists(st.tuples(*[st.integers(-99, 99)] * 4), min_size=1, max_size=5),
    st.integers(1, 9),
    st.integers(-99, 99),
)
def test_the_unit_and_the_zero_of_the_payoffs_do_not_matter(table, scale, shift):
    before = decide(table, danger=20)
    then = decide([[scale * x + shift for x in row] for row in table], danger=20 * scale)
    assert (then.vetoed, then.choice) == (before.vetoed, before.choice)


@pytest.mark.parametrize(
    ("table", "chances"),
    [
        (list(TABLE.values()), ["1/2", "0.1", Fraction(2, 5)]),
        (np.array(list(TABLE.values()), float), np.array(CHANCES)),
        (sp.Matrix(list(TABLE.values())), [0.5, 1 - 0.9, sp.Rational(2, 5)]),
        (TABLE | {"B": {"a": 24, "b": -40, "c": 15}}, {"c": 0.4, "a": 0.5, "b": 0.1}),
    ],
)
def test_any_way_of_writing_the_table(table, chances):
    decision = decide(table, chances)
    assert (decision.vetoed, decision.choice) == (["B"], "A")
    assert decision.comparisons[0][2:5] == (("b",), 50, 10)


def test_it_explains_itself_and_keeps_names_as_text():
    decision = decide({"<b>bold</b>": [30, 20, 21, -50], "shy": [0, 0, 0, 0]})
    assert "L = 50 there and gains G = 71/3 ≈ 23.67 elsewhere" in repr(decision)
    assert "<b>bold" not in decision._repr_html_() and "&lt;b&gt;bold" in decision._repr_html_()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (({},), "from 1 to 50 moves"),
        (("AB",), "expected a list"),
        (([1, 2],), "in the move 'A'"),
        (([count()],), "from 1 to 200 conditions"),
        (([[1, 2], [3]],), "'B' needs 2 payoffs"),
        (([[1, math.nan]],), "in the move 'A'"),
        (({"A": {"x": 1}, "B": {"y": 1}},), "in the move 'B': the conditions must be"),
        ((TABLE, [0.5, 0.5]), "3 conditions, but 2 chances"),
        ((TABLE, [0.5, 0.1, 0.1]), "add up to 1, not 0.7"),
        ((TABLE, [1.5, -0.5, 0]), "negative"),
        ((TABLE, None, 0), "danger must be positive"),
    ],
)
def test_bad_tables(arguments, message):
    with pytest.raises(InputError, match=message):
        decide(*arguments)


def test_the_explorer_gives_the_answers_in_lesson_12():
    def cost(percent=10, ruin=-40, danger=30):
        return explorer.answer({"percent": percent, "ruin": ruin, "danger": danger})["cost"]

    assert (cost(), cost(percent=1)) == ("4", "9.4")
    assert (cost(danger=54), cost(danger=55)) == ("4", "0")
    assert (cost(ruin=-1, danger=5), cost(ruin=0, danger=5)) == ("7.9", "0")
    with pytest.raises(InputError, match="percent must be a whole number from 1 to 60"):
        cost(percent="10")
