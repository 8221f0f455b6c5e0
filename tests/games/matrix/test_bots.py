from operator import mul

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hrcourse import Game, InputError
from hrcourse.games import matrix
from hrcourse.games.matrix import analysis
from hrcourse.games.matrix.bots import ROSTER
from hrcourse.games.matrix.bots.predictor import Predictor
from hrcourse.games.matrix.rules import Settings
from hrcourse.games.matrix.rules.board import Board
from hrcourse.games.matrix.rules.gallery import GALLERY
from tests.theory.strategies import games


@pytest.mark.parametrize(
    ("bot", "expected"),
    [
        ("tit-for-tat", "CCDCDDC"),
        ("suspicious-tit-for-tat", "DCDCDDC"),
        ("tit-for-two-tats", "CCCCCDC"),
        ("grim", "CCDDDDD"),
        ("win-stay-lose-shift", "CCDDCDD"),
        ("cooperator", "CCCCCCC"),
        ("defector", "DDDDDDD"),
        ("equilibrium", "DDDDDDD"),
    ],
)
def test_the_repeated_game_strategies_against_a_script(bot, expected):
    script = matrix.cycle([{"C": "cooperate", "D": "defect"}[x] for x in "CDCDDCC"])
    moves = matrix.score(matrix.simulate("prisoner's dilemma", script, bot, rounds=7)).moves(1)
    assert "".join(move[0].upper() for move in moves) == expected


def test_generosity_and_fictitious_play():
    record = matrix.simulate("prisoners-dilemma", "defector", "generous-tit-for-tat", 1, rounds=200)
    assert 45 < matrix.score(record).moves(1).count("cooperate") < 90
    record = matrix.simulate("rock-paper-scissors", "always: rock", "fictitious-play", 1)
    assert set(matrix.score(record).moves(1)[1:]) == {"paper"}


@settings(max_examples=25)
@given(st.sampled_from(list(GALLERY)) | games(), st.booleans())
def test_every_bot_that_accepts_a_game_plays_it(game, swap):
    chosen = Settings(game=game, swap=swap)
    for bot in [*(bot for bot in ROSTER.bots if not bot.refusal(chosen, 1)), "mystery"]:
        assert matrix.score(matrix.simulate(game, "random", bot, 0, rounds=4, swap=swap)).over
    board = chosen.classic.board
    assert Game(**board.to_json()).is_equilibrium(*board.equilibrium)


@pytest.mark.parametrize(
    "player",
    [
        "always: 0",
        "always: 1",
        "cycle: 01",
        "cycle: 001",
        "win-stay-lose-shift",
        "mixture: 1 1",
        "mixture: 7 3",
        "cycle: 001111101",
    ],
)
def test_the_predictor_takes_more_than_the_calculator_from_any_pattern(player):
    against = [analysis.average(player, bot, games=8) for bot in ["predictor", "calculator"]]
    assert against[0] < against[1]


@given(games(largest=3, spread=5), st.lists(st.integers(0, 5), min_size=40, max_size=40))
def test_the_predictors_expected_loss_is_bounded_whatever_is_played(game, script):
    role = Board.read(game).roles[0]
    predictor, surplus = Predictor(role), 0.0
    for wish in script:
        earned = [
            sum(map(mul, predictor.mixture, column)) for column in zip(*role.mine, strict=True)
        ]
        # Half of the time the opponent sees its mixture, and does it the most harm.
        reply = earned.index(min(earned)) if wish > 2 else wish % len(earned)
        surplus += earned[reply] - role.maximin[0]
        assert surplus >= -1.5 * float(max(game.A) - min(game.A)) - 1e-9
        predictor.learn(wish % len(role.actions), reply)


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        ("always: 2", "its actions are 0, 1"),
        ("cycle: ", "a list of actions"),
        ("mixture: 1 1 1", "3 weights"),
        ("mixture: 1 -1", "negative"),
        ("calculator: two", "whole number"),
        ("grim", "no cooperation"),
        (lambda view: True, "illegal move"),
    ],
)
def test_a_bot_that_cannot_play_says_why(bot, message):
    with pytest.raises(InputError, match=message):
        matrix.simulate("segal", "random", bot)
