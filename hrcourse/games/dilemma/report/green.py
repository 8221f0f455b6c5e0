"""Green's log of Blind 1, the one sheet full enough to be played through the rules.

It gives only what touched Green. The others' remaining moves are filled with stand-ins that cannot
affect Green, so nothing but Green's own steps is checked, and the game is not offered as a record.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from hrcourse.games.dilemma import rationality, rules
from hrcourse.games.dilemma.report import files
from hrcourse.games.dilemma.rules import board
from hrcourse.games.dilemma.rules.cards import TRACKS, Challenge, Hand, Tracks
from hrcourse.play.protocol import Move

GAME = "Blind 1"
SETTINGS = board.Settings(players=3, blind=True)
GREEN = board.COLOURS.index("Green")
# Green's hand is logged. The others' fit their logged points, and the cards that Green saw.
HANDS = Hand(6, 6, 4, 4, 0), Hand(3, 3, 6, 8, 0), Hand(4, 10, 2, 2, 2)


def _challenges(row: dict[str, Any]) -> Iterator[Challenge]:
    for card, way, colour, given in re.findall(r"(\w+)([<>])(\w+):(\w\w)", row["challenges"]):
        other = board.COLOURS.index(colour)
        is_own = way == ">"
        yield (
            Challenge(card, GREEN, other, given)
            if is_own
            else Challenge(card, other, GREEN, given[::-1])
        )


def _move(row: dict[str, Any], view: board.View) -> Move:
    seat, logged = view.me, {c.challenger: c for c in _challenges(row)}
    blows = [each.split(":") for each in row["set_back"].split()]
    tracks = [track for colour, track in blows if colour == board.COLOURS[seat]]
    match view.phase:
        case board.TRACK:
            return {"track": row["track"]}
        case board.CARD:
            own = logged.get(seat)
            return {"card": own.card, "target": own.target} if own else {"card": None}
        case board.ANSWER:
            return {"answers": [logged[c.challenger].seen_by(seat)[0] for c in view.challenges]}
        case board.STEPS if seat == GREEN:
            return {"steps": dict(zip(TRACKS, map(int, row["free_steps"].split()), strict=True))}
        case board.STEPS:
            return {"steps": {"slack": view.free_steps}, "punish": bool(tracks)}
    return {"discard": [{"card": "chicken", "target": GREEN, "track": track} for track in tracks]}


@cache
def states() -> tuple[rules.State, ...]:
    """The state after each turn."""
    log = files.rows("green")
    state = rules.start(SETTINGS, 0)._replace(deck=tuple(row["event"] for row in log))
    for seat, hand in enumerate(HANDS):
        state = rules.apply(state, seat, {"hand": hand._asdict()})
    after = []
    for row in log:
        while state.awaited and len(state.turns) == row["turn"]:
            seat = state.awaited[0]
            state = rules.apply(state, seat, _move(row, rules.view(state, seat)))
        after.append(state)
    return tuple(after)


def printed() -> list[Tracks]:
    return [Tracks(*map(int, row["printed"].split())) for row in files.rows("green")]


def replayed() -> list[Tracks]:
    """Where our rules put Green after each turn of Blind 1."""
    return [state.positions[GREEN] for state in states()]


def estimate() -> rationality.Fit:
    """The weights that best explain Green's choices in Blind 1, beside Green's opening points."""
    last = states()[-1]
    return rationality.fit(rationality.evidence([(last.turns, GREEN)]), last.allocations[GREEN])


def answers() -> Iterator[dict[str, Any]]:
    for row in files.rows("green"):
        for c in _challenges(row):
            for seat, answer in zip((c.challenger, c.target), c.answers, strict=True):
                who = {"game": GAME, "turn": row["turn"], "player": board.COLOURS[seat]}
                yield who | {"card": c.card, "answer": answer}
