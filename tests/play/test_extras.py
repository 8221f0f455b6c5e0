"""What a game may ask of its host beyond moves: slow bots, advice, and a questionnaire."""

import json
from dataclasses import dataclass, replace

import pytest

from hrcourse import InputError
from hrcourse.play import Record, settings, table
from hrcourse.play.bots import Bot
from hrcourse.play.match import Match
from tests.play.page import Page
from tests.play.toy import TOY

ODD = {"odd": True}
SLOW = replace(TOY, slow_bots=True)
ADVISED = replace(
    TOY,
    adviser=lambda view, bot, rng: {"card": view["card"], "move": bot and bot.choose(view, rng)},
    open_view=lambda state: {"cards": state[0], "guesses": state[1]},
)
ASKING = replace(
    TOY,
    questions=("Why?", "Again? | yes | no"),
    reflection=lambda view, said: {"text": said["Why?"]},
)


def test_slow_bots_move_one_at_a_time_to_the_same_end():
    slow, quick = Page(SLOW, seed=4), Page(TOY, seed=4)
    for page in (slow, quick):
        page.start("random", "random")
        page.move(ODD)
    assert slow.screen["scene"]["guesses"] == [True] and slow.screen["thinking"]
    assert len(slow.send("think")["scene"]["guesses"]) == 2
    assert slow.send("think")["scene"] == quick.screen["scene"] and not slow.screen["thinking"]
    assert Page(SLOW, key=slow.screen["key"]).screen["over"]


def test_a_slow_bot_that_fails_is_not_asked_for_ever():
    page = Page(SLOW, own_bots=[Bot("broken", "", lambda view, rng: 1 / 0)])
    page.start("broken", "random")
    page.move(ODD)
    screen = page.send("think")
    assert "ZeroDivisionError" in screen["notice"] and not screen["thinking"]
    assert screen["scene"]["guesses"] == [True]


def test_advice_tells_others_secrets_only_once_the_game_is_over():
    page = Page(ADVISED)
    page.start("random", "")
    cards = page.host.match.state[0]
    assert "notice" in page.send("advise")  # nobody has taken the screen
    page.send("take")
    assert page.send("advise")["advice"] == {"card": cards[0], "move": None}
    page.move(ODD)
    assert not page.send("replay", step=1)["advisable"]
    assert "finished game" in page.send("advise")["notice"]
    assert str(cards[1]) not in json.dumps(page.heard)
    page.send("back")
    page.send("take")
    page.move(ODD)
    assert page.send("replay", step=1)["scene"]["cards"] == list(cards)
    made = page.host.match.moves[1].move
    assert page.send("advise")["advice"] == {"card": cards[1], "move": made}


def test_each_person_answers_once_and_the_record_keeps_it():
    page = Page(ASKING)
    page.start("random", "")
    assert "not yet due" in page.send("answers", seat=0, answers=["a", "b"])["notice"]
    for _ in range(2):
        page.send("take")
        page.move(ODD)
    assert "whole" in page.send("answers", seat=0, answers=["a"])["notice"]
    screen = page.send("answers", seat=0, answers=[" <b>luck</b>\n", ""])
    assert screen["questionnaire"]["seat"] == 2 and screen["reflections"] == []
    assert "notice" in page.send("answers", seat=0, answers=["again", ""])
    page.send("answers", seat=2, answers=["skill", "no"])
    again = Page(ASKING, key=screen["key"])
    assert [r["text"] for r in again.screen["reflections"]] == ["<b>luck</b>", "skill"]
    record = Record.from_json(again.send("download")["download"]["content"])
    assert record.said(2) == {"Why?": "skill", "Again? | yes | no": "no"}
    assert Match(ASKING, record).unasked == []


@dataclass(frozen=True)
class Varied:
    seats: int = settings.choice(2, "Players", {2: "Two", 3: "Three"})
    talk: str = settings.setting("none", "Talk", options={"none": "None", "free": "Free"})
    story: str = settings.setting("", "Story", high=10)

    def __post_init__(self):
        settings.validate(self)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"seats": 4}, "one of 2, 3"),
        ({"seats": 2.0}, "one of 2, 3"),
        ({"talk": ["free"]}, "one of 'none', 'free'"),
        ({"story": 7}, "must be text"),
        ({"story": "x" * 11}, "10 characters"),
    ],
)
def test_options_and_text_are_checked(given, words):
    with pytest.raises(InputError, match=words):
        Varied(**given)
    assert Varied(3, "free", " a\tb ").story == "a b"


def test_one_opponent_fills_every_seat_and_a_list_must_fit():
    assert table.against("random", "Ann", 3)[1:] == ["random", "random"]
    assert table.against(["person", "random"], "", 3)[1].kind == "person"
    with pytest.raises(InputError, match="name 3 opponents"):
        table.against(["random"], "", 4)
