import json
import subprocess
import sys

import pytest

from hrcourse import InputError, games
from hrcourse.games import humble


def show(table, *moves):
    screen = table._host.handle({"type": "hello"})
    for move in moves:
        message = {"type": "move", "move": move, **{k: screen[k] for k in ("key", "seat", "turn")}}
        screen = table._host.handle(message)
    return screen


def test_a_game_is_saved_to_a_file_and_resumed(tmp_path):
    table = humble.play("random", name="Ann", rounds=5)
    before = show(table, 1, 2)
    table.save(tmp_path / "game.json")
    resumed = humble.play(resume=tmp_path / "game.json")
    assert show(resumed)["scene"] == before["scene"] and resumed.record == table.record


def test_a_game_against_a_function_resumes_with_that_function():
    def mine(view):
        return 4

    record = humble.play(mine).record
    with pytest.raises(InputError, match="pass it to play"):
        humble.play(resume=record)
    assert show(humble.play(mine, resume=record), 5, 5)["scene"]["last"]["shown"] == (5, 4)


def test_what_a_browser_can_read_of_a_widget_holds_no_secret():
    states = [humble.play("mystery", seed=seed).get_state() for seed in range(6)]
    assert len({json.dumps(state | {"layout": None}) for state in states}) == 1


def test_latest_prefers_a_finished_game_of_one_s_own():
    assert humble.latest().simulated and "Simulated" in repr(humble.latest("always-1", rounds=2))
    finished, begun = humble.play("always-1", rounds=2), humble.play("random")
    show(begun, 3)
    assert humble.latest() == begun.record
    show(finished, 3, 3)
    show(begun, 3)
    assert humble.latest() == humble.latest("always-1", rounds=2) == finished.record
    assert humble.latest("always-1", rounds=3).simulated


def test_a_repeated_message_acts_once_and_gets_the_same_answer():
    table, sent = humble.play("always-1"), []
    table.send = sent.append
    screen = show(table)
    move = {"type": "move", "move": 2, **{k: screen[k] for k in ("key", "seat", "turn")}}
    for view, message in [("a", move), ("b", {"type": "hello"}), ("a", move)]:
        table._receive(table, {"from": view, "number": 1, "message": message}, [])
    assert sent[2] == sent[0] and "notice" not in sent[0]["answer"] and sent[1]["to"] == "b"


def test_playing_loads_no_heavy_library():
    script = (
        "import sys; import hrcourse.launch.apps;"
        "from hrcourse.games import humble; humble.play('random');"
        "print(*{'sympy', 'matplotlib', 'nashpy', 'numpy'} & set(sys.modules), end='')"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == ""


def test_each_game_keeps_its_own_stylesheet_on_a_shared_page():
    tables = [games.package(game.name).play() for game in games.definitions()]
    assert len({table.get_state()["_anywidget_id"] for table in tables}) == len(tables)
