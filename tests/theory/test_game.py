from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp
from hypothesis import given

from hrcourse import Game, InputError
from tests.theory.strategies import games

DILEMMA = Game.symmetric([[3, 0], [5, 1]], ["quiet", "talk"], players=["Ann", "Bob"])


@pytest.mark.parametrize(
    ("given_value", "meant"),
    [
        (0.1, "1/10"),
        (3 / 7, "3/7"),
        (33.3333333, "333333333/10000000"),
        (" −3 / 7 ", "-3/7"),
        ("-1.5e-2", "-3/200"),
        (Fraction(2, 6), "1/3"),
        (Decimal("2.50"), "5/2"),
        (np.int8(7), "7"),
        (np.float64(0.25), "1/4"),
        (sp.Float(0.6), "3/5"),
        (10**30, str(10**30)),
    ],
)
def test_payoffs_are_read_exactly(given_value, meant):
    assert Game.zero_sum([[given_value]])[0, 0] == (sp.Rational(meant), -sp.Rational(meant))


@pytest.mark.parametrize(
    ("A", "message"),
    [
        ([[1, 2], [3]], r"ragged: A\[0\] has length 2 but A\[1\] has length 1"),
        ([[1, float("nan")]], r"A\[0\]\[1\]: NaN"),
        ([[sp.nan]], "not a finite real"),
        ([[float("inf")]], "infinity"),
        ([[None]], "None is not a number"),
        ([[True]], "True is not a number"),
        ([[1j]], "not a number"),
        ([["1/0"]], "divides by zero"),
        ([["1e999999999"]], "not a number such as"),
        ([["9" * 999]], "at most 200 characters"),
        ([["print('ran')"]], "not a number such as"),
        ([], "empty"),
        ([[]], "empty"),
        ([1, 2], r"A\[0\] must be a list"),
        ("12", "must be a list"),
    ],
)
def test_bad_payoffs_name_their_cause(A, message, capsys):
    with pytest.raises(InputError, match=message):
        Game(A, A)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Game([[1, 2]], [[1], [2]]), "A is 1×2 but B is 2×1"),
        (lambda: Game.symmetric([[1, 2]]), "square"),
        (lambda: Game.symmetric([[1]], ["a", "b"]), "needs 1 names"),
        (lambda: Game.zero_sum([[1], [2]], ["a", "a"]), "twice"),
        (lambda: DILEMMA["quiet", "run"], "no action 'run'"),
        (lambda: DILEMMA.best_responses("Eve", "talk"), "no player 'Eve'"),
        (lambda: DILEMMA.payoffs([1, 1], "talk"), "add up to 2"),
        (lambda: DILEMMA.payoffs([2, -1], "talk"), "negative"),
        (lambda: DILEMMA.payoffs([1], "talk"), "1 probabilities for 2 actions"),
        (lambda: DILEMMA.restrict([]), "at least one action"),
        (lambda: DILEMMA.subs({"a": 1}), "sympy symbols"),
    ],
)
def test_bad_arguments_name_their_cause(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_a_game_is_a_value_that_its_inputs_cannot_change():
    A = [[1, 2], [3, 4]]
    game = Game.zero_sum(A)
    A[0][0] = 99
    assert game == Game.zero_sum([[1, 2], [3, 4]])
    with pytest.raises(AttributeError):
        game.A = None


def test_every_way_of_writing_a_strategy():
    expected = (sp.Rational(19, 7), sp.Rational(4, 7))
    for mixture in ([3 / 7, 1 - 3 / 7], {"quiet": "3/7", "talk": "4/7"}, np.array([3, 4]) / 7):
        assert DILEMMA.payoffs("talk", mixture) == expected


def test_the_prisoners_dilemma():
    assert (
        DILEMMA.best_responses("Ann", "quiet") == DILEMMA.best_responses("col", "talk") == ["talk"]
    )
    assert DILEMMA.pure_equilibria(strict=True) == [("talk", "talk")]
    assert DILEMMA.pareto_efficient() == [("quiet", "quiet"), ("quiet", "talk"), ("talk", "quiet")]


def test_a_tie_makes_an_equilibrium_weak():
    game = Game.symmetric([[1, 0], [0, 0]])
    assert game.pure_equilibria() == [(0, 0), (1, 1)]
    assert game.pure_equilibria(strict=True) == [(0, 0)]


@given(games())
def test_pure_equilibria_are_among_the_extreme_ones(game):
    pure = [(e.row.index(1), e.col.index(1)) for e in game.equilibria() if e.is_pure]
    assert pure == game.pure_equilibria()


def test_the_table_marks_only_on_request():
    assert "*" not in repr(DILEMMA)
    marked = DILEMMA.table(best_responses=True, equilibria=True)
    assert repr(marked).splitlines()[2].split() == ["talk", "5*,", "0", "[1*,", "1*]"]
    assert marked.html.count("box-shadow") == 1 and marked.html.count("*</b>") == 4


def test_names_stay_text():
    game = Game.symmetric([[1, 0], [0, 1]], ["<img src=x>", "$5 or $6"], players=["<b", "B"])
    for shown in (game, game.equilibria(), game.eliminate(), game.solve_on(game.rows)):
        html = shown._repr_html_()
        assert "<img" not in html and "$5" not in html and "&lt;img" in html
