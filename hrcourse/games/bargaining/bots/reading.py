"""What the public moves say: who has claimed what, and who probably prizes what."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from hrcourse.games.bargaining.rules.board import Board, Region, members
from hrcourse.games.bargaining.rules.moves import Event
from hrcourse.games.bargaining.rules.position import Position, others, shared
from hrcourse.games.bargaining.rules.seat_view import View
from hrcourse.games.bargaining.rules.settings import MAPS, Settings
from hrcourse.games.bargaining.rules.turns import ACCEPT, OFFER, touched

# How many times likelier each act is taken to be if the state is a prize than if it is not.
LIKELIER = {"reached": 4.0, "attacked": 3.0, "fought": 2.0, "left": 0.3, "ignored": 0.15}
SAID = {"want": 6.0, "fight": 6.0, "leave": 6.0, "yours": 0.05}


class Precedent(NamedTuple):
    claims: tuple[Region, ...]  # each side's area, kept through any fight that breaks it
    once_mine: Region
    given_up: Region


@cache
def depths(board: Board, homes: tuple[int, ...], seat: int) -> list[float]:
    """By how many borders each state lies past the half-way line, as seen from a seat's home.

    The line is drawn so that about an equal share of the states lies on the near side.
    """
    near = board.distances(1 << homes[seat])
    far = board.distances(sum(1 << home for home in homes) ^ 1 << homes[seat])
    leads = [(mine - theirs) / 2 for mine, theirs in zip(near, far, strict=True)]
    line = sorted(leads)[len(leads) // len(homes)]
    return [lead - line for lead in leads]


def contested(position: Position) -> Region:
    return position.disputed | shared(position.present)


def _left(event: Event) -> Region:
    """The contested states that the mover stayed away from, or lifted from."""
    stayed = event.after.present[event.seat] | touched(event.turn.place)
    return contested(event.before) & ~stayed


def precedent(view: View) -> Precedent:
    claims, once_mine, given_up = [0] * view.settings.players, 0, 0
    for event in view.history:
        seat, after = event.seat, event.after
        is_fighting = contested(after) & (after.present[seat] | touched(event.turn.place))
        kept = claims[seat] if is_fighting else 0
        claims = [claim & ~after.areas[seat] for claim in claims]
        claims[seat] = after.areas[seat] | kept
        once_mine |= after.areas[view.me]
        given_up |= _left(event) if seat == view.me else 0
    now = (claim | area for claim, area in zip(claims, view.position.areas, strict=True))
    return Precedent(tuple(now), once_mine, given_up)


def base_rate(settings: Settings) -> float:
    return (sum(MAPS[settings.map].prizes) / 2 - 1) / (len(settings.board.codes) - settings.players)


def _signs(settings: Settings, event: Event) -> Iterator[tuple[str, Region]]:
    seat, before, after, board = event.seat, event.before, event.after, settings.board
    placed, theirs = touched(event.turn.place), others(before.present, seat)
    depth = depths(board, settings.homes, seat)
    far = sum(1 << state for state, steps in enumerate(depth) if steps > 0)
    # A wall that could have been shorter without a state was probably bent to take it in.
    bulges = (
        1 << state
        for state in members(board.boundary(after.areas[seat]) & placed & far)
        if not board.borders.of[state] & after.interior(settings, seat) & far
    )
    yield "reached", sum(bulges) | (after.interior(settings, seat) & far & ~before.areas[seat])
    yield "attacked", placed & theirs & ~contested(before)
    yield "fought", placed & contested(before)
    yield "left", _left(event)
    if event.turn.kind in (OFFER, ACCEPT):
        free = board.borders.around(after.areas[seat]) & ~after.areas[seat]
        yield "ignored", free & ~others(after.areas, seat) & ~others(after.present, seat)


def guess(view: View, rival: int, watches: bool) -> list[float]:
    """The chance that a rival prizes each state, by Bayes' rule. It never looks at their prizes.

    Without `watches` it heeds only what they have said, and not what they have done.
    """
    settings, rate = view.settings, base_rate(view.settings)
    mine = 0 if view.seat in (None, rival) else view.known[view.me] or 0
    tie = settings.correlation / 100 if mine else 0
    if_mine = rate + tie * ((0.85 - rate) if tie > 0 else 0.95 * rate)
    if_not = rate * (1 - if_mine) / (1 - rate)
    chances = (if_mine if mine >> s & 1 else if_not for s in range(len(settings.board.codes)))
    odds = [chance / (1 - chance) for chance in chances]
    counted = dict.fromkeys(LIKELIER, 0)  # a sign counts once for a state, however often it recurs
    said: dict[int, float] = {}
    for event in view.history:
        if event.seat != rival:
            continue
        if event.turn.say:
            said[event.turn.say[1]] = SAID[event.turn.say[0]]
        for sign, region in _signs(settings, event) if watches else ():
            for state in members(region & ~counted[sign]):
                odds[state] *= LIKELIER[sign]
            counted[sign] |= region
    for state, ratio in said.items():
        odds[state] *= ratio
    return [0 if s in settings.homes else odd / (1 + odd) for s, odd in enumerate(odds)]


def beliefs(view: View, watches: bool) -> list[float]:
    """For each state, the greatest chance that any one rival prizes it."""
    states = range(len(view.settings.board.codes))
    each = (
        guess(view, rival, watches) if theirs is None else [theirs >> s & 1 for s in states]
        for rival in view.settings.rivals(view.me)
        for theirs in [view.known[rival]]
    )
    return [max(chances) for chances in zip(*each, strict=True)]
