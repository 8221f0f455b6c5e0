"""Every count and amount that is shown is the one that is paid."""

import re

import pytest
from matplotlib.colors import to_rgb

from hrcourse.games import bargaining
from hrcourse.games.bargaining import plots, rules
from hrcourse.games.bargaining.definition import GAME
from hrcourse.games.bargaining.experiments import MEASURES
from hrcourse.games.bargaining.rules.settings import Settings
from hrcourse.games.bargaining.scoring import Score
from hrcourse.games.bargaining.ui import scene
from hrcourse.games.bargaining.ui import text as narration
from hrcourse.play.host import person
from hrcourse.play.match import Match
from tests.games.bargaining.helpers import CROSSED, after, earned, wild_game

VARIANTS = [
    Settings("west"),
    Settings("west", strikes=3, damage=100, strike_cost=2),
    Settings("honeycomb", 3),
    Settings("usa", turns=12),
]


def drawn(state):
    return scene.scene(rules.open_view(state), rules.seats(state.settings))


def test_land_between_crossed_walls_is_counted_for_nobody():
    shown = drawn(after(CROSSED, map="west"))
    assert [side["possessed"] for side in shown["sides"]] == [
        ["CA", "ID", "NV", "OR", "WA"],
        ["KS", "OK", "TX"],
    ]
    told = shown["log"][2]["text"]
    assert "Red’s area pays for 5 states" in told and "Blue’s area pays for 3 states" in told
    for text in (told, shown["debrief"]["remarks"][0]):
        assert "more than one side, and so scoring for nobody: Arizona, Colorado, Montana" in text


def test_a_shared_state_inside_a_wall_is_not_counted():
    state = after("NV;NV;WALL")
    view = rules.view(state, 0)
    assert view.area - view.possessed == {"NV"}
    assert "rival chips, and so scoring for nobody: Nevada." in drawn(state)["log"][2]["text"]


def test_the_rules_say_why_a_state_can_score_for_nobody():
    assert any("scores for nobody" in line for line in narration.instructions(Settings()))


def test_the_picture_shades_only_what_is_paid(monkeypatch):
    match = Match.new(GAME, [person("Ann"), person("Bo")], {"map": "west"}, seed=22)
    for move in CROSSED.split(";"):
        match.play(match.state.mover, move)
    monkeypatch.setattr(plots, "Picture", lambda figure, alt: figure)
    fills = [patch.get_facecolor()[:3] for patch in plots.outcome(match.record).axes[0].patches]
    assert fills.count(to_rgb(plots.PAPER)) == 9
    assert list(map(len, bargaining.score(match.record).possessed)) == [5, 3]


@pytest.mark.parametrize("variant", range(len(VARIANTS)))
def test_what_is_shown_adds_up_to_what_is_paid(variant):
    settings, unpaid = VARIANTS[variant], 0
    for seed in range(12):
        for state, _ in wild_game(settings, seed):
            shown, score = drawn(state), Score.of(rules.open_view(state))
            sides = shown["sides"]
            paid = [code for side in sides for code in side["possessed"]]
            assert len(paid) == len(set(paid))
            for side, land, cents in zip(sides, score.land, score.earnings, strict=True):
                won = len(set(side["possessed"]) & set(side["prizes"]))
                assert 50 * won + 5 * (len(side["possessed"]) - won) == land
                assert land + side["purse"] == side["earnings"] == cents
                unpaid += side["area"] != side["possessed"]
            if state.ending:
                break
            news = shown["log"][-1]["text"] if state.history else ""
            for colour, count in re.findall(r"Announced: (\w+)’s area \D+(\d+)", news):
                assert [int(count)] == [len(s["possessed"]) for s in sides if s["colour"] == colour]
        assert earned(state) == score.earnings
        # The page's forecast of the last turn is the position after it.
        assert settings.players > 2 or state.history[-1].after.areas == state.position.areas
        assert shown["debrief"]["accounts"][-1][1:] == list(map(narration.money, earned(state)))
        for measure in MEASURES.values():
            low, high = measure.limits(score)
            assert low <= measure.of(score) <= high
    assert unpaid or settings.players > 2
