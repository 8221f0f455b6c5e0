"""The rules, board and cards, as one HTML page to print."""

import re
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from hrcourse.games.dilemma.definition import GAME, UI
from hrcourse.games.dilemma.rules import board, cards
from hrcourse.games.dilemma.rules.cards import ANSWERS, PAYS, TITLES, TRACKS
from hrcourse.games.dilemma.ui import text
from hrcourse.play import settings as settings_of

__all__ = ["forms"]

ON_A_PAGE = 25
SQUARES = range(-3, 72)


def forms(**settings: Any) -> str:
    s = settings_of.build(board.Settings, settings)
    # The page on the screen and the page on paper share their pictures.
    drawn = dict(re.findall(r'^  (\w+): "(M.*)",$', (UI / "pieces.js").read_text("utf-8"), re.M))
    pictures = {
        name: f'<svg viewBox="0 0 24 24"><path d="{d}"/></svg>' for name, d in drawn.items()
    }
    suits = {card: track for track, bought in cards.CARDS_OF.items() for card in bought}
    piles = [[_card(suits[c], TITLES[c], pictures[c], _pays(c))] * ON_A_PAGE for c in cards.CARDS]
    own = [_card(track, track.title(), pictures[track], "One step") for track in TRACKS]
    own += [_card("", text.VERBS[a].title(), f"<strong>{a}</strong>", "") for a in ANSWERS]
    events = [_card("", "Event", f"<strong>{_signed(e)}</strong>", text.EVENTS[e]) for e in s.deck]
    return Template(Path(__file__).with_name("forms.html").read_text("utf-8")).substitute(
        title=escape(GAME.title),
        players=s.players,
        rules="".join(f"<li>{escape(rule)}</li>" for rule in text.instructions(s)),
        tracks="".join(_track(track, pictures[track], s) for track in TRACKS),
        calendar="".join(f"<i>{turn}</i>" for turn in range(1, s.turns + s.longer + 1)),
        cards="".join(_pages(pile) for pile in [*piles, own * s.players + events]),
        log="".join(
            f"<tr><th>{n}</th>{'<td></td>' * 7}</tr>" for n in range(1, s.turns + s.longer + 1)
        ),
    )


def _signed(event: int) -> str:
    return f"{event:+}".replace("-", "−") if event else "·"


def _pays(card: str) -> str:
    if card not in PAYS:
        return "Cancels a challenge made to you."
    rows = (
        f"<tr><th>{mine}</th>"
        + "".join(f"<td>{text.amount(PAYS[card][mine + theirs])}</td>" for theirs in ANSWERS)
        + "</tr>"
        for mine in ANSWERS
    )
    return f"<table><tr><th>me</th><th>they C</th><th>they D</th></tr>{''.join(rows)}</table>"


def _card(suit: str, title: str, picture: str, words: str) -> str:
    return f'<div class="card {suit}"><b>{title}</b>{picture}<div>{words}</div></div>'


def _pages(pile: list[str]) -> str:
    starts = range(0, len(pile), ON_A_PAGE)
    return "".join(
        f'<section class="cards">{"".join(pile[k : k + ON_A_PAGE])}</section>' for k in starts
    )


def _track(track: str, picture: str, s: board.Settings) -> str:
    marks = {at: grade for grade, at in s.milestones.items() if track == "project"} | {0: "Start"}
    squares = (f"<i>{str(n).replace('-', '−')}<b>{marks.get(n, '')}</b></i>" for n in SQUARES)
    heading = f"<h2>{picture} {track.title()}</h2>"
    return f'<div class="{track}">{heading}<div class="squares">{"".join(squares)}</div></div>'
