import dataclasses
import json
import subprocess
import sys
from pathlib import Path
from statistics import mean

import pytest
import sympy as sp

from hrcourse import Game, InputError
from hrcourse.games import matrix
from hrcourse.games.matrix import analysis
from hrcourse.games.matrix.definition import GAME
from hrcourse.games.matrix.rules.gallery import GALLERY
from hrcourse.play import Record, screens
from hrcourse.play.match import Match
from hrcourse.play.record import PERSON, Player
from tests.play.page import Page

DATA = Path(__file__).parents[2] / "data"
OWN = Game([["1/3", 0, 2]], [[1, "-0.5", 7]], ["only"], [1, 2, "x"], ["Ann", "Bob"])


def test_stored_records_still_open_and_the_gallery_is_unchanged():
    stored = json.loads((DATA / "matrix-v1.json").read_text(encoding="utf-8"))
    for name, board in stored["gallery"].items():
        assert [GALLERY[name].board.to_json(), GALLERY[name].side] == board
    for record, totals in stored["records"]:
        score = matrix.score(Record.from_json(json.dumps(record)))
        assert score.over and list(map(str, score.totals)) == totals


def test_a_game_of_ones_own_from_either_side(tmp_path):
    matrix.simulate(OWN, "random", "cycle: 1, 2, x", rounds=3).save(tmp_path / "own.json")
    assert list(map(str, matrix.score(tmp_path / "own.json").totals)) == ["7/3", "15/2"]
    swapped = matrix.simulate(OWN, "always: x", "random", rounds=2, swap=True)
    assert matrix.score(swapped).totals == (14, 4)


def test_an_uncertain_game_lasts_its_rounds_on_average():
    lengths = [
        GAME.rules.start(GAME.settings(rounds=8, uncertain=True), k).length for k in range(2000)
    ]
    assert mean(lengths) == pytest.approx(8, abs=0.5) and min(lengths) == 1 and max(lengths) > 30


@pytest.mark.parametrize("bot", ["calculator", "predictor", "fictitious-play", "mystery"])
def test_the_page_learns_nothing_of_a_pending_move_or_the_length(bot):
    """Games that differ only in their seeds must start out exactly alike."""
    seen, pending = set(), set()
    for seed in range(40):
        settings = {"game": "matching-pennies", "uncertain": True, "rounds": 200}
        match = Match.new(GAME, [Player(PERSON), bot], settings, seed)
        match.run_bots()
        pending.add(match.moves[-1].move)
        seen.add(json.dumps(screens.playing(match, 0)))
    assert pending == {"heads", "tails"} and len(seen) == 1
    assert bool(json.loads(seen.pop())["scene"]["hoods"]) == (bot != "mystery")


@pytest.mark.parametrize("bot", ["calculator", "predictor"])
def test_a_resumed_learner_goes_on_as_it_would_have(bot):
    whole = matrix.simulate("segal", "cycle: 011", bot, seed=5)
    resumed = Match(GAME, dataclasses.replace(whole, moves=whole.moves[:41]))
    resumed.run_bots()
    assert resumed.record == whole


def test_the_menu_follows_the_game_that_is_chosen():
    page = Page(GAME)
    assert page.screen["bots"][0]["name"] == "calculator" and page.screen["best"]
    screen = page.send("choose", settings={"game": "chicken"})
    offered = [bot["name"] for bot in screen["bots"]]
    assert "grim" in offered and "calculator" not in offered and screen["best"] is None
    assert screen["families"][0]["example"] == "swerve"
    assert "no game called" in page.send("choose", settings={"game": "chess"})["notice"]
    page.start("grim", game="chicken", rounds=2)
    assert "play one of 'swerve', 'straight'" in page.move(0)["notice"]
    assert page.move("straight", "swerve")["scene"]["debrief"]["headline"] == "Level at the end"


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (Game.zero_sum([[sp.Symbol("x")]]), "only for numbers"),
        (Game.zero_sum([[10**30]]), "18 digits"),
        (Game.zero_sum([[0] * 51]), "past the limit"),
        ([[1, 2], [3, 4]], "expected a Game"),
        ({"A": [[1]], "B": 3, "rows": [0], "cols": [0], "players": ["a", "b"]}, "1 rows of 1"),
    ],
)
def test_a_game_that_cannot_be_played_says_why(game, message):
    with pytest.raises(InputError, match=message):
        matrix.play(game)


def habits(player, seed=1):
    return analysis.habits(matrix.score(matrix.simulate("segal", player, "random", seed)))


@pytest.mark.parametrize(
    ("player", "words"),
    [
        ("always: 0", "You played 0 in 50 rounds of 50"),
        ("cycle: 01", "changed move in 49 rounds of 49"),
        ("cycle: 001111101", "9 rounds before in 41 rounds of 41"),
        ("tit-for-tat", "copied the other's move"),
    ],
)
def test_the_debrief_names_the_habit(player, words):
    assert words in repr(habits(player)[0])


def test_a_player_who_draws_by_lot_is_seldom_accused_and_seldom_beyond_luck():
    scores = [
        matrix.score(matrix.simulate("segal", "equilibrium", "calculator", k)) for k in range(150)
    ]
    assert mean(bool(analysis.habits(score)) for score in scores) < 0.1
    results = list(map(analysis.luck, scores))
    assert {(r.means[-1], r.spreads[-1]) for r in results} == {(0, 10)}
    assert 0.01 < mean(r.chance < 0.05 for r in results) < 0.1


def test_playing_loads_no_heavy_library():
    code = (
        "import sys; from hrcourse.games import matrix; matrix.play('chicken', 'equilibrium');"
        "print(*{'sympy', 'matplotlib', 'nashpy', 'numpy'} & set(sys.modules), end='')"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == ""
