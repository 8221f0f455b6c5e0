"""Wierzbicki's §2.1 and §2.2, against values that were worked out apart from this package."""

import pytest
import sympy as sp
from sympy import Rational as R

from hrcourse import InputError
from hrcourse.games import humble
from hrcourse.games.humble import analysis, plots
from hrcourse.games.humble.analysis import LAMBDA, MU
from hrcourse.games.humble.explorers import responses, weights

POINTS, MONEY, BOTH = analysis.points_game(), analysis.money_game(), analysis.both_objectives()
SIX = [(0, 1), (1, 0), (2, 3), (3, 2), (4, 5), (5, 4)]


def test_the_money_game_has_35_equilibria_and_one_is_symmetric():
    found = MONEY.equilibria()
    assert (len(found), sum(e.is_pure for e in found), found.is_finite) == (35, 6, True)
    (symmetric,) = [e for e in found if e.row == e.col]
    assert (symmetric.row[4], symmetric.payoffs) == (R(13, 29), (R(20, 29), R(20, 29)))
    assert MONEY.pure_equilibria(strict=True) == SIX


def test_the_points_game_has_two_continua():
    found = POINTS.equilibria()
    assert (len(found), len(found.continua)) == (11, 2)
    assert POINTS.pure_equilibria() == [cell for cell in POINTS.cells if 5 in cell]


def test_three_sevenths_holds_only_in_the_small_game():
    assert MONEY.restrict([0, 1]).equilibria()[-1].row == (R(3, 7), R(4, 7))
    assert MONEY.solve_on([0, 1]).holds() is False


def test_pareto_nash_solutions():
    assert BOTH.pareto_nash() == SIX
    assert BOTH.pareto_efficient() == [(0, 1), (0, 2), (1, 0), (2, 0)]


def test_the_formulas_and_regions_of_the_weighted_game():
    mixed = analysis.weighted_game().solve_on([4, 5])
    assert sp.cancel(mixed.row[4] - 26 * (1 - MU) / (MU + 58 * (1 - MU))) == 0
    assert mixed.col[4] == mixed.row[4].subs(MU, LAMBDA)
    limits = {cell: (lam.sup, mu.sup) for cell, (lam, mu) in analysis.pure_regions().items()}
    assert limits[0, 1] == limits[2, 3] == limits[1, 0][::-1] == (R(3, 5), R(11, 12))
    assert limits[4, 5] == limits[5, 4] == (1, 1)


def test_the_map_agrees_with_solving_at_each_patch():
    for lam, mu, equilibria in analysis.patches():
        assert (
            tuple(analysis.weighted_game(sum(lam) / 2, sum(mu) / 2).pure_equilibria()) == equilibria
        )


def test_a_weight_outside_the_unit_interval():
    with pytest.raises(InputError, match="between 0 and 1"):
        analysis.weighted_game(2, 0)


def test_the_weights_explorer_solves_table_6():
    answer = weights.answer({"lam": "42/60", "mu": "24/60"})
    assert [entry["cell"] for entry in answer["pure"]] == [(1, 0), (3, 2), (4, 5), (5, 4)]
    assert [value["text"] for value in answer["mixed"][0]["values"]] == ["39/88", "78/181"]
    assert answer["mixed"][3]["values"][0]["text"] == "4209/7964"


@pytest.mark.parametrize("lam", [0, 1])
@pytest.mark.parametrize("mu", [0, 1])
def test_the_weights_explorer_reaches_the_corners(lam, mu):
    assert {"cell": (4, 5), "strict": lam == 0} in weights.answer({"lam": lam, "mu": mu})["pure"]


@pytest.mark.parametrize("low", [0, 2, 4])
def test_the_best_response_explorer_shows_the_instability(low):
    assert len({tuple(point) for point in responses.answer({"low": low})["path"]}) == 1
    for nudge, corner in [(1, [1, 0]), (-1, [0, 1])]:
        answer = responses.answer({"low": low, "nudge": nudge})
        assert answer["path"][-1] == pytest.approx(corner, abs=0.02)
        assert f"A shows {low + corner[1]} and B shows {low + corner[0]}" in answer["story"]
    assert bool(answer["temptation"]) == (low < 4)


def test_figure_1_rings_the_pareto_responses():
    rings = [len(axes.collections[1].get_offsets()) for axes in plots.responses().figure.axes]
    assert rings == [2, 3, 2, 3, 1, 1]


def test_a_plot_of_simulated_play_says_so():
    picture = plots.history(humble.simulate("random", "random", 0))
    assert picture.figure.get_suptitle().startswith("Simulated")
    assert 'alt="Simulated game' in picture._repr_html_()
