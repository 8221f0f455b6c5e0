"""Handed-in bots reach only their own files and their own views."""

import json
import sys

import pytest

from hrcourse import cli
from hrcourse.games import humble, matrix
from hrcourse.games.bargaining.definition import GAME as BARGAINING
from hrcourse.games.dilemma.definition import GAME as DILEMMA
from hrcourse.games.humble.definition import GAME
from hrcourse.games.matrix.definition import GAME as MATRIX
from hrcourse.games.military_chess.definition import GAME as CHESS
from hrcourse.play.match import simulated
from hrcourse.play.tournament import run, view_stream, worker
from tests.marking.making import lay_out

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot confine")
PRYING = """
import gc, sys
def bot(view, rng):
    gc.collect()
    frame, found = sys._getframe(), gc.get_objects()
    while frame:
        found += frame.f_locals.values()
        frame = frame.f_back
    assert not [x for x in found if type(x).__name__ in ("State", "Terms", "Deferred", "Hashed")]
    assert not [x for x in found if type(x) is type(view) and x.seat != view.seat]
    return 1
"""


def held(tmp_path, files, game=GAME, bots=("always-2",), settings=None, **options):
    folder = lay_out(tmp_path / "bots", {name: text.encode() for name, text in files.items()})
    settings = {"rounds": 2} if settings is None else settings
    return run(game, [], bots, 2, 0, settings, folder=folder, **options)


def test_a_careless_bot_touches_nothing_but_its_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("A_PASSWORD", "secret")
    (tmp_path / "six.txt").write_text("untouched")
    careless = """
import os
assert "A_PASSWORD" not in os.environ and sorted(os.listdir()) == ["careless.py"]
open("six.txt", "w").write("6")
os.mkdir("away")
os.chdir("away")
def bot(view): return 1
"""
    assert held(tmp_path, {"careless.py": careless}).problems == []
    assert (tmp_path / "six.txt").read_text() == "untouched"


def test_a_bot_has_its_own_files_and_helpers_and_nobody_elses(tmp_path):
    files = {
        "ann.py": "import _tools\ndef bot(view): return _tools.one + int(open('ann.csv').read())",
        "ann.csv": "2",
        "_tools.py": "from _deeper import one",
        "_deeper.py": "one = 1",
        "bob.py": "import ann\nbot = ann.bot",
        "cy.py": f"def bot(view): return int(open({str(tmp_path / 'bots' / 'ann.csv')!r}).read())",
    }
    result = held(tmp_path, files)
    assert [entry.move for entry in result.record("ann", "always-2").moves][::2] == [3, 3]
    refusal, forfeit, denial = result.problems
    assert "bob was not entered" in refusal and "No module named 'ann'" in refusal
    assert forfeit.startswith("cy forfeited") and "PermissionError" in forfeit
    assert denial.startswith("cy was denied access: reading") and "ann.csv" in denial


def test_a_bots_process_holds_no_state_and_no_other_seats_view(tmp_path):
    result = held(tmp_path, {"pry.py": PRYING}, bots=["random"])
    assert result.problems == [] and len(result.standings) == 2


def test_a_bot_cannot_have_code_run_by_what_it_sends(tmp_path):
    marker = tmp_path / "ran"
    forger = f"""
import gc, pickle
class Trap:
    def __reduce__(self): return open, ({str(marker)!r}, "w")
def bot(view):
    (channel,) = [x for x in gc.get_objects() if type(x).__name__ == "Channel"]
    channel._replies.write(pickle.dumps(Trap()))
    return 1
"""
    (problem,) = held(tmp_path, {"forger.py": forger}).problems
    assert "forfeited all its games" in problem and not marker.exists()


def test_a_handed_in_bot_cannot_work_out_the_seed(tmp_path, capsys):
    """With the usual seed it could, and would then know what `random` is about to show."""
    seer = """
from hrcourse.games.humble.definition import GAME
from hrcourse.play.tournament.schedule import seed_of
def bot(view):
    seed = seed_of(0, ("seer", "random") if view.seat == 0 else ("random", "seer"), 0)
    def foreseen(turn):
        other = GAME.bots.find("random")
        return other.choose(view, other.generator(f"{seed}/{1 - view.seat}/{turn}"))
    assert view.round < 9 or list(view.theirs) != [foreseen(turn) for turn in range(8)], "foreseen"
    return 0
"""
    folder = lay_out(tmp_path / "bots", {"seer.py": seer.encode()})
    command = [
        "tournament",
        "humble",
        "--games",
        "1",
        "--set",
        "rounds=9",
        "--json",
        "--bots",
        str(folder),
    ]
    runs = []
    for more in [], [], ["--seed", "0"]:
        assert cli.main([*command, *more]) == 0
        runs.append(capsys.readouterr())
    assert json.loads(runs[0].out) == json.loads(runs[1].out) and runs[0].err == ""
    assert "foreseen" in runs[2].err


def test_a_long_game_is_seen_as_it_would_be_in_one_process():
    def weary(view):
        return view.moves[(sum(map(view.moves.index, view.theirs)) + len(view.mine) // 7) % 2]

    settings = {"game": "prisoners-dilemma", "rounds": view_stream.VIEWS_IN_RUN + 5}
    record = matrix.tournament(weary, bots=["random"], games=1, **settings).record(weary, "random")
    assert record.moves == simulated(MATRIX, [weary, "random"], settings, record.seed).moves


def test_more_bots_than_processes_all_play(tmp_path, monkeypatch):
    files = {f"shows{n}.py": f"def bot(view): return {n}" for n in range(3)}
    expected = humble.tournament(bots=[f"always-{n}" for n in range(3)], games=2, rounds=2)
    monkeypatch.setattr(worker, "MAX_PROCESSES", 0)
    monkeypatch.setattr(worker, "BOTS_IN_BLOCK", 0)
    result = held(tmp_path, files, bots=[], jobs=1)
    assert [s.scores for s in result.standings] == [s.scores for s in expected.standings]


@pytest.mark.parametrize(
    ("game", "settings"),
    [(DILEMMA, {}), (CHESS, {"quiet": 4}), (BARGAINING, {})],
    ids=["dilemma", "chess", "bargaining"],
)
def test_every_games_views_and_moves_make_the_journey(tmp_path, game, settings):
    module = f"hrcourse.games.{game.name.replace('-', '_')}.definition"
    source = f"from {module} import GAME\nbot = GAME.bots.find('random')"
    result = held(tmp_path, {"ann.py": source}, game, ["random"], settings)
    assert result.problems == [] and result.record("ann", "random").moves
