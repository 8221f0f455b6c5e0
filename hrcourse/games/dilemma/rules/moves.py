"""Reading a move against the view of the seat that makes it, so that no refusal tells a secret.

A move is a dict, whose key is the name of the phase. Any move may also have a "comment".
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from hrcourse.common.errors import InputError, quoted
from hrcourse.common.words import counted, line
from hrcourse.games.dilemma.rules import board, cards
from hrcourse.games.dilemma.rules.board import Setback, View
from hrcourse.games.dilemma.rules.cards import CARDS, SLEEP, TITLES, TRACKS, Challenge, Hand, Tracks
from hrcourse.play.protocol import IllegalMove, Move

MAX_COMMENT = 200
ALSO = {board.CARD: ("target", "say"), board.STEPS: ("punish",)}
EXAMPLES = {
    board.HAND: '{"hand": {"meeting": 4, "deadline": 6, "chicken": 4, "apathy": 6}}',
    board.TRACK: '{"track": "project"}',
    board.CARD: '{"card": "chicken", "target": 1}',
    board.ANSWER: '{"answers": ["C", "D"]}',
    board.STEPS: '{"steps": {"project": 2, "game": 1}}',
    board.PUNISH: '{"discard": [{"card": "sleep", "target": 1, "track": "game"}]}',
}


class Declared(NamedTuple):
    challenge: Challenge | None
    remark: str


class Split(NamedTuple):
    steps: Tracks
    will_punish: bool


class Discards(NamedTuple):
    left: Hand
    setbacks: tuple[Setback, ...]


def read(view: View, move: Move) -> tuple[Any, str]:
    """What the move means, and its comment."""
    phase = view.phase
    keys = {phase, "comment", *ALSO.get(phase, ())}
    if not isinstance(move, dict) or phase not in move or not keys.issuperset(move):
        raise IllegalMove(f"the move that is due is like {EXAMPLES[phase]}, not {quoted(move)}")
    try:
        comment = move.get("comment", "")
        comment = comment if comment == "" else line(comment, "a comment", MAX_COMMENT)
    except InputError as error:
        raise IllegalMove(str(error)) from None
    return READERS[phase](view, move), comment


def _one_of(names: Sequence[str], given: object, what: str) -> str:
    if not isinstance(given, str) or given not in names:
        raise IllegalMove(f"{what} is one of {', '.join(names)}, not {quoted(given)}")
    return given


def _counts(names: Sequence[str], given: object, what: str) -> dict[str, int]:
    if not isinstance(given, dict):
        raise IllegalMove(f"give a number for each {what}, not {quoted(given)}")
    for name, count in given.items():
        _one_of(names, name, f"a {what}")
        if type(count) is not int or count < 0:
            raise IllegalMove(f"{name} needs a whole number from 0 up, not {quoted(count)}")
    return given


def _other(view: View, given: object) -> int:
    if type(given) is not int or given not in view.others:
        raise IllegalMove(f"the target is another seat, one of {view.others}, not {quoted(given)}")
    return given


def _spent(hand: Hand | None, card: str) -> Hand:
    if not hand or not getattr(hand, card):
        raise IllegalMove(f"you have no {TITLES[card]} card left")
    return hand.without(card)


def _hand(view: View, move: Move) -> Hand:
    hand = Hand(**_counts(CARDS, move["hand"], "card"))
    size = cards.POINTS * cards.CARDS_A_POINT
    if sum(hand) != size:
        raise IllegalMove(f"a hand has {size} cards, not {sum(hand)}")
    for track, bought in cards.CARDS_OF.items():
        held = sum(getattr(hand, card) for card in bought)
        if not held or held % cards.CARDS_A_POINT:
            raise IllegalMove(
                f"{track.title()} needs at least one point, and each brings two cards, "
                f"so it cannot have {counted(held, 'card')}"
            )
    return hand


def _track(view: View, move: Move) -> str:
    return _one_of(TRACKS, move["track"], "a track")


def _card(view: View, move: Move) -> Declared:
    remark = move.get("say", "")
    if remark != "":
        if view.settings.blind:
            raise IllegalMove("there is no talking in blind play")
        _one_of(list(board.REMARKS), remark, "a remark")
    if move["card"] is None:
        return Declared(None, remark)
    card = _one_of(cards.CHALLENGES, move["card"], "a challenge")
    _spent(view.hand, card)
    return Declared(Challenge(card, view.me, _other(view, move.get("target"))), remark)


def _answers(view: View, move: Move) -> dict[int, str]:
    """Each answer, by the seat of the challenger."""
    given, due, hand = move["answers"], view.challenges, view.hand
    if not isinstance(given, list) or len(given) != len(due):
        raise IllegalMove(f"give a list of {counted(len(due), 'answer')}, not {quoted(given)}")
    for answer, challenge in zip(given, due, strict=True):
        if _one_of([*cards.ANSWERS, SLEEP], answer, "an answer") == SLEEP:
            if challenge.challenger == view.seat:
                raise IllegalMove("you cannot sleep through your own challenge")
            hand = _spent(hand, SLEEP)
    return {challenge.challenger: answer for challenge, answer in zip(due, given, strict=True)}


def _steps(view: View, move: Move) -> Split:
    steps, will_punish = (
        Tracks(**_counts(TRACKS, move["steps"], "track")),
        move.get("punish", False),
    )
    if sum(steps) != view.free_steps:
        raise IllegalMove(f"you have {counted(view.free_steps, 'free step')}, not {sum(steps)}")
    if not isinstance(will_punish, bool):
        raise IllegalMove(f"punish is True or False, not {quoted(will_punish)}")
    if will_punish and not view.settings.punishment:
        raise IllegalMove("this game has no punishment")
    return Split(steps, will_punish and view.cards_left[view.me] > 0)


def _discards(view: View, move: Move) -> Discards:
    given, hand, setbacks = move["discard"], view.hand or Hand(), []
    if not isinstance(given, list):
        raise IllegalMove(f"give a list of discards, not {quoted(given)}")
    for each in given:
        if not isinstance(each, dict) or set(each) != {"card", "target", "track"}:
            raise IllegalMove(f"a discard has a card, a target and a track, unlike {quoted(each)}")
        hand = _spent(hand, _one_of(CARDS, each["card"], "a card"))
        setbacks.append(Setback(view.me, _other(view, each["target"]), _track(view, each)))
    return Discards(hand, tuple(setbacks))


READERS = {
    board.HAND: _hand,
    board.TRACK: _track,
    board.CARD: _card,
    board.ANSWER: _answers,
    board.STEPS: _steps,
    board.PUNISH: _discards,
}
