"""What a seat can deduce about hidden ranks from the rules and all that it has seen.

It draws nothing from how well or badly a move would have been played.
"""

from functools import cache
from typing import NamedTuple

from hrcourse.games.military_chess.rules import movement
from hrcourse.games.military_chess.rules.pieces import (
    ENGINEER,
    FIXED,
    FLAG,
    LOSES,
    MARSHAL,
    MINE,
    RANKS,
    WINS,
    fight,
    ranks_in,
)
from hrcourse.games.military_chess.rules.state import (
    CAPTURED,
    DRAWS,
    MOVE,
    PLAYING,
    STUCK,
    Event,
    View,
)


class Link(NamedTuple):
    """A combat between two pieces."""

    attacker: int
    defender: int
    result: str


class Evidence(NamedTuple):
    """A world fits the history just when it has the right armies and meets all of this."""

    masks: list[int]  # the ranks that each piece may have
    links: list[Link]  # combats in which neither rank is certain
    not_all_mines: list[tuple[int, ...]]  # a seat had the turn, so one of these pieces could move


def gather(view: View) -> Evidence:
    public, on = view.public, view.public.board
    masks, links, groups = list(on.allowed), [], []
    for piece, rank in view.own.items():
        masks[piece] = 1 << rank
    captured = {event.piece for event in public.history if event.kind == CAPTURED}
    for event in public.history:
        if event.kind == MOVE:
            turned = len(event.route) > 2 and movement.turns(on, event.route)
            masks[event.piece] &= 1 << ENGINEER if turned else ~FIXED
            if event.target is not None:
                links.append(Link(event.piece, event.target, event.result))
                masks[event.target] &= 1 << FLAG if event.target in captured else ~(1 << FLAG)
                _note_marshals(event, event.target, on.owners, masks)
        elif event.kind == STUCK:
            for piece in event.unblocked:
                masks[piece] &= 1 << MINE
        elif event.unblocked:
            groups.append(event.unblocked)
    if public.status in (PLAYING, *DRAWS) and public.turn != view.seat:
        groups.append(public.unblocked(public.turn))
    while narrow(links, masks):
        pass
    return Evidence(
        masks,
        [k for k in links if masks[k.attacker].bit_count() > 1 < masks[k.defender].bit_count()],
        [group for group in groups if all(masks[piece] >> MINE & 1 for piece in group)],
    )


def _note_marshals(event: Event, target: int, owners: tuple[int, ...], masks: list[int]) -> None:
    """A piece that falls is the marshal if its side's flag is then shown, and otherwise is not."""
    for flag in event.flags:
        masks[flag] &= 1 << FLAG
    bereft = [owners[flag] for flag in event.flags]
    for piece, survives in (event.piece, WINS), (target, LOSES):
        if event.result != survives:
            masks[piece] &= 1 << MARSHAL if owners[piece] in bereft else ~(1 << MARSHAL)


def narrow(links: list[Link], masks: list[int]) -> list[int]:
    """Strike out the ranks that could not have given a combat's result. Returns whose they were."""
    changed = []
    for attacker, defender, result in links:
        before = masks[attacker], masks[defender]
        after = _possible(*before, result)
        if after != before:
            masks[attacker], masks[defender] = after
            changed += [attacker, defender]
    return changed


def _possible(attackers: int, defenders: int, result: str) -> tuple[int, int]:
    attacking = defending = 0
    for rank in ranks_in(attackers):
        if met := _defenders(rank, result) & defenders:
            attacking, defending = attacking | 1 << rank, defending | met
    return attacking, defending


@cache
def _defenders(attacker: int, result: str) -> int:
    return sum(1 << rank for rank in RANKS if fight(attacker, rank) == result)
