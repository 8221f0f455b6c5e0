from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hrcourse import InputError
from hrcourse.games import humble
from hrcourse.games.humble import rules
from hrcourse.games.humble.bots import ROSTER
from hrcourse.games.humble.ui import scene

LUCKY_FOUR = [(1, 0), (0, 1)] * 2


@pytest.mark.parametrize(
    ("rounds", "settings", "status", "length"),
    [
        ([(0, 5)] * 50, {}, "bankrupt", 10),
        ([(5, 5)] * 50, {}, "bankrupt", 7),
        ([(0, 5), (5, 0)] * 30, {}, "completed", 50),
        (LUCKY_FOUR, {}, "playing", 4),
        (LUCKY_FOUR * 2, {}, "invalid", 5),
        ([*LUCKY_FOUR, (0, 0)] * 3, {}, "playing", 15),
        ([*LUCKY_FOUR, (0, 0)] * 4, {}, "invalid", 16),
        (LUCKY_FOUR * 2, {"rounds": 5}, "invalid", 5),
        ([(0, 1)] * 9, {"capital": 50}, "invalid", 5),
        ([(0, 5)] * 50, {"rounds": 10}, "completed", 10),
        ([(0, 5)] * 50, {"bankruptcy": False}, "completed", 50),
    ],
)
def test_the_stopping_rules_and_their_order(rounds, settings, status, length):
    score = humble.score(rounds, **settings)
    assert (score.status, score.rounds) == (status, length)


def test_an_invalid_game_voids_everything():
    score = humble.score(LUCKY_FOUR * 2)
    assert score.points == score.payout == (0, 0)


def test_every_setting_is_honoured():
    changed = {
        "tokens": 7,
        "capital": 40,
        "most_points": 4,
        "stake": 3,
        "draw_fee": 1,
        "token_fee": 3,
    }
    score = humble.score(
        [(7, 0), (2, 2), (6, 7)], **changed, token_reward=2, lucky_winner=5, lucky_loser=6
    )
    assert (score.points, score.capital, score.rewards) == ((4, 1), (33, 33), (18, 29))


def test_the_appendix_as_played_and_by_the_rules():
    whole, stopped = (
        humble.score(humble.appendix(bankruptcy=False)),
        humble.score(humble.appendix()),
    )
    assert (whole.points, whole.capital, whole.payout, whole.lucky) == (
        (30, 32),
        (-5, 15),
        (307, 333),
        10,
    )
    assert (stopped.rounds, stopped.points, stopped.rewards, stopped.capital) == (
        34,
        (17, 23),
        (240, 245),
        (-3, 57),
    )
    assert not humble.appendix().simulated


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=12, max_size=12))
def test_money_is_accounted_for_and_the_seats_are_alike(rounds):
    score = humble.score(rounds, rounds=12, lucky_limit=2)
    mirror = humble.score([shown[::-1] for shown in rounds], rounds=12, lucky_limit=2)
    assert (score.points, score.payout) == (mirror.points[::-1], mirror.payout[::-1])
    assert score.fund == sum(2 * (5 + 2 * r.i) for r in score.history if r.i == r.j)
    debrief = scene.scene(rules.view(rules.State(score), 0), ["A", "B"])["debrief"]
    lines = [line["values"] for line in debrief["accounts"]]
    assert tuple(map(sum, zip(*lines, strict=True))) == score.payout


def test_a_round_s_arithmetic_is_explained():
    last = scene.scene(rules.view(rules.State(humble.score([(2, 3)])), 0), ["You", "Bo"])["last"]
    assert last["verdict"] == "Bo wins the round"
    assert [line["values"] for line in last["lines"]] == [(0, 1), (-10, 10), (23, 12)]
    assert "3 is odd and wins by one" in last["lines"][2]["why"]


@pytest.mark.parametrize(
    ("rounds", "message"),
    [
        ([(1, 1), (1,)], "round 2 must be a pair"),
        ([(1, 6)], "round 1: .* not 6"),
        (7, "list of rounds"),
    ],
)
def test_bad_lists_of_rounds(rounds, message):
    with pytest.raises(InputError, match=message):
        humble.score(rounds)


@pytest.mark.parametrize(
    ("name", "chances"),
    [
        ("random", dict.fromkeys(range(6), "1/6")),
        ("low-nash", {0: "3/7", 1: "4/7"}),
        ("low-joint", {0: "15/28", 1: "13/28"}),
        ("high-nash", {4: "13/29", 5: "16/29"}),
        ("table-5", {4: "52/119", 5: "67/119"}),
        ("table-6-a", {4: "39/88", 5: "49/88"}),
        ("table-6-b", {4: "78/181", 5: "103/181"}),
        ("table-7-joint", {i: Fraction(45045, 31012 * (5 + 2 * i)) for i in range(6)}),
        (
            "table-7-printed",
            dict(enumerate(["0.318", "0.176", "0.151", "0.132", "0.117", "0.106"])),
        ),
        ("mixture: 3, 0, 1", {0: "3/4", 2: "1/4"}),
    ],
)
def test_mixing_bots_keep_to_their_chances(name, chances):
    class Even(Random):
        """Sweeps the unit interval in equal steps, so frequencies are exact to one step."""

        steps = iter(range(6000))

        def random(self):
            return (next(self.steps) + 0.5) / 6000

        def choice(self, options):
            return options[int(self.random() * len(options))]

    view, rng, bot = rules.view(rules.start(rules.Settings(), 0), 0), Even(), ROSTER.find(name)
    counts = Counter(bot.choose(view, rng) for _ in range(6000))
    assert counts == pytest.approx(
        {m: float(6000 * Fraction(c)) for m, c in chances.items()}, abs=1
    )


def test_the_patterned_bots():
    def shown(a, b, **settings):
        return [played[:2] for played in humble.score(humble.simulate(a, b, **settings)).history]

    assert shown("escalator", "escalator", rounds=5) == [(0, 0), (2, 2), (4, 4), (5, 5), (4, 4)]
    assert shown("always-1", "escalator", rounds=2) == [(1, 0), (1, 3)]
    assert shown("alternator", humble.always(2), rounds=3, tokens=7) == [(0, 2), (7, 2), (0, 2)]


@pytest.mark.parametrize("tokens", [1, 2, 9])
def test_a_mystery_bot_can_play_whatever_the_tokens(tokens):
    for seed in range(10):
        assert (
            humble.score(humble.simulate("mystery", "random", seed, tokens=tokens)).status
            != "playing"
        )


@pytest.mark.parametrize(
    "name",
    ["mixture:", "mixture: 0 0", "mixture: 1 x", "mixture: 0,5 0,5", "mixture: " + "1 " * 11],
)
def test_bad_mixtures(name):
    with pytest.raises(InputError, match=r"positive|not a number|with a point|from 0 to 9"):
        ROSTER.find(name)
