import dataclasses
import json
from itertools import pairwise
from statistics import mean

import pytest

from hrcourse import Game, InputError
from hrcourse.course import claims
from hrcourse.explorers.trust import report
from hrcourse.games import matrix
from hrcourse.games.matrix import analysis
from hrcourse.games.matrix.bots import population
from hrcourse.games.matrix.definition import GAME
from hrcourse.play import screens
from hrcourse.play.match import Match
from hrcourse.play.record import PERSON, Player

ASKED = {"payoffs": [8, 0, 4, 6], "trust": 20, "size": 8, "rarity": 4, "seed": 0}


def village(record):
    return population.village_of(Match.open(GAME, record).view(1))


def test_the_gallery_has_table_1_for_ever():
    assert analysis.classic("coordination-1") == Game.symmetric([[8, 4], [3, 6]], ["A", "B"])
    assert analysis.classic("Coordination game 2") == Game.symmetric([[8, 0], [4, 6]], ["A", "B"])


def test_the_ledger():
    verdicts = {claim.id.removeprefix("risk."): claim.verdict for claim in claims("11")}

    def those(verdict):
        return {name for name in verdicts if verdicts[name] == verdict}

    assert those("corrected") == {"one-figure"} and not those("rounded")
    assert those("not reproducible") == {
        "equation-1",
        "straub",
        "figure-1",
        "lemma",
        "table-3",
        "zero-sum",
    }


@pytest.mark.parametrize(
    ("game", "player", "low", "high"),
    [
        ("coordination-1", "always: B", 0.95, 1),
        ("coordination-2", "always: B", 0, 0.06),
        ("coordination-2", "always: A", 0.4, 0.6),
    ],
)
def test_how_often_a_village_ends_on_a_as_the_lesson_says(game, player, low, high):
    records = (matrix.simulate(game, player, "population", k, rounds=30) for k in range(150))
    assert low <= mean(village(record).censuses[-1][0] > 4 for record in records) <= high


def test_the_one_you_met_made_the_move_and_reconsiders_by_the_rule():
    match = Match.open(GAME, matrix.simulate("chicken", "random", "population", 2, rounds=200))
    game, views = analysis.classic("chicken"), [GAME.rules.view(s, 1) for _, s in match.stages()]
    whims = 0
    for view, (before, after) in zip(
        views[1:], pairwise(map(population.village_of, views)), strict=True
    ):
        met, _, mutated = after.last
        old, new = ([game.rows[habit] for habit in v.habits] for v in (before, after))
        was, now = old.pop(met), new.pop(met)
        assert was == view.mine[-1] and old == new
        others = [*old, view.theirs[-1]]
        assert mutated or now in game.best_responses(0, [others.count(a) / 8 for a in game.rows])
        whims += mutated
    assert 10 <= whims <= 32


def test_the_page_shows_the_village_but_not_whom_you_will_meet():
    seen, pending = set(), set()
    for seed in range(30):
        match = Match.new(GAME, [Player(PERSON), "population"], {"game": "coordination-2"}, seed)
        match.run_bots()
        pending.add(match.moves[-1].move)
        seen.add(json.dumps(screens.playing(match, 0)))
    assert pending == {"A", "B"} and len(seen) == 1
    (hood,) = json.loads(seen.pop())["scene"]["hoods"]
    assert hood["village"]["censuses"] == [[4, 4]]
    assert [bar["text"] for bar in hood["panels"][0]["gauges"]] == ["4", "5"]


def test_a_resumed_village_goes_on_as_it_would_have():
    whole = matrix.simulate("rock-paper-scissors", "random", "village: 5, 0, 2", seed=5)
    resumed = Match(GAME, dataclasses.replace(whole, moves=whole.moves[:41]))
    resumed.run_bots()
    assert resumed.record == whole and whole.players[1].name == "village: 5 0 2"


def test_the_epilogue_counts_best_responses():
    record = matrix.simulate("prisoners-dilemma", "cycle: defect, cooperate", "population", 1)
    (hood,) = screens.playing(Match.open(GAME, record), 0)["scene"]["hoods"]
    headline, reason = hood["village"]["ending"].values()
    assert headline == "The village has settled on defect"
    assert f"You earned {matrix.score(record).totals[0]}." in reason
    assert "began with 4 on cooperate, 4 on defect" in reason and "in 25 of 50 rounds" in reason


@pytest.mark.parametrize(
    ("game", "bot", "message"),
    [
        ("battle-of-the-sexes", "population", "symmetric game"),
        ("chicken", "village: 1 2 3", "3 numbers for 2 actions"),
        ("chicken", "village: 20 5", "from 1 to 24"),
        ("chicken", "village: 0 0", "from 1 to 24"),
        ("chicken", "village: 3 -1", "whole number"),
        ("chicken", "risk-dominant", "no risk-dominant"),
    ],
)
def test_a_bot_that_cannot_play_says_why(game, bot, message):
    with pytest.raises(InputError, match=message):
        matrix.simulate(game, "random", bot)


@pytest.mark.parametrize(
    ("game", "words", "moves"),
    [
        ("coordination-1", "Both play A", ("A", "A")),
        ("coordination-2", "Both play B", ("B", "B")),
        (Game([[0, 1], [4, 0]], [[0, 3], [1, 0]]), "A plays 1, and seat B 0", (1, 0)),
    ],
)
def test_a_class_is_compared_with_the_risk_dominant_equilibrium(game, words, moves):
    theory = GAME.theory(GAME.settings(game=game))
    score = matrix.score(matrix.simulate(game, theory.bot, theory.bot, rounds=1))
    assert words in theory.about and score.history[0].moves == moves


@pytest.mark.parametrize(
    ("payoffs", "story", "measure"),
    [
        ([8, 0, 4, 6], "A pays more, but B", "log 2/3 ≈ −0.41"),
        ([8, 4, 3, 6], "No conflict", "log 5/2 ≈ 0.92"),
        ([3, 0, 2, 1], "dead heat", "0"),
        ([5, 0, 1, 5], "pay the same, but B", "log 4/5 ≈ −0.22"),
        ([0, 8, 4, 6], "settles at 1/3", "does not apply"),
        ([3, 0, 3, 1], "B is never worse", "does not apply"),
        ([0, 0, 0, 0], "always earn the same", "does not apply"),
    ],
)
def test_the_explorer_tells_each_kind_of_game_apart(payoffs, story, measure):
    answer = json.loads(json.dumps(report.answer(ASKED | {"payoffs": payoffs})))
    assert story in answer["story"] and dict(answer["facts"])["Selten's R"] == measure


def test_the_explorer_at_its_limits():
    fate = report.answer(ASKED | {"size": 40, "rarity": 100})["fate"]
    assert "under 0.1%" in fate and "× 10" in fate
    for bad in [None, {}, ASKED | {"payoffs": [1]}, ASKED | {"size": 10**9}, ASKED | {"seed": []}]:
        with pytest.raises(InputError):
            report.answer(bad)
