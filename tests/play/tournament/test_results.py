"""Schedules, scores, intervals and records."""

import random
import subprocess
import sys
from statistics import fmean

import pytest

from hrcourse import InputError
from hrcourse.common import intervals
from hrcourse.games import humble, matrix
from hrcourse.play.chance import Deferred
from hrcourse.play.match import Match, simulated
from hrcourse.play.tournament import run
from tests.play.toy import TOY


def test_scores_are_means_over_every_opponent_and_seat():
    result = matrix.tournament(
        bots=["cooperator", "defector", "grim"], game="prisoners-dilemma", rounds=10
    )
    by_hand = {"defector": (50 + 10 + 14) / 3, "grim": (30 + 9 + 30) / 3, "cooperator": 60 / 3}
    assert [s.bot for s in result.standings] == list(by_hand)
    assert [s.score for s in result.standings] == pytest.approx(list(by_hand.values()))
    assert {s.margins for s in result.standings} == {(0,)}
    assert result.against("grim", "defector") == (9,)
    assert repr(result).startswith("Simulated tournament: The prisoner's dilemma, rounds=10.")


def test_each_game_is_the_one_that_simulate_gives():
    def wobbly(view, rng):
        return rng.choice([*view.theirs[-2:], round(rng.gauss(2, 0.1))])

    names = [wobbly, "random", "escalator", "table-7-joint", humble.mixture([1, 2, 0, 1])]
    result = humble.tournament(*names, bots=[], games=2, seed=5)
    records = {(a, b, n): result.record(a, b, n) for a in names for b in names for n in (0, 1)}
    for (a, b, _), record in records.items():
        assert record == humble.simulate(a, b, seed=record.seed)
    assert len({record.seed for record in records.values()}) == 50
    paid = [
        humble.score(record).payout[seat]
        for key, record in records.items()
        for seat in (0, 1)
        if key[seat] is wobbly
    ]
    standing = next(s for s in result.standings if s.bot == "wobbly")
    assert standing.scores[1] == pytest.approx(fmean(paid))
    assert result.replay("wobbly", "random", game=1).record == records[wobbly, "random", 1]


def test_a_deferred_generator_draws_what_a_plain_one_does():
    for draw in [
        lambda r: r.choices(range(9), k=5),
        lambda r: r.sample(range(99), 5),
        lambda r: (r.gauss(0, 1), r.gauss(0, 1), r.randbytes(3)),
        lambda r: r.getstate(),
    ]:
        assert draw(Deferred("1/0/2")) == draw(random.Random("1/0/2"))


@pytest.mark.parametrize("seats", [2, 6])
def test_a_bot_takes_each_seat_of_a_larger_table(seats):
    def odd(view):
        return {"odd": True}

    result = run(TOY, [odd], None, 3, 0, {"seats": seats}, jobs=1)
    earned = []
    for opponent in ("odd", "random"):
        for seat in range(seats):
            for game in range(3):
                record = result.record("odd", opponent, game, seat=seat)
                players = [odd if "odd" in p.name else "random" for p in record.players]
                assert players[seat] is odd
                assert record.moves == simulated(TOY, players, {"seats": seats}, record.seed).moves
                earned.append(Match(TOY, record).outcome.scores[seat][0])
    assert {s.bot: s.score for s in result.standings}["odd"] == pytest.approx(fmean(earned))


def test_void_games_are_counted_and_paid_as_the_rules_say():
    result = humble.tournament(bots=["always-0", "always-1"], games=2)
    assert result.against("always-1", "always-0") == (0, 0)
    assert [(s.void, s.games) for s in result.standings] == [(4, 6)] * 2
    assert "4 of 6" in repr(result)


def test_the_intervals_cover_the_true_mean_as_often_as_they_claim():
    table = {1: 12.706, 2: 4.303, 9: 2.262, 30: 2.042}
    assert {n: round(intervals.multiplier(n), 3) for n in table} == table
    rng, covered = random.Random(0), 0
    for _ in range(2000):
        strata = [
            intervals.Stratum(weight, [rng.gauss(mean, spread) for _ in range(5)])
            for weight, mean, spread in [(1, 100, 1), (1, -40, 6), (2, 10, 2)]
        ]
        covered += abs(intervals.mean(strata) - 20) <= intervals.margin(strata)
    assert covered / 2000 > 0.935
    assert humble.tournament(bots=["random"], games=1).standings[0].margins == (None, None)


@pytest.mark.parametrize("blunders", [0, 0.02])
def test_the_intervals_allow_for_a_rare_blunder_and_stay_narrow(blunders):
    rng, centres, covered, margins = random.Random(0), range(20, 80, 10), 0, []
    for _ in range(400):
        strata = [
            intervals.Stratum(1, [rng.gauss(c, 1) * (rng.random() >= blunders) for _ in range(10)])
            for c in centres
        ]
        margins.append(intervals.margin(strata))
        covered += abs(intervals.mean(strata) - 45 * (1 - blunders)) <= margins[-1]
    assert covered / 400 > 0.94 and sum(margins) / 400 < 4


def test_names_stay_text_and_distinct():
    def random(view):
        return 1

    def marked(view):
        raise ValueError("<script>\x1b[2J")

    marked.__name__ = "<b>$\\x{$\x1b[31m"
    result = humble.tournament(random, marked, lambda v: 2, lambda v: 3, bots=["random"], games=1)
    names = {"random", "random #2", "<lambda>", "<lambda> #2", "<b>$\\x{$?[31m"}
    assert {s.bot for s in result.standings} == names
    assert {entry.move for entry in result.record(random, random).moves} == {1}
    assert "\x1b" not in repr(result)
    assert "&lt;b&gt;" in result._repr_html_() and "<script>" not in result._repr_html_()
    picture = result.heat_map("yen")
    assert {label.get_text() for label in picture.figure.axes[0].get_yticklabels()} == names
    assert "<lambda>" not in picture._repr_html_()


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"games": 0}, "from 1 to 10,000"),
        ({"games": 5000}, "the limit is 250,000"),
        ({"seed": 1.5}, "seed must be a whole number"),
        ({"bots": "random"}, "a list of names"),
        ({"bots": []}, "at least one bot"),
        ({"bots": ["nobody"]}, "no bot called 'nobody'"),
        ({"bots": ["always-5"], "tokens": 3}, "needs 5 tokens"),
        ({"bots": [lambda: 1]}, "must take"),
        ({"bots": [lambda view, g=(n for n in [1]): 1]}, "cannot be copied"),
        ({"colour": 1}, "no setting 'colour'"),
    ],
)
def test_bad_input_is_refused(asked, cause):
    with pytest.raises(InputError, match=cause):
        humble.tournament(**asked)


def test_asking_for_what_was_not_played_is_refused():
    result = humble.tournament(bots=["random"], games=2)
    for ask, cause in [
        (lambda: result.record("random", "escalator"), "no bot called 'escalator' took part"),
        (lambda: result.record("random", "random", 2), "game must be from 0 to 1"),
        (lambda: result.heat_map("fame"), "there are Points, Yen"),
    ]:
        with pytest.raises(InputError, match=cause):
            ask()


def test_a_script_needs_no_main_guard_and_loads_nothing_heavy():
    script = """
import sys
from hrcourse.games import humble
OFFSET = 1
def helper(n): return (n + OFFSET) % 6
def mine(view): return helper(view.round)
print(humble.tournament(mine, bots=["random"], games=1).problems)
print({"numpy", "sympy", "matplotlib"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\nset()\n"
