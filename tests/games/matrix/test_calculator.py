from fractions import Fraction
from itertools import product

import pytest

from hrcourse import Game, InputError
from hrcourse.games import matrix
from hrcourse.games.matrix import Calculator, analysis
from hrcourse.games.matrix.bots import calculator


def answers(moves, **start):
    machine, said = Calculator.start(**start), ""
    for move in moves:
        said, machine = said + str(machine.move), machine.play(move)
    return said, machine


def test_the_printed_sample():
    said, machine = answers([0] * 7, n=2)
    assert (said, machine.score) == ("1011111", -10)
    score = matrix.score(matrix.simulate("segal", "always: 0", "calculator: 2", rounds=7))
    assert (score.moves(1), score.totals[0]) == ([1, 0, 1, 1, 1, 1, 1], -10)


def test_our_own_regression_vector_which_reaches_both_learners():
    said, machine = answers(([0, 1, 1] * 14)[:40], n=2)
    assert said == "1011110010000111100100001011101001001001"
    assert (machine.score, machine.mix) == (-14, Fraction(7, 8))


def test_the_generator_has_period_500_000():
    def returns(steps):
        return calculator.SEED * pow(997, steps, 10**7) % 10**7 == calculator.SEED

    assert returns(500_000) and not returns(250_000) and not returns(100_000)
    assert Calculator.start(-5) == Calculator.start(5)


def test_the_second_card_solves_every_small_game_and_refuses_the_unfair():
    for payoffs in product(range(-2, 3), repeat=4):
        if payoffs[0] < max(payoffs):
            continue
        game = analysis.two_by_two(*payoffs)
        P, Q, V, saddle = calculator.solved(*map(Fraction, payoffs))
        assert game.is_equilibrium([1 - P, P], [1 - Q, Q]) and game.value("Human") == V
        assert saddle == bool(game.saddle_points())
        if V > 0:
            with pytest.raises(InputError, match=f"unfair to it: it is worth {V} a round"):
                Calculator.start(0, payoffs)
        elif saddle:
            assert answers([0, 1] * 6, payoffs=payoffs)[0] == "1" * 12


def test_the_formulas_hold_exactly_when_there_is_no_saddle_point_but_for_ties():
    P, Q, V, conditions = analysis.formulas()
    for payoffs in product([-2, 0, 1, 3], repeat=4):
        game, values = analysis.two_by_two(*payoffs), dict(zip("abcd", payoffs, strict=True))
        if not game.saddle_points():
            (only,) = game.equilibria()
            assert [f.subs(values) for f in (P, Q, V)] == [
                only.row[1],
                only.col[1],
                only.payoffs[1],
            ]
            assert all(condition.subs(values) for condition in conditions)
        elif len(set(payoffs)) == 4:
            assert not all(condition.subs(values) for condition in conditions)


def test_the_machine_wants_a_largest_and_the_bot_relabels_for_it():
    with pytest.raises(InputError, match="swap the rows or the columns"):
        Calculator.start(0, (1, -2, -1, 2))
    renamed = Game.zero_sum([[1, -1], [-2, 2]], ["one", "zero"], ["its one", "its zero"])
    record = matrix.simulate(renamed, "always: zero", "calculator: 2", rounds=7)
    assert [int(move == "its one") for move in matrix.score(record).moves(1)] == [
        1,
        0,
        1,
        1,
        1,
        1,
        1,
    ]


@pytest.mark.parametrize(
    ("game", "message"),
    [
        ("stag-hunt", "only zero-sum"),
        ("rock-paper-scissors", "two actions"),
        (Game.zero_sum([[3, -1], [-2, 1]]), "worth 1/7 a round"),
    ],
)
def test_the_bot_refuses_other_games(game, message):
    with pytest.raises(InputError, match=message):
        matrix.play(game, "calculator")


@pytest.mark.parametrize("move", [2, -1, 0.5, "1", True, None])
def test_only_0_and_1_are_moves(move):
    with pytest.raises(InputError, match="play 0 or 1"):
        Calculator.start().play(move)
