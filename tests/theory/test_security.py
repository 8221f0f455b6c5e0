from fractions import Fraction

import pytest
from hypothesis import given

from hrcourse import Game, InputError
from hrcourse.theory.game import bimatrix
from tests.theory.strategies import games


@given(games())
def test_the_minimax_theorem_and_its_saddle_points(game):
    opposed = Game.zero_sum(game.A)
    value, mixture = opposed.maximin("row", mixed=True)
    assert value == opposed.value() == -opposed.value("col")
    assert {e.payoffs[0] for e in opposed.equilibria()} == {value}
    assert min(opposed.payoffs(mixture, j)[0] for j in opposed.cols) == value
    floor, ceiling = opposed.maximin("row").payoff, -opposed.maximin("col").payoff
    assert floor <= value <= ceiling
    assert opposed.saddle_points() == opposed.pure_equilibria()
    assert bool(opposed.saddle_points()) == (floor == ceiling)


@given(games())
def test_relabelling_brings_the_largest_first_and_changes_no_cell(game):
    ordered = game.largest_first("col")
    assert ordered.B[0, 0] == max(game.B)
    assert all(ordered[cell] == game[cell] for cell in game.cells)


@given(games(largest=5))
def test_the_quick_method_finds_an_equilibrium(game):
    assert game.is_equilibrium(*bimatrix.one_equilibrium(game.fractions(0), game.fractions(1)))


@given(games())
def test_a_symmetric_game_has_a_symmetric_equilibrium(game):
    size = min(game.A.shape)
    square = Game.symmetric(game.A[:size, :size])
    mixture = bimatrix.chances(bimatrix.symmetric_equilibrium(square.fractions(0)))
    assert square.is_equilibrium(mixture, mixture)


def test_only_opposed_interests_give_a_value():
    assert Game([[1, 0], [0, 1]], [[0, 1], [1, 0]]).value("col") == Fraction(1, 2)
    dilemma = Game.symmetric([[3, 0], [5, 1]])
    assert dilemma.maximin("col") == (1, 1)
    for question in [dilemma.value, dilemma.saddle_points]:
        with pytest.raises(InputError, match="add up to the same"):
            question()
