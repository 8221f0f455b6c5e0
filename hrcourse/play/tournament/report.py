"""Standings in words, as plain text and as HTML."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from hrcourse.common import markup
from hrcourse.common.words import counted
from hrcourse.play import settings as settings_of
from hrcourse.play.tournament.referee import Terms
from hrcourse.play.tournament.standings import Standing


def figure(value: float, decimals: int = 1) -> str:
    return f"{round(value, decimals) + 0.0:.{decimals}f}".replace("-", "−")


def decimals_for(values: Sequence[float]) -> int:
    return 1 if max(map(abs, values), default=0) >= 10 else 2


def played_at(terms: Terms) -> str:
    """The game's title, or that of what was chosen within it, with any changed settings."""
    choices = settings_of.choices(terms.settings)
    chosen = [c["options"][c["chosen"]]["title"] for c in choices]
    title = [] if any(c["name"] == "game" for c in choices) else [terms.game.title]
    form = settings_of.form(terms.settings)
    changed = [f"{f['name']}={f['value']}" for f in form if f["value"] != f["default"]]
    return ", ".join([*title, *chosen, *changed])


class Report(NamedTuple):
    title: str
    head: list[str]
    rows: list[list[str]]
    key: str
    problems: Sequence[str]

    def plain(self) -> str:
        width = max((len(row[1]) for row in [self.head, *self.rows]), default=0)
        rows = [[row[0], row[1].ljust(width), *row[2:]] for row in [self.head, *self.rows]]
        key = textwrap.fill(self.key, 80)
        return "\n\n".join([self.title, markup.columns(rows), key, *self.problems])

    def html(self) -> str:
        def cells(row: Sequence[str]) -> list[str]:
            place, name, *figures = map(markup.text, row)
            right = '<div style="text-align:right;white-space:nowrap">{}</div>'.format
            return [place, name, *map(right, figures)]

        style = f"border-left:4px solid {markup.VERMILION};padding-left:.6em"
        return (
            f"<p><b>{markup.text(self.title)}</b></p>"
            + markup.table(cells(self.head), map(cells, self.rows))
            + f"<p><small>{markup.text(self.key)}</small></p>"
            + "".join(f'<p style="{style}">{markup.text(p)}</p>' for p in self.problems)
        )


def report(terms: Terms, standings: Sequence[Standing], problems: Sequence[str]) -> Report:
    objectives = terms.game.objectives
    decimals = [decimals_for([s.scores[k] for s in standings]) for k in range(len(objectives))]
    counts = [name for name in ("void", "forfeits") if any(getattr(s, name) for s in standings)]
    rows: list[list[str]] = []
    for place, standing in enumerate(standings, 1):
        tied = place > 1 and standing.scores == standings[place - 2].scores
        scores = [
            figure(score, places) + ("" if margin is None else f" ± {figure(margin, places)}")
            for score, margin, places in zip(
                standing.scores, standing.margins, decimals, strict=True
            )
        ]
        tallies = [f"{getattr(standing, name)} of {standing.games}" for name in counts]
        rows.append([rows[-1][0] if tied else str(place), standing.bot, *scores, *tallies])
    title = (
        f"Simulated tournament: {played_at(terms)}. {counted(len(standings), 'bot')}, "
        f"{counted(terms.games, 'game')} for each pairing and seat, seed {terms.seed}."
    )
    key = [f"Mean scores for a game, ranked by {', then '.join(objectives).lower()}."]
    key.append(
        "± gives a 95% interval for the luck of the draw against these same opponents; "
        "other opponents could change the order."
        if terms.games > 1
        else "One game of each pairing is too few for an interval."
    )
    if "void" in counts:
        key.append("A void game counts for what the rules pay.")
    if "forfeits" in counts:
        key.append("A forfeit gets the worst score of any game, and is left out for the opponent.")
    head = ["", "Bot", *objectives, *map(str.capitalize, counts)]
    return Report(title, head, rows, " ".join(key), problems)
