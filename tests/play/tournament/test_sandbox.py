"""The sandbox, message by message."""

import pytest

from hrcourse import games
from hrcourse.games import matrix
from hrcourse.play.tournament.sandbox import controller

RUN = {"type": "run", "game": 0, "bots": ["random", "escalator"], "games": 2, "seed": 0}


@pytest.fixture
def handle():
    return controller.Controller([games.definition("humble"), games.definition("matrix")]).handle


def finished(handle):
    while "working" in (answer := handle({"type": "ask"})):
        pass
    return answer


def test_it_shows_the_tournament_that_a_notebook_would(handle):
    chosen = {"game": 1, "choices": {"game": 3}}
    made = handle({"type": "make", **chosen, "recipe": "cycle: defect cooperate"})["made"]
    bots = ["grim", "random", made["name"]]
    handle(RUN | chosen | {"bots": bots})
    shown = finished(handle)["result"]
    result = matrix.tournament(bots=bots, games=2, game="prisoners-dilemma")
    assert shown["names"] == [standing.bot for standing in result.standings]
    assert all(row[2] in repr(result) for row in shown["rows"])
    handle({"type": "watch", "a": "grim", "b": made["name"], "number": 1})
    for message in {"type": "hello"}, {"type": "lobby"}, {"type": "start", "players": [{}, {}]}:
        assert handle({"type": "table", "message": message})["table"]["mode"] == "replay"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"bots": ["random"]}, "from 2 to 12"),
        ({"bots": ["random"] * 13}, "from 2 to 12"),
        ({"bots": ["random", "lambda view: 1"]}, "no bot called"),
        ({"bots": ["random", "mixture: 1 print(2)"]}, "print(2)"),
        ({"bots": ["random", "mixture: " + "1 " * 100]}, "180 characters"),
        ({"games": 51}, "from 1 to 50"),
        ({"seed": None}, "the seed must be"),
        ({"game": 1, "choices": {"game": {"A": [[1]]}}}, "game must be"),
        ({"type": "watch"}, "no tournament"),
    ],
)
def test_its_work_is_bounded(handle, change, cause):
    assert cause in handle(RUN | change)["notice"]


def test_it_stops_at_its_deadline(handle, monkeypatch):
    monkeypatch.setattr(controller, "MAX_SECONDS", -1)
    handle(RUN)
    assert "try fewer bots" in finished(handle)["notice"]
