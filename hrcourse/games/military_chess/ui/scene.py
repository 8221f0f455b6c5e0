"""Military Chess ready for view.js to draw. It is made from a View alone."""

from collections.abc import Iterator, Sequence
from functools import cache

from hrcourse.games.military_chess.rules import setups
from hrcourse.games.military_chess.rules import state as words
from hrcourse.games.military_chess.rules.board import SEATS, Board, Route
from hrcourse.games.military_chess.rules.pieces import BOMB, NAMES, SHORT_NAMES
from hrcourse.games.military_chess.rules.state import Event, Public, View
from hrcourse.games.military_chess.ui.text import Teller, strength
from hrcourse.play.protocol import Json


def scene(view: View, names: Sequence[str]) -> Json:
    public, teller = view.public, Teller(view, names)
    on, known, deeds = public.board, teller.known, teller.deeds()
    recent = _recent(public)
    fallen = sorted(rank for piece, rank in view.own.items() if piece not in public.at)
    return {
        "seat": view.seat,
        "tag": public.tag,
        "board": _drawing(on),
        "setup": _setup(view),
        "playing": public.status == words.PLAYING,
        "events": len(public.history),
        "players": [
            {
                "name": name,
                "colour": SEATS[seat],
                "left": public.left(seat),
                "out": seat in public.out,
                "awaited": seat in public.awaited,
            }
            for seat, name in enumerate(names)
        ],
        # A piece is the number of the node on which it began.
        "pieces": [
            [piece, node, NAMES.get(known.get(piece, 0)), deeds.get(piece, "")]
            for node, piece in enumerate(public.at)
            if piece is not None
        ],
        "fallen": [NAMES[rank] for rank in fallen] if len(fallen) < len(view.army) else [],
        "trails": [
            {"seat": e.seat, "piece": e.piece, "route": e.route, "fought": e.target is not None}
            for e in recent
            if e.kind == words.MOVE
        ],
        "news": [[event.seat, teller.event(event)] for event in recent],
        "log": list(_log(public, teller))[::-1],
        "offer": teller.event(Event(words.OFFER, public.turn)) if public.asked else None,
        "quiet": {"count": public.quiet, "limit": public.settings.quiet_limit},
        "made": {"count": public.made, "limit": on.plan.move_limit},
        "result": teller.result() if public.over else None,
    }


@cache
def _drawing(on: Board) -> Json:
    def links(near: Sequence[Route]) -> list[tuple[int, int]]:
        return [(a, b) for a, ends in enumerate(near) for b in ends if a < b]

    return {
        "name": on.name,
        "nodes": list(zip(on.names, on.points, on.kinds, on.owners, strict=True)),
        "roads": links(on.roads),
        "rails": links(on.rails),
        "ranks": {
            NAMES[rank]: {
                "short": SHORT_NAMES[rank],
                "strength": strength(rank) if rank > BOMB else None,
                "copies": copies,
            }
            for rank, copies in on.army.items()
        },
    }


def _setup(view: View) -> Json:
    """Where the ranks that cannot go everywhere may go, while this seat is arranging its army."""
    on = view.public.board
    if view.seat is None or view.seat in view.public.ready:
        return None
    home = on.homes[view.seat]
    return {
        "home": home,
        "cheap": [NAMES[rank] for rank in setups.CHEAP],
        "limits": {
            NAMES[rank]: {"nodes": [n for n in home if on.allowed[n] >> rank & 1], "why": why}
            for rank, why in setups.PLACEMENT.items()
        },
    }


def _recent(public: Public) -> Sequence[Event]:
    """The last move of each seat that is in play, and whatever has happened since the earliest."""
    moves = [k for k, event in enumerate(public.history) if event.kind == words.MOVE]
    playing = max(2, public.board.plan.seats - len(public.out))
    return public.history[moves[-playing:][0] if moves else 0 :]


def _log(public: Public, teller: Teller) -> Iterator[tuple[int, int, str]]:
    """Each combat and departure, with the number of its move and the seat that it began with."""
    made = 0
    for event in public.history:
        made += event.kind == words.MOVE
        if event.target is not None or event.kind in (words.CAPTURED, words.STUCK, words.RESIGNED):
            yield made, event.seat, teller.event(event)
