"""The rules of Military Chess (junqi), as the referee applies them.

A move is "R11-B13", "resign", "offer draw", "accept draw" or "decline draw". Before those, each
seat sends {"setup": [rank, ...]}, or "ready" to keep the set-up that it was dealt.
"""

from random import Random

from hrcourse.common.errors import quoted
from hrcourse.games.military_chess.rules import movement, setups
from hrcourse.games.military_chess.rules import state as words
from hrcourse.games.military_chess.rules.board import CAMP, HEADQUARTERS, SEATS, board
from hrcourse.games.military_chess.rules.pieces import (
    FLAG,
    LOSES,
    MARSHAL,
    MINE,
    NAMES,
    WINS,
    fight,
)
from hrcourse.games.military_chess.rules.state import Event, Public, Settings, State, View
from hrcourse.play.protocol import IllegalMove, Json, Outcome


def seats(settings: Settings) -> tuple[str, ...]:
    return SEATS[: board(settings.board).plan.seats]


def start(settings: Settings, seed: int) -> State:
    on = board(settings.board)
    at = tuple(n if any(n in home for home in on.homes) else None for n in range(len(on.names)))
    dealt = (setups.sensible(on, Random(f"{seed}/deal/{seat}")) for seat in range(on.plan.seats))
    tag = Random(f"{seed}/tag/{on.name}").randbytes(4).hex()
    return State(Public(settings, words.SETTING_UP, frozenset(), at, tag=tag), tuple(dealt))


def to_act(state: State) -> list[int]:
    return state.public.awaited


def options(state: State, seat: int) -> Json:
    """A seat's moves, and apart from them the words with which it may end the game."""
    public = state.public
    has_turn = public.status == words.PLAYING and not public.asked and seat == public.turn
    said = [words.RESIGN] if public.offered else [words.OFFER, words.RESIGN]
    return {"moves": view(state, seat).moves, "words": said if has_turn else []}


def view(state: State, seat: int | None) -> View:
    army = () if seat is None else state.armies[seat]
    return View(seat, state.public, army, state.armies if state.public.over else ())


def open_view(state: State) -> View:
    return View(None, state.public, (), state.armies)


def outcome(state: State) -> Outcome | None:
    public = state.public
    if not public.over:
        return None
    winners = public.winners
    scores = (float(seat in winners) if winners else 0.5 for seat in range(len(state.armies)))
    return Outcome(public.status, tuple((s, public.left(k)) for k, s in enumerate(scores)))


def apply(state: State, seat: int, move: object) -> State:
    public = state.public
    if seat not in public.awaited:
        raise IllegalMove("the game is over" if public.over else "it is not that seat's turn")
    if public.status == words.SETTING_UP:
        return _set_up(state, seat, move)
    if public.asked:
        return State(_answer(public, seat, move), state.armies)
    if move == words.OFFER:
        return State(_offer(public, seat), state.armies)
    ranks = state.ranks
    if move == words.RESIGN:
        public = _put_out(public, Event(words.RESIGNED, seat, unblocked=public.unblocked(seat)))
    else:
        public = _advance(public, ranks, _route(public, ranks, move))
    return State(_next_turn(public, ranks), state.armies)


def _set_up(state: State, seat: int, move: object) -> State:
    public, armies = state.public, list(state.armies)
    if isinstance(move, dict) and list(move) == ["setup"]:
        armies[seat] = setups.checked(public.board, seat, move["setup"])
    elif move != words.READY:
        raise IllegalMove(
            f'first set up, with "ready" or {{"setup": [rank, ...]}}, not with {quoted(move)}'
        )
    ready = public.ready | {seat}
    status = words.PLAYING if len(ready) == len(armies) else words.SETTING_UP
    return State(public._replace(ready=ready, status=status), tuple(armies))


def _offer(public: Public, seat: int) -> Public:
    if public.offered:
        raise IllegalMove("a draw may be offered only once in a turn")
    event = Event(words.OFFER, seat, unblocked=public.unblocked(seat))
    others = frozenset(range(public.board.plan.seats)) - public.out - {seat}
    return public._replace(history=(*public.history, event), asked=others, offered=True)


def _answer(public: Public, seat: int, move: object) -> Public:
    if move not in (words.ACCEPT, words.DECLINE):
        raise IllegalMove(f'answer "{words.ACCEPT}" or "{words.DECLINE}", not {quoted(move)}')
    asked = public.asked - {seat} if move == words.ACCEPT else frozenset()
    status = words.AGREED if move == words.ACCEPT and not asked else words.PLAYING
    history = (*public.history, Event(str(move), seat))
    return public._replace(history=history, asked=asked, status=status)


def _route(public: Public, ranks: dict[int, int], move: object) -> tuple[int, ...]:
    """The way that a move takes. A refusal tells the mover nothing that they could not see."""
    on = public.board
    ends = move.split("-", 2) if isinstance(move, str) else []
    if len(ends) != 2 or not all(end in on.numbers for end in ends):
        raise IllegalMove(f'a move names two nodes, as in "R11-R21", and {quoted(move)} does not')
    origin, stop = on.numbers[ends[0]], on.numbers[ends[1]]
    piece, target, cells = public.at[origin], public.at[stop], public.cells(ranks)
    if piece is None or on.owners[piece] != public.turn:
        raise IllegalMove(f"you have no piece on {ends[0]}")
    if stop in movement.destinations(on, cells, origin):
        return movement.route(on, cells, origin, stop)
    if ranks[piece] in (FLAG, MINE):
        raise IllegalMove(f"a {NAMES[ranks[piece]]} never moves")
    if on.kinds[origin] == HEADQUARTERS:
        raise IllegalMove("a piece in a headquarters never moves")
    if target is not None and on.owners[target] % 2 == public.turn % 2:
        raise IllegalMove(f"your own side holds {ends[1]}")
    if target is not None and on.kinds[stop] == CAMP:
        raise IllegalMove("a piece in a camp cannot be attacked")
    raise IllegalMove(f"the {NAMES[ranks[piece]]} on {ends[0]} has no clear way to {ends[1]}")


def _advance(public: Public, ranks: dict[int, int], route: tuple[int, ...]) -> Public:
    owners, at = public.board.owners, list(public.at)
    piece, target = at[route[0]], at[route[-1]]
    assert piece is not None
    at[route[0]], at[route[-1]] = None, piece
    event, quiet = Event(words.MOVE, public.turn, piece, route), public.quiet + 1
    if target is not None:
        result = fight(ranks[piece], ranks[target])
        survivor = {WINS: piece, LOSES: target}.get(result)
        bereft = {owners[p] for p in (piece, target) if p != survivor and ranks[p] == MARSHAL}
        flags = tuple(p for p, rank in ranks.items() if rank == FLAG and owners[p] in bereft)
        at[route[-1]] = survivor
        event, quiet = event._replace(target=target, result=result, flags=flags), 0
    public = public._replace(
        at=tuple(at),
        history=(*public.history, event),
        made=public.made + 1,
        quiet=quiet,
        flags=public.flags.union(event.flags),
    )
    if target is not None and ranks[target] == FLAG:
        return _put_out(public, Event(words.CAPTURED, owners[target], target))
    return public


def _put_out(public: Public, event: Event) -> Public:
    """A seat's pieces leave the board, unless that ends the game: then they stay to be seen."""
    on, out = public.board, public.out | {event.seat}
    public = public._replace(history=(*public.history, event), out=out)
    if out.issuperset(range(event.seat % 2, on.plan.seats, 2)):
        return public._replace(status=event.kind)
    at = (None if p is None or on.owners[p] == event.seat else p for p in public.at)
    return public._replace(at=tuple(at))


def _next_turn(public: Public, ranks: dict[int, int]) -> Public:
    """Pass the turn on. Whoever gets it and cannot move is out, even at a limit that draws."""
    on, seat = public.board, public.turn
    while not public.over:
        seat = (seat + 1) % on.plan.seats
        if seat in public.out:
            continue
        cells = public.cells(ranks)
        own = (node for node, cell in enumerate(cells) if cell and cell >> 4 == seat)
        if any(movement.destinations(on, cells, node) for node in own):
            return public._replace(turn=seat, offered=False, status=_status(public))
        public = _put_out(public, Event(words.STUCK, seat, unblocked=public.unblocked(seat)))
    return public


def _status(public: Public) -> str:
    if public.quiet >= public.settings.quiet_limit:
        return words.QUIET
    return words.TOO_LONG if public.made == public.board.plan.move_limit else words.PLAYING
