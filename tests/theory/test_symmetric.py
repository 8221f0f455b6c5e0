import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from hrcourse import Game, InputError
from hrcourse.theory.symmetric import classify, place

payoffs = st.lists(st.integers(-9, 9), min_size=4, max_size=4, unique=True)


def game(R, S, T, P):
    return Game.symmetric([[R, S], [T, P]], ["C", "D"])


@given(payoffs)
def test_the_kind_agrees_with_the_equilibria(numbers):
    played = game(*numbers)
    stable = ["".join(cell) for cell in played.pure_equilibria()]
    if len(stable) == 2:
        expected = "stag hunt" if "CC" in stable else "chicken"
    elif (numbers[0] > numbers[3]) != (stable == ["CC"]):
        expected = "prisoner's dilemma"
    else:
        expected = "harmony" if stable == ["CC"] else "deadlock"
    assert classify(played).name == expected


@given(payoffs, st.integers(1, 5), st.integers(-5, 5))
def test_shifting_and_scaling_moves_nothing(numbers, scale, shift):
    assert place(game(*numbers)) == place(game(*(scale * x + shift for x in numbers)))


def test_ties_lie_on_borders():
    assert classify(game(2, 0, 2, 1)).name == "between prisoner's dilemma and stag hunt"
    assert len(classify(game(0, 0, 0, 0)).names) == 5
    assert place(game(3, 0, 5, 1)) == (2, sp.Rational(-1, 2)) and place(game(1, 0, 2, 1)) is None


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ([[1, 2], [3, 4]], "expected a Game"),
        (Game.zero_sum([[1, 2], [3, 4]]), "same for both"),
        (game(sp.Symbol("x"), 0, 1, 2), "numbers"),
    ],
)
def test_other_games_are_refused(given, words):
    with pytest.raises(InputError, match=words):
        classify(given)
