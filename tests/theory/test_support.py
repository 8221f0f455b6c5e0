import pytest
import sympy as sp
from hypothesis import given, settings

from hrcourse import Game, InputError
from tests.theory.strategies import games

a, b, c, d, v = sp.symbols("a b c d v")


def test_the_general_zero_sum_game():
    solution = Game.zero_sum([[a, b], [c, d]]).solve_on([0, 1])
    assert sp.cancel(solution.row[1] - (a - b) / (a + d - b - c)) == 0
    assert sp.cancel(solution.payoffs[0] - (a * d - b * c) / (a + d - b - c)) == 0
    assert solution.holds({a: 2, b: -1, c: -2, d: 1}) is True
    assert solution.holds({a: 5, b: 4, c: 0, d: 1}) is False
    assert solution.holds({a: 2, b: 1, c: 1, d: 0}) is False  # the denominator vanishes


def test_the_region_in_which_hawks_and_doves_mix():
    solution = Game.symmetric([[(v - 4) / 2, v], [0, v / 2]], ["hawk", "dove"]).solve_on(
        ["hawk", "dove"]
    )
    assert solution.row[0] == v / 4
    assert solution.region(v) == sp.Interval(0, 4)
    assert "p_hawk = v/4" in repr(solution) and "indifferent among hawk, dove" in repr(solution)


def test_an_action_outside_the_support_can_break_it():
    game = Game.symmetric([[0, 1, 0], [1, 0, 0], [v, v, 0]])
    assert game.solve_on([0, 1]).region(v) == sp.Interval(-sp.oo, sp.S.Half)
    assert game.subs({v: 1}).solve_on([0, 1]).holds() is False


def test_unequal_supports_need_a_coincidence_and_leave_a_probability_free():
    solution = Game([[v, 3], [1, 5]], [[2, 7], [4, 2]]).solve_on([0, 1], [0])
    assert solution.region(v) == sp.FiniteSet(1)
    (free,) = solution.row[1].free_symbols
    assert solution.region(free) == sp.Interval(sp.Rational(5, 7), 1)


def test_contradictory_equations():
    solution = Game.symmetric([[1, 1], [0, 0]]).solve_on([0, 1])
    assert solution.holds() is False and "contradict" in repr(solution)


def test_a_payoff_symbol_is_never_mistaken_for_a_probability():
    p = sp.Symbol("p_0")
    assert Game.symmetric([[p, 0], [0, 1]]).solve_on([0, 1]).row[0] == 1 / (p + 1)


def test_a_region_needs_conditions_in_one_symbol():
    with pytest.raises(InputError, match="other symbols"):
        Game.zero_sum([[a, b], [c, d]]).solve_on([0, 1]).region(a)


@settings(max_examples=30)
@given(games(largest=3))
def test_every_extreme_equilibrium_solves_its_support(game):
    for e in game.equilibria():
        solution = game.solve_on(*([k for k, x in enumerate(m) if x] for m in (e.row, e.col)))
        known = {
            sp.Symbol(f"{s}_{k}"): x
            for s, m in zip("pq", (e.row, e.col), strict=True)
            for k, x in enumerate(m)
        }
        assert solution.holds(known) is True
        assert tuple(x.subs(known) for x in solution.row + solution.col) == e.row + e.col
