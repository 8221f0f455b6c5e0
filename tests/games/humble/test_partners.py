from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hrcourse.games import humble
from hrcourse.games.humble.bots import ROSTER, partners

FREE = {"bankruptcy": False, "lucky_limit": 50, "streak_limit": 50}
STYLES = [bot.name for bot in partners.BOTS if isinstance(bot.choose, partners.Style)]


def game(a, b, seed=0, **settings):
    return humble.score(humble.simulate(a, b, seed, **settings))


def answers(bot, script, seed=0, **settings):
    played = game(lambda view: script[view.round - 1], bot, seed, rounds=len(script), **settings)
    return [r.j for r in played.history]


def opening_with(moves, name):
    bot = ROSTER.find(name)
    return lambda view, rng: (
        moves[view.round - 1] if view.round <= len(moves) else bot.choose(view, rng)
    )


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), max_size=6), st.integers(0, 999))
def test_two_teachers_coordinate_from_any_start(start, seed):
    a, b = (opening_with([shown[seat] for shown in start], "teacher") for seat in (0, 1))
    later = game(a, b, seed, rounds=25, **FREE).history[len(start) :]
    settled = next(k for k, r in enumerate(later) if r.i != r.j)
    assert settled < 8
    for before, played in pairwise(later[settled:]):
        assert played[:2] == ((0, 5) if before.i > before.j else (5, 0))


@pytest.mark.parametrize("pattern", [[0, 5], [5, 0], [0, 2], [1, 4]])
def test_the_learner_catches_on_by_the_fifth_round_and_not_by_magic(pattern):
    replies = [answers("learner", pattern * 10, seed) for seed in range(20)]
    assert all(moves[4:] == pattern[::-1] * 8 for moves in replies)
    assert len({tuple(moves[:3]) for moves in replies}) > 10


def test_the_learner_follows_a_move_to_2_and_keeps_a_game_valid():
    assert answers("learner", [0, 5] * 4 + [0, 2] * 4)[-6:] == [2, 0] * 3
    assert answers("learner", [0, 0, 5, 5] * 4)[-8:] == [5, 5, 0, 0] * 2
    assert game(lambda view: view.round % 2, "learner", 3).status != "invalid"


def test_replying_in_kind():
    assert answers("reciprocator", [5, 0, 5, 4, 5, 0, 5]) == [0, 5, 0, 5, 4, 5, 0]
    assert answers("teacher", [5, 0, 5, 4, 5, 0, 5]) == [0, 5, 0, 5, 0, 5, 0]


def test_climbing_and_climbing_down():
    moves = answers("climber", [5, 0] * 5 + [5, 4, 0, 5, 0])
    assert moves == [0, 5] * 3 + [0, 2] * 3 + [5, 0, 5]
    assert answers("climber", [5, 0] * 3 + [5, 1] * 3)[-5::2] == [2, 2, 5]


def test_lucky_rounds_are_counted_to_the_limit_and_shared():
    for seed in range(10):
        score = game("lucky-counter", "climber", seed)
        assert score.status == "completed" and score.lucky in (11, 12)
        assert abs(score.points[0] - score.points[1]) <= 3


def test_the_rescuer_keeps_a_poor_player_in_the_game():
    def after_nine_losses(bot):
        score = game(opening_with([0] * 9, "always-2"), opening_with([5] * 9, bot), rounds=13)
        return [played.j for played in score.history[9:]]

    assert after_nine_losses("rescuer") == [0, 0, 5, 0]
    assert after_nine_losses("teacher") == [0, 5, 0, 5]


def test_leaving_and_exploiting():
    assert answers("leaver", [5, 0] * 10)[-6:] == [0, 2, 5, 5, 5, 5]
    for seed in range(5):
        score = game("rescuer", "exploiter", seed)
        assert score.status == "completed" and score.points[1] >= score.points[0] - 2
    shaved = [answers("exploiter", [2, 0] * 25, seed)[::2].count(1) for seed in range(10)]
    assert 2 < sum(shaved) / 10 < 8


def test_partners_keep_their_games_valid_among_themselves():
    for a, b in product(STYLES, repeat=2):
        assert all(game(a, b, seed).status == "completed" for seed in range(3)), (a, b)


@given(st.integers(1, 9), st.integers(1, 9), st.sampled_from(partners.BOTS))
def test_partners_play_legally_under_other_settings(tokens, most_points, bot):
    changes = {"tokens": tokens, "most_points": most_points, "rounds": 24}
    assert all(game(bot, other, **changes).rounds for other in ["random", "lucky-counter"])


def test_the_sample_for_the_learner_shows_it_taught():
    assert min(humble.score(humble.latest("learner")).points) > 40
