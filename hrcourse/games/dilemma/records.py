"""How the Dilemma's records are scored and sampled, and the weights that they reveal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from os import PathLike
from typing import Any

from hrcourse.common import markup
from hrcourse.common.errors import InputError, quoted
from hrcourse.games.dilemma import rationality
from hrcourse.games.dilemma.definition import GAME
from hrcourse.games.dilemma.rules.board import Turn, View
from hrcourse.games.dilemma.rules.cards import TRACKS, Tracks
from hrcourse.games.dilemma.ui import text
from hrcourse.play.interface import Interface
from hrcourse.play.match import Match, RecordOrPath
from hrcourse.play.record import PERSON, Record


@dataclass(frozen=True, repr=False)
class Score:
    """The positions, the grade, and all that each turn revealed. `failing` lists failed tracks."""

    positions: tuple[Tracks, ...]
    allocations: tuple[Tracks, ...]
    mean_project: Fraction
    grade: str
    failing: tuple[list[str], ...]
    turns: tuple[Turn, ...]
    _shown: markup.Display

    def __repr__(self) -> str:
        return self._shown.plain

    def _repr_html_(self) -> str:
        return self._shown.html


class Calls(Interface[Score]):
    note = "Two to six may play. `bot` makes a bot of your own from a few habits."
    sample_bots, sample_seed = ("punisher", "reciprocator", "slacker", "maximiser"), 3

    def score_of(self, match: Match) -> Score:
        return _score(match)

    def may_be_latest(self, match: Match, settings: Mapping[str, Any]) -> bool:
        return match.view(None).turn > 1 or bool(match.outcome)


def _score(match: Match) -> Score:
    view: View = match.view(None)
    head = ["Player", *map(str.title, TRACKS), "Total", ""]
    rows = [
        [f"{colour} {p.name}".strip(), *map(str, [*at, sum(at)]), text.standing(view, seat)]
        for seat, (colour, p, at) in enumerate(
            zip(match.seats, match.players, view.positions, strict=True)
        )
    ]
    words = f"{_label([match])}Grade {view.grade}, at {text.progress(view).partition(',')[0]}."
    shown = markup.Display(
        f"{markup.columns([head, *rows])}\n{words}",
        f"{markup.text_table(head, rows)}<p>{markup.text(words)}</p>",
    )
    failing = tuple(map(view.failing, range(len(rows))))
    turns = view.turns[: view.turn]
    return Score(
        view.positions, view.allocations, view.mean_project, view.grade, failing, turns, shown
    )


def _label(matches: Sequence[Match]) -> str:
    return "Simulated. " * any(match.record.simulated for match in matches)


def estimate(
    records: RecordOrPath | Sequence[RecordOrPath], seat: int | str = 0
) -> rationality.Fit:
    """The weights on the tracks that best explain one seat's choices, in one game or several."""
    several = [records] if isinstance(records, Record | str | PathLike) else records
    if not isinstance(several, list | tuple) or not several:
        raise InputError(f"expected a record or a list of them, not {quoted(records)}")
    matches = [Match.open(GAME, record) for record in several]
    colours = [colour.lower() for colour in min((m.seats for m in matches), key=len)]
    if isinstance(seat, str) and seat.lower() in colours:
        seat = colours.index(seat.lower())
    if type(seat) is not int or not 0 <= seat < len(colours):
        raise InputError(f"the seat is a number from 0, or one of {', '.join(colours)}")
    views: list[View] = [match.view(seat) for match in matches]
    seen = rationality.evidence((view.turns, seat) for view in views)
    if not seen.choices:
        raise InputError("no choices have been made yet")
    points = [view.allocations[seat] for view in views if view.allocations]
    stood_in = sum(
        entry.seat == seat and entry.by != PERSON
        for match in matches
        if seat in match.people
        for entry in match.moves
    )
    label = _label(matches) + f"A bot made {stood_in} of this player's moves. " * bool(stood_in)
    return rationality.fit(seen, Tracks(*map(sum, zip(*points, strict=True))), label)
