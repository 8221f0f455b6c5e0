"""The rules of the Student's Dilemma.

After the hands are chosen, a turn has an event and then five phases: tracks, cards, answers,
free steps and punishment. In each, the moves are held until all are in, and revealed together.
Only those who ask for it, as they place their steps, are waited for in the last.
"""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from hrcourse.games.dilemma.rules import board, moves
from hrcourse.games.dilemma.rules.board import Comment, Settings, Turn, View
from hrcourse.games.dilemma.rules.cards import SLEEP, TRACKS, Hand, Tracks, allocation_of
from hrcourse.play.protocol import IllegalMove, Json, Move, Outcome


class State(NamedTuple):
    settings: Settings
    deck: tuple[int, ...]
    length: int
    positions: tuple[Tracks, ...]
    awaited: tuple[int, ...]
    phase: str = board.HAND
    held: tuple[tuple[int, Any], ...] = ()
    allocations: tuple[Tracks, ...] = ()
    hands: tuple[Hand, ...] = ()
    turns: tuple[Turn, ...] = ()
    comments: tuple[Comment, ...] = ()


def seats(settings: Settings) -> Sequence[str]:
    return board.COLOURS[: settings.players]


def start(settings: Settings, seed: int) -> State:
    deck, n = settings.deck, settings.players
    Random(f"{seed}/events").shuffle(deck)
    return State(settings, tuple(deck), settings.turns, (Tracks(),) * n, tuple(range(n)))


def to_act(state: State) -> Sequence[int]:
    return state.awaited


def options(state: State, seat: int) -> Json:
    """The kind of move that is due. Its limits are all in the seat's view."""
    return {"phase": state.phase}


def view(state: State, seat: int | None) -> View:
    return View(
        state.settings,
        seat,
        state.phase,
        state.length,
        state.turns,
        state.allocations,
        state.positions,
        tuple(map(sum, state.hands)),
        state.hands[seat] if state.hands and seat is not None else None,
        tuple(comment for comment in state.comments if comment.seat == seat),
    )


def open_view(state: State) -> View:
    """An onlooker's view, with everybody's comments."""
    return view(state, None)._replace(comments=state.comments)


def outcome(state: State) -> Outcome | None:
    if state.phase != board.OVER:
        return None
    scores = tuple((sum(position), *position) for position in state.positions)
    return Outcome(f"grade {view(state, None).grade}", scores)


def apply(state: State, seat: int, move: Move) -> State:
    if seat not in state.awaited:
        raise IllegalMove("no move is due from that seat")
    meaning, comment = moves.read(view(state, seat), move)
    state = state._replace(
        held=(*state.held, (seat, meaning)),
        awaited=tuple(other for other in state.awaited if other != seat),
        comments=state.comments + (Comment(seat, len(state.turns), comment),) * bool(comment),
    )
    if state.awaited:
        return state
    return REVEAL[state.phase](state._replace(held=()), dict(sorted(state.held)))


def _ask(state: State, phase: str, asked: Iterable[int] | None = None) -> State:
    everybody = range(state.settings.players)
    return state._replace(phase=phase, awaited=tuple(everybody if asked is None else asked))


def _noted(state: State, **revealed: Any) -> State:
    return state._replace(turns=(*state.turns[:-1], state.turns[-1]._replace(**revealed)))


def _moved(state: State, steps: Iterable[tuple[int, str, int]]) -> State:
    positions = list(state.positions)
    for seat, track, count in steps:
        if count:
            positions[seat] = positions[seat].plus(track, count)
    return state._replace(positions=tuple(positions))


def _spent(state: State, used: Iterable[tuple[int, str]]) -> State:
    hands = list(state.hands)
    for seat, card in used:
        hands[seat] = hands[seat].without(card)
    return state._replace(hands=tuple(hands))


def _next_turn(state: State) -> State:
    played = len(state.turns)
    if played >= state.length:
        return _ask(state, board.OVER, [])
    event = state.deck[played] if played < len(state.deck) else 0
    state = state._replace(length=state.length + event, turns=(*state.turns, Turn(event)))
    return _ask(state, board.OVER, []) if played >= state.length else _ask(state, board.TRACK)


def _deal(state: State, chosen: Mapping[int, Hand]) -> State:
    hands = tuple(chosen.values())
    return _next_turn(state._replace(hands=hands, allocations=tuple(map(allocation_of, hands))))


def _advance(state: State, chosen: Mapping[int, str]) -> State:
    state = _moved(state, ((seat, track, 1) for seat, track in chosen.items()))
    return _ask(_noted(state, tracks=tuple(chosen.values())), board.CARD)


def _challenge(state: State, chosen: Mapping[int, moves.Declared]) -> State:
    challenges = tuple(each.challenge for each in chosen.values() if each.challenge)
    state = _spent(state, ((c.challenger, c.card) for c in challenges))
    state = _noted(state, challenges=challenges, remarks=tuple(d.remark for d in chosen.values()))
    involved = [seat for seat in chosen if any(c.involves(seat) for c in challenges)]
    return _ask(state, board.ANSWER, involved) if involved else _ask(state, board.STEPS)


def _resolve(state: State, chosen: Mapping[int, Mapping[int, str]]) -> State:
    done = []
    for c in state.turns[-1].challenges:
        first, second = chosen[c.challenger][c.challenger], chosen[c.target][c.challenger]
        done.append(
            c._replace(slept=True) if second == SLEEP else c._replace(answers=first + second)
        )
    state = _spent(state, ((c.target, SLEEP) for c in done if c.slept))
    paid = ((s, "project", c.pays(s).project) for c in done for s in (c.challenger, c.target))
    return _ask(_noted(_moved(state, paid), challenges=tuple(done)), board.STEPS)


def _place(state: State, chosen: Mapping[int, moves.Split]) -> State:
    steps = tuple(split.steps for split in chosen.values())
    placed = ((seat, t, getattr(steps[seat], t)) for seat in chosen for t in TRACKS)
    state = _noted(_moved(state, placed), steps=steps)
    punishers = [seat for seat, split in chosen.items() if split.will_punish]
    return _ask(state, board.PUNISH, punishers) if punishers else _next_turn(state)


def _punish(state: State, chosen: Mapping[int, moves.Discards]) -> State:
    setbacks = tuple(setback for discards in chosen.values() for setback in discards.setbacks)
    hands = tuple(chosen[s].left if s in chosen else hand for s, hand in enumerate(state.hands))
    state = _moved(state._replace(hands=hands), ((s.target, s.track, -1) for s in setbacks))
    return _next_turn(_noted(state, setbacks=setbacks))


REVEAL: Mapping[str, Any] = {
    board.HAND: _deal,
    board.TRACK: _advance,
    board.CARD: _challenge,
    board.ANSWER: _resolve,
    board.STEPS: _place,
    board.PUNISH: _punish,
}
