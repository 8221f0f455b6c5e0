import re

import pytest
import sympy as sp
from hypothesis import given, settings
from sympy.parsing.sympy_parser import parse_expr

from hrcourse import Game
from hrcourse.theory import plots
from hrcourse.theory.game import explain
from tests.theory.strategies import games


def equations(lines):
    plain = (line.translate(str.maketrans("−₁₂₃₄", "-1234")) for line in lines)
    return [
        parse_expr(re.sub(r"([\d)])([pq])", r"\1*\2", f"({line.replace('=', ') - (')})"))
        for line in plain
    ]


@given(games(largest=3))
def test_the_equations_shown_have_just_the_solution_shown(game):
    for equilibrium in game.equilibria():
        passages = explain.derivation(game, equilibrium)
        for k, passage in enumerate(passages):
            if "indifferent" in passage.text:
                solved = sp.solve(equations(passage.lines), dict=True)
                assert solved == sp.solve(equations(passages[k + 1].lines), dict=True)


def test_dominance_in_words():
    game = Game([[4, 0], [0, 4], [1, 1]], [[1, 1], [0, 1], [5, 0]], list("TMB"), ["L", "R"])
    removed, left, weak, _ = explain.dominance(game)
    assert (
        "drops B: strictly dominated" in removed and left == "That leaves T and M against L and R."
    )
    assert weak == "Column's L is weakly dominated by R."


@settings(max_examples=12)
@given(games(largest=3, spread=1))
def test_any_game_can_be_drawn(game):
    assert plots.best_responses(game).alt
    corners = re.findall(r"\((-?\d), (-?\d)\)", plots.payoff_region(game).alt)
    assert {tuple(map(int, corner)) for corner in corners} <= {game[cell] for cell in game.cells}


@pytest.mark.parametrize(
    ("A", "path"),
    [
        ([[1, 0], [0, 3]], [(0, 0), (0, 0.25), (1, 0.25), (1, 1)]),
        ([[0, 0], [1, 1]], [(1, 0), (1, 1)]),
        ([[1, 1], [1, 0]], [(1, 0), (1, 0), (0, 0), (0, 1)]),
    ],
)
def test_the_row_players_best_response_curve(A, path):
    line = plots.best_responses(Game.symmetric(A)).figure.axes[0].lines[0]
    assert list(map(tuple, line.get_xydata())) == path
