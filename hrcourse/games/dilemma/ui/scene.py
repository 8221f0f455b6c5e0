"""What the page draws, from one seat's view."""

from collections.abc import Sequence

from hrcourse.games.dilemma.rules import board, cards, moves
from hrcourse.games.dilemma.rules.board import Turn, View
from hrcourse.games.dilemma.rules.cards import PAYS, TITLES, Challenge
from hrcourse.games.dilemma.ui import text
from hrcourse.play.protocol import Json

REMEMBERED = 4  # of another player's answers, beside their name
FACES = [
    {
        "name": card,
        "title": TITLES[card],
        "track": track,
        "pays": {cell: text.amount(pay) for cell, pay in PAYS.get(card, {}).items()},
    }
    for track, bought in cards.CARDS_OF.items()
    for card in bought
]


def scene(view: View, names: Sequence[str]) -> dict[str, Json]:
    s, seat = view.settings, view.seat
    if s.blind:
        names = ["You" if k == seat else board.COLOURS[k] for k in range(s.players)]
    has_begun, is_over = view.phase != board.HAND, view.phase == board.OVER
    return {
        "seat": seat,
        "phase": view.phase,
        "turn": view.turn,
        "length": view.length,
        "event": view.turns[-1].event if has_begun else 0,
        "news": text.EVENTS[view.turns[-1].event] if has_begun else "",
        "players": [_player(view, k, name) for k, name in enumerate(names)],
        "milestones": s.milestones,
        "mean": float(view.mean_project),
        "faces": FACES,
        "hand": view.hand and view.hand._asdict(),
        "deal": None if has_begun else {"points": cards.POINTS, "each": cards.CARDS_A_POINT},
        "challenges": [_challenge(view, c, names) for c in view.turns[-1].challenges]
        if has_begun
        else [],
        "free": view.free_steps if has_begun and seat is not None else 0,
        "setbacks": _last_setbacks(view, names),
        "asides": _asides(view.turns[-1], names) if has_begun and not is_over else [],
        "remarks": {} if s.blind else board.REMARKS,
        "punishment": s.punishment,
        "longestComment": moves.MAX_COMMENT,
        "log": _log(view, names),
        "result": {"grade": view.grade, "text": text.ending(view)} if is_over else None,
    }


def _player(view: View, seat: int, name: str) -> Json:
    is_other = view.seat not in (None, seat)
    met = view.met(seat)[-REMEMBERED:] if is_other else []
    return {
        "name": name,
        "position": view.positions[seat],
        "allocation": view.allocations[seat] if view.allocations else None,
        "cards": view.cards_left[seat] if view.cards_left else None,
        "failing": view.failing(seat),
        "standing": text.standing(view, seat) if view.phase == board.OVER else "",
        "record": [[c.card, c.seen_by(seat)[0]] for c in met],
    }


def _challenge(view: View, c: Challenge, names: Sequence[str]) -> Json:
    remarks = view.turns[-1].remarks
    return c._asdict() | {
        "mine": view.seat is not None and c.involves(view.seat),
        "declared": text.declared(c, names),
        "resolved": text.resolved(c, names),
        "remark": board.REMARKS.get(remarks[c.challenger], ""),
    }


def _asides(turn: Turn, names: Sequence[str]) -> list[str]:
    """The remarks of those who played no card, and so have no challenge to carry them."""
    challengers = [c.challenger for c in turn.challenges]
    return [
        text.said(remark, names[seat])
        for seat, remark in enumerate(turn.remarks)
        if remark and seat not in challengers
    ]


def _last_setbacks(view: View, names: Sequence[str]) -> list[str]:
    """Those just made. They are revealed as the next turn begins, or the game ends."""
    finished = [turn for turn in view.turns if turn.steps]
    is_news = finished and view.phase in (board.TRACK, board.OVER)
    return text.setbacks(finished[-1], names) if is_news else []


def _log(view: View, names: Sequence[str]) -> list[Json]:
    told = [[], *(list(text.told(turn, names)) for turn in view.turns)]
    entries = (
        {
            "title": f"Turn {number}" if number else "Choosing hands",
            "lines": lines,
            "comments": [f"{names[c.seat]}: {c.text}" for c in view.comments if c.turn == number],
        }
        for number, lines in enumerate(told)
    )
    return [entry for entry in entries if entry["lines"] or entry["comments"]][::-1]
