"""The game in the appendix of Schelling (1961): whose turn it is, what each sees, how it ends."""

from dataclasses import dataclass, replace
from random import Random

from hrcourse.common.errors import InputError
from hrcourse.games.bargaining.rules import limits, prizes, turns, tutorial
from hrcourse.games.bargaining.rules.board import Region
from hrcourse.games.bargaining.rules.mediator import proposal
from hrcourse.games.bargaining.rules.moves import Event, carried_out
from hrcourse.games.bargaining.rules.position import Position, empty, surveyed
from hrcourse.games.bargaining.rules.preview import preview
from hrcourse.games.bargaining.rules.seat_view import AGREED, OUT_OF_TURNS, View
from hrcourse.games.bargaining.rules.settings import COLOURS, Settings
from hrcourse.games.bargaining.rules.turns import ACCEPT, OFFER, PASS, Note, Turn
from hrcourse.play.protocol import IllegalMove, Json, Move, Outcome

ANNOUNCED_AREAS = 2


@dataclass(frozen=True)
class State:
    """`willing` counts the players in a row who have offered to stop, or accepted."""

    settings: Settings
    prizes: tuple[Region, ...]
    position: Position
    mover: int
    history: tuple[Event, ...] = ()
    notes: tuple[Note, ...] = ()
    willing: int = 0
    ending: str | None = None


def seats(settings: Settings) -> tuple[str, ...]:
    return COLOURS[: 1 if settings.is_tutorial else settings.players]


def start(settings: Settings, seed: int) -> State:
    if settings.is_tutorial:
        deal = tuple(map(settings.board.region, tutorial.PRIZES))
        return State(settings, deal, empty(settings), mover=0)
    rng = Random(f"{seed}/deal")
    first = rng.randrange(settings.players)
    return State(settings, prizes.dealt(settings, rng), empty(settings), first)


def to_act(state: State) -> tuple[int, ...]:
    return () if state.ending else (state.mover,)


def options(state: State, seat: int) -> Json:
    return preview(view(state, seat))


def apply(state: State, seat: int, move: Move) -> State:
    if seat not in to_act(state):
        raise IllegalMove("the game is over" if state.ending else "it is not that seat's turn")
    settings = state.settings
    try:
        turn, note = turns.read(move, settings.board)
    except InputError as error:
        raise IllegalMove(str(error)) from None
    if turn.kind == ACCEPT and not state.willing:
        raise IllegalMove("nobody has just offered to stop, so there is nothing to accept")
    limits.check(settings, state.position, seat, turn)
    if settings.is_tutorial:
        return _guided(state, turn, note)
    state = _played(state, turn, note)
    if not state.ending and len(state.history) == settings.players * settings.last_turn:
        for _ in settings.sides:
            state = _played(state, Turn(PASS), Note(), forced=True)
        return _ended(state, OUT_OF_TURNS)
    return state


def _played(state: State, turn: Turn, note: Note, forced: bool = False) -> State:
    settings = state.settings
    event = carried_out(settings, state.position, state.mover, turn)
    event = event._replace(announced=_announced(state, event.after), forced=forced)
    state = State(
        settings,
        state.prizes,
        event.after,
        (state.mover + 1) % settings.players,
        (*state.history, event),
        (*state.notes, note),
        {OFFER: 1, ACCEPT: state.willing + 1}.get(turn.kind, 0),
    )
    return _ended(state, AGREED) if state.willing == settings.players else state


def _announced(state: State, after: Position) -> tuple[int, ...]:
    """Who has just formed one of their first two areas. What a break leaves is no new area."""
    formed = []
    for seat, area in enumerate(after.areas):
        if area & ~state.position.areas[seat]:
            earlier = [e.after.areas[seat] for e in state.history if seat in e.announced]
            formed += [seat] * (len(earlier) < ANNOUNCED_AREAS and area not in earlier)
    return tuple(formed)


def _ended(state: State, ending: str) -> State:
    """No dispute outlives the game."""
    last = state.position
    cells = [cell._replace(dispute=0) for cell in last.cells]
    position = surveyed(state.settings, cells, last.lost, last.struck, last.hit)
    return replace(state, position=position, ending=ending)


def _guided(state: State, turn: Turn, note: Note) -> State:
    step, board = tutorial.STEPS[len(state.history) // 2], state.settings.board
    asked, _ = turns.read(step.move, board)
    if turn._replace(place=tuple(sorted(turn.place))) != asked:
        raise IllegalMove(f'this step of the tutorial is "{step.move}"')
    state = _played(state, turn, note)
    return _played(state, *turns.read(step.reply, board)) if step.reply else state


def view(state: State, seat: int | None) -> View:
    return _seen(state, seat, is_open=bool(state.ending))


def open_view(state: State) -> View:
    return _seen(state, None, is_open=True)


def _seen(state: State, seat: int | None, is_open: bool) -> View:
    settings = state.settings
    sees_all = is_open or (seat is not None and settings.is_informed(seat))
    if not is_open and seat != 0 and (settings.orders, settings.knows) != ("none", "nobody"):
        knows = "nobody" if settings.knows == "red-secretly" else settings.knows
        settings = replace(settings, orders="none", knows=knows)
    if not is_open and not settings.disclosed:
        settings = replace(settings, correlation=0, disclosed=True)
    return View(
        settings,
        seat,
        state.position,
        state.history,
        tuple(mine if sees_all or side == seat else None for side, mine in enumerate(state.prizes)),
        tuple(
            note if is_open or event.seat == seat else Note()
            for event, note in zip(state.history, state.notes, strict=True)
        ),
        proposal(settings, state.prizes),
        state.mover,
        state.willing > 0 and not state.ending,
        state.ending,
    )


def outcome(state: State) -> Outcome | None:
    if not state.ending:
        return None
    settings = state.settings
    earned = (
        (state.position.earnings(settings, seat, state.prizes[seat]),)
        for seat in range(len(seats(settings)))
    )
    return Outcome(state.ending, tuple(earned))
