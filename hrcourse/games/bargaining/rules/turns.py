"""How a turn is written, and reading it.

"KS3 CO" places three chips on Kansas and one on Colorado, and "KS3!" also challenges there. The
words lift, challenge, withdraw, cut and strike apply to the states that follow them, up to the
next comma: "KS3!, lift NV2, strike NC". A turn may also be "pass", "offer" or "accept".

A move is such a text, or {"play": text} with any of "say", "text", "meant" and "read".
"""

import re
from collections import Counter
from typing import NamedTuple

from hrcourse.common.errors import InputError, quoted
from hrcourse.common.words import line
from hrcourse.games.bargaining.rules.board import Board, Region
from hrcourse.play.protocol import Move

MOVE, PASS, OFFER, ACCEPT = "move", "pass", "offer", "accept"
COUNTED, UNCOUNTED = ("place", "lift", "strike"), ("challenge", "withdraw", "cut")
WORD = re.compile(r"([a-z]{1,2})([1-9][0-9]{0,2})?(!?)")
MAX_TURN, MAX_NOTE = 800, 200
PARTS = ("play", "say", "text", "meant", "read")
PROPOSALS = {
    "want": "I want {}.",
    "yours": "You may have {}.",
    "fight": "I will fight for {}.",
    "leave": "Leave {}, or I strike your home.",
}
Counts = tuple[tuple[int, int], ...]  # pairs (state, number)


class Turn(NamedTuple):
    """All that the other players get to see of a move."""

    kind: str
    place: Counts = ()
    lift: Counts = ()
    strike: Counts = ()
    challenge: Region = 0
    withdraw: Region = 0
    cut: Region = 0
    say: tuple[str, int] | None = None
    text: str = ""


class Note(NamedTuple):
    """What a player meant by a move, and what they read in the one before it."""

    meant: str = ""
    read: str = ""


def touched(counts: Counts) -> Region:
    return sum(1 << state for state, _ in counts)


def total(counts: Counts) -> int:
    return sum(number for _, number in counts)


def read(move: Move, board: Board) -> tuple[Turn, Note]:
    parts = move if isinstance(move, dict) else {"play": move}
    if not isinstance(parts.get("play"), str):
        raise InputError(f'{quoted(move)} is not a move; write one as "KS3 CO" or "pass"')
    if unknown := [part for part in parts if part not in PARTS]:
        raise InputError(f"a move has no part {quoted(unknown[0])}; it has {', '.join(PARTS)}")
    text, meant, seen = (
        _remark(parts.get(part, ""), what)
        for part, what in [("text", "a message"), ("meant", "a note"), ("read", "a note")]
    )
    say = _proposal(parts["say"], board) if "say" in parts else None
    return _turn(parts["play"], board)._replace(say=say, text=text), Note(meant, seen)


def _remark(text: object, what: str) -> str:
    if text == "":
        return ""
    if isinstance(text, str) and len(text) > MAX_NOTE:
        raise InputError(f"{what} may have at most {MAX_NOTE} characters")
    return line(text, what, MAX_NOTE)


def _proposal(say: object, board: Board) -> tuple[str, int]:
    if not isinstance(say, list | tuple) or len(say) != 2 or say[0] not in list(PROPOSALS):
        raise InputError(f"a proposal is one of {', '.join(PROPOSALS)}, and then a state")
    return say[0], board.number(say[1])


def _turn(text: str, board: Board) -> Turn:
    if len(text) > MAX_TURN:
        raise InputError(f"a turn may have at most {MAX_TURN} characters")
    if (whole := text.strip().lower()) in (PASS, OFFER, ACCEPT):
        return Turn(whole)
    steps: dict[str, Counter[int]] = {verb: Counter() for verb in COUNTED + UNCOUNTED}
    for clause in whole.split(","):
        verb = "place"
        for word in clause.split():
            if word in steps:
                verb = word
                continue
            found = WORD.fullmatch(word)
            if not found or (found[2] and verb in UNCOUNTED) or (found[3] and verb != "place"):
                raise InputError(
                    f'cannot read {quoted(word)}; a turn is like "KS3! CO, lift NV2", '
                    "or else only pass, offer or accept"
                )
            state = board.number(found[1].upper())
            steps[verb][state] += int(found[2] or 1)
            if found[3]:
                steps["challenge"][state] += 1
    if not any(steps.values()):
        raise InputError('that turn names no state; to do nothing, play "pass"')
    place, lift, strike = (tuple(steps[verb].items()) for verb in COUNTED)
    challenge, withdraw, cut = (sum(1 << state for state in steps[verb]) for verb in UNCOUNTED)
    return Turn(MOVE, place, lift, strike, challenge, withdraw, cut)


def written(turn: Turn, board: Board) -> str:
    clauses = {
        verb: [f"{board.codes[state]}{n if n > 1 else ''}" for state, n in getattr(turn, verb)]
        for verb in COUNTED
    } | {verb: board.listed(getattr(turn, verb)) for verb in UNCOUNTED}
    text = ", ".join(" ".join([verb, *words]) for verb, words in clauses.items() if words)
    return text.removeprefix("place ") or (PASS if turn.kind == MOVE else turn.kind)
