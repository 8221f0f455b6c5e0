import numpy as np
import pytest
from hypothesis import given
from scipy.optimize import linprog

from hrcourse import Game, InputError
from tests.theory.strategies import games

ORDER_MATTERS = Game([[1, 1, 0], [0, 1, 1]], [[1, 1, 0], [0, 2, 2]], ["T", "B"], ["L", "C", "R"])


def test_only_a_mixture_dominates_the_middle_way():
    game = Game.zero_sum([[3, 0], [0, 3], [1, 1]])
    assert game.dominated("row") == {}
    assert game.dominated("row", mixed=True) == {2: {0: pytest.approx(0.5), 1: pytest.approx(0.5)}}
    assert "strictly dominated by the mixture 0 (1/2), 1 (1/2)" in repr(game.eliminate(mixed=True))


def test_a_mixture_may_dominate_only_weakly():
    game = Game.zero_sum([[2, 0, 1], [0, 2, 1], [1, 1, 0]])
    assert list(game.dominated("row", mixed=True)) == []
    assert list(game.dominated("row", weak=True, mixed=True)) == [2]


def test_equal_actions_do_not_dominate_each_other():
    assert Game.zero_sum([[1, 2], [1, 2]]).dominated("row", weak=True, mixed=True) == {}


@given(games(largest=5, spread=3))
def test_mixed_dominance_agrees_with_a_floating_point_programme(game):
    A = np.array(game.A, dtype=float)
    m, n = A.shape
    weak, strict = game.dominated(0, weak=True, mixed=True), game.dominated(0, mixed=True)
    for i in range(m):
        gains = (A - A[i]).T
        total = linprog(-gains.sum(axis=0), -gains, np.zeros(n), np.ones((1, m)), [1])
        margin = linprog(
            [0] * m + [-1], np.c_[-gains, np.ones(n)], np.zeros(n), [[1] * m + [0]], [1]
        )
        assert (i in weak, i in strict) == (-total.fun > 1e-9, -margin.fun > 1e-9)
    assert all(game.dominates(0, by, action) for action, by in strict.items())
    assert all(game.dominates(0, by, action, weak=True) for action, by in weak.items())


@given(games(spread=5))
def test_strict_elimination_ignores_order_and_keeps_every_equilibrium(game):
    left = game.eliminate(mixed=True).game
    assert (
        left
        == game.eliminate(mixed=True, order="row").game
        == game.eliminate(mixed=True, order="col").game
    )
    assert sorted(e.payoffs for e in left.equilibria()) == sorted(
        e.payoffs for e in game.equilibria()
    )


def test_weak_elimination_depends_on_order():
    """The two orders of the Military Chess text, section 2."""
    first = ORDER_MATTERS.eliminate(weak=True, order=[("col", "L"), ("row", "T")]).game
    second = ORDER_MATTERS.eliminate(weak=True, order=[("col", "R"), ("row", "B")]).game
    assert {first[cell] for cell in first.cells} == {(1, 2)}
    assert {second[cell] for cell in second.cells} == {(1, 1)}
    assert ORDER_MATTERS.eliminate(weak=True).game.cells == [("T", "C"), ("B", "C")]


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ([("row", "T")], "'T' is not weakly dominated"),
        (["T"], "pair"),
        ([("row", "X")], "no action"),
    ],
)
def test_an_impossible_order_is_refused(order, message):
    with pytest.raises(InputError, match=message):
        ORDER_MATTERS.eliminate(weak=True, order=order)
