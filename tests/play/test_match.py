import dataclasses
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from hrcourse import InputError
from hrcourse.games import humble
from hrcourse.games.humble.definition import GAME
from hrcourse.play import IllegalMove, Record
from hrcourse.play.chance import Hashed
from hrcourse.play.host import person
from hrcourse.play.match import Match
from tests.play.toy import TOY


@pytest.mark.parametrize("seats", range(2, 7))
def test_the_protocol_fits_turns_chance_and_any_number_of_seats(seats):
    match = Match.new(TOY, ["random"] * seats, {"seats": seats}, seed=1)
    match.run_bots()
    again = Match(TOY, Record.from_json(match.record.to_json()))
    assert again.state == match.state and len(again.outcome.scores) == seats
    assert [count for count, _ in match.stages()] == list(range(seats + 1))


def test_a_seed_decides_a_simulation():
    assert humble.simulate("random", "random", 5) == humble.simulate("random", "random", 5)
    assert (
        humble.simulate("random", "random", 5).moves != humble.simulate("random", "random", 6).moves
    )


def test_two_copies_of_a_bot_draw_independently():
    history = humble.score(humble.simulate("random", "random", 0)).history
    assert any(played.i != played.j for played in history)


@pytest.mark.parametrize("cut", [0, 1, 7, 20])
def test_a_resumed_game_goes_on_as_it_would_have(cut):
    whole = humble.simulate("random", "table-7-joint", 9)
    resumed = Match(GAME, dataclasses.replace(whole, moves=whole.moves[:cut]))
    resumed.run_bots()
    assert resumed.record == whole


def test_a_bot_never_sees_the_other_hand():
    seen = []

    def spy(view):
        seen.append(view)
        return 0

    for first_move in (1, 4):
        humble.simulate(humble.always(first_move), spy, rounds=1)
    assert seen[0] == seen[1] and seen[0].chosen == (True, False)


def test_a_bot_commits_before_the_person():
    match = Match.new(GAME, [person(), "random"], {})
    match.run_bots()
    assert [(entry.seat, entry.by) for entry in match.moves] == [(1, "bot")]


@pytest.mark.parametrize("move", [6, -1, 2.5, "3", None, True, [1], float("nan"), object()])
def test_an_illegal_move_changes_nothing(move):
    match = Match.new(GAME, [person(), person()], {})
    before = match.state, match.record
    with pytest.raises(IllegalMove, match=r"from 0 to 5|is not a move"):
        match.play(0, move)
    assert (match.state, match.record) == before


def test_plain_functions_are_bots():
    def random(view, rng):
        return np.int64(rng.choice([4, 5]))

    record = humble.simulate(random, lambda view: 1, rounds=3)
    assert [player.name for player in record.players] == ["random()", "<lambda>()"]
    assert humble.score(Record.from_json(record.to_json())).points == (6, 0)


def test_two_functions_of_one_name_stay_two_bots():
    assert humble.score(humble.simulate(lambda view: 0, lambda view: 2, rounds=2)).points == (0, 4)


@pytest.mark.parametrize(
    ("arguments", "settings", "message"),
    [
        (["nobody", "random"], {}, "no bot called 'nobody'; there are random, escalator"),
        ([lambda: 1, "random"], {}, r"must take \(view\) or \(view, rng\)"),
        ([lambda view: 9, "random"], {}, r"<lambda>\(\) made an illegal move: .* not 9"),
        (["always-5", "random"], {"tokens": 3}, "needs 5 tokens and has 3"),
        (["random", "random"], {"round": 3}, "no setting 'round'; there are rounds"),
        (["random", "random"], {"rounds": 10**9}, "whole number from 1 to 200"),
        (["random", "random"], {"bankruptcy": "no"}, "True or False"),
        (["random", "random", 1.5], {}, "seed must be a whole number"),
    ],
)
def test_bad_set_ups_name_their_cause(arguments, settings, message):
    with pytest.raises(InputError, match=message):
        humble.simulate(*arguments, **settings)


def test_bots_that_draw_lots_go_on_alike_from_any_move():
    record = humble.simulate("random", "low-nash", seed=4)
    for made in range(len(record.moves)):
        resumed = Match(GAME, dataclasses.replace(record, moves=record.moves[:made]))
        resumed.run_bots()
        assert resumed.record == record


def test_quick_lots_are_fair_and_independent():
    lots = [Hashed(f"1/0/{turn}").random() for turn in range(36_001)]
    pairs = Counter((int(6 * a), int(6 * b)) for a, b in pairwise(lots))
    assert len(pairs) == 36
    assert sum((count - 1000) ** 2 / 1000 for count in pairs.values()) < 66  # χ² at 0.1%
