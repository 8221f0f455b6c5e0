"""A rule sheet and a record form, as one HTML page to print."""

from html import escape
from pathlib import Path
from string import Template
from typing import Any

from hrcourse.games.humble import rules
from hrcourse.games.humble.definition import GAME
from hrcourse.games.humble.ui.text import instructions
from hrcourse.play import settings as settings_of

ROUNDS_ON_A_PAGE = 50
HEAD = [
    "Round",
    "A",
    "B",
    "Lucky",
    *(f"{amount} {seat}" for amount in ("Points", "Capital", "Rewards") for seat in "AB"),
]
EXAMPLES = [(4, 1), (2, 2), (2, 3)]


def forms(**settings: Any) -> str:
    s = settings_of.build(rules.Settings, settings)
    firsts = range(1, s.rounds + 1, ROUNDS_ON_A_PAGE)
    return Template(Path(__file__).with_name("forms.html").read_text(encoding="utf-8")).substitute(
        title=GAME.title,
        tokens=s.tokens,
        capital=s.capital,
        rules="".join(f"<li>{escape(rule)}</li>" for rule in instructions(s)),
        example=_table(_example(s)),
        records="".join(_record(first, s) for first in firsts),
    )


def _example(s: rules.Settings) -> list[list[object]]:
    rows: list[list[object]] = []
    score = rules.start(s, seed=0).score
    for i, j in EXAMPLES:
        score = rules.after(score, min(i, s.tokens), min(j, s.tokens))
        last = score.history[-1]
        tick = "✓" * last.lucky
        rows.append([score.rounds, *last[:2], tick, *last.points, *score.capital, *last.rewards])
    return [
        *rows,
        ["Total", "", "", score.lucky, *score.points, *score.capital, *score.rewards],
        ["Payout", *[""] * 7, *score.payout],
    ]


def _record(first: int, s: rules.Settings) -> str:
    last = min(first + ROUNDS_ON_A_PAGE - 1, s.rounds)
    labels = [*range(first, last + 1), "Total", *["Payout"] * (last == s.rounds)]
    return (
        f"<section><h2>Record of a game</h2>"
        f'<p class="names"><span>A:</span><span>B:</span><span>Date:</span></p>'
        f"{_table([[label, *[''] * (len(HEAD) - 1)] for label in labels])}</section>"
    )


def _table(rows: list[list[object]]) -> str:
    head = "".join(f'<th scope="col">{name}</th>' for name in HEAD)
    body = "".join(
        f'<tr class="{label if isinstance(label, str) else ""}"><th scope="row">{label}</th>'
        f"{''.join(f'<td>{entry}</td>' for entry in entries)}</tr>"
        for label, *entries in rows
    )
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
