import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from hrcourse import Game, InputError, MultiGame
from tests.theory.strategies import games

FAME, MONEY = Game.symmetric([[1, 1], [1, 0]]), Game.symmetric([[0, 0], [1, 2]])
BOTH = MultiGame({"fame": FAME, "money": MONEY})


def test_a_tie_in_one_objective_separates_weak_from_strict():
    assert BOTH.pareto_responses("row", 0) == [1]
    assert BOTH.pareto_responses("row", 0, weak=True) == [0, 1]
    assert BOTH.pareto_nash() == [(0, 1), (1, 0), (1, 1)]
    assert BOTH.pareto_nash(weak=True) == BOTH.cells


def test_each_player_has_their_own_weights():
    w = sp.Symbol("w")
    assert BOTH.weighted([w, 1 - w], {"money": 1, "fame": 0})[1, 1] == (2 - 2 * w, 2)


@given(games(), st.integers(1, 9), st.integers(1, 9))
def test_equilibria_of_a_positive_weighting_are_pareto_nash(game, first, second):
    both = MultiGame({"x": game, "y": Game(game.B, -game.A)})
    weighted = both.weighted([first, second], [second, first])
    assert set(weighted.pure_equilibria()) <= set(both.pareto_nash())
    assert set(game.pure_equilibria()) | set(both.pareto_nash()) <= set(both.pareto_nash(weak=True))


@given(games())
def test_one_objective_is_an_ordinary_game(game):
    alone = MultiGame({"only": game})
    assert alone.pareto_nash() == game.pure_equilibria()
    assert alone.pareto_efficient() == game.pareto_efficient()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: MultiGame({}), "dict from names to Games"),
        (lambda: MultiGame({"a": FAME, "b": Game.zero_sum([[1]])}), "other actions"),
        (lambda: BOTH.weighted([1]), "one weight for each objective: fame, money"),
        (lambda: BOTH.weighted({"fame": 1, "luck": 1}), "one weight for each"),
        (lambda: BOTH.weighted([2, -1]), "negative"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(InputError, match=message):
        call()
