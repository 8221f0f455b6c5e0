"""Choosing an area to aim for: the best that needs no fight, and the best that does."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hrcourse.games.bargaining.bots import reading
from hrcourse.games.bargaining.rules.board import Region, members
from hrcourse.games.bargaining.rules.position import others
from hrcourse.games.bargaining.rules.prizes import worth
from hrcourse.games.bargaining.rules.seat_view import View
from hrcourse.games.bargaining.rules.settings import CHIP, PLAIN, PRIZE

# What a bot charges itself, in cents.
WALL, NEW_WALL, TOO_SLOW, TOO_DEAR = 0.5, 1.0, 9.0, 60.0  # for each state of a boundary
TRESPASS, GIVEN_UP, A_TURN = 8.0, 14.0, 3.0
OPENING_TURNS = 2  # after which land that nobody has claimed is anybody's


class Temper(NamedTuple):
    """What sets one bot apart from another. Amounts are in cents for a state."""

    reach: float  # how many borders past the half-way line it thinks its due
    modesty: float  # what it charges itself for each border beyond that
    respect: float  # how much it shrinks from a rival's land, the more if they prize it
    courtesy: float  # what it would give to leave a rival's prize to them
    pride: float  # what it adds to the value of a state that has been its own
    nerve: float  # the share of what is at stake that it will lose before it gives way
    force: int  # the chips by which it outbids a rival in a fight
    guards: bool = False  # challenges on its own boundary, and cuts off intruders
    watches: bool = False  # infers the others' prizes from their moves
    strikes: str = "never"  # or "to coerce", or "to avenge"


class Plan(NamedTuple):
    peace: Region
    bold: Region  # the same as `peace`, unless a fight is worth it
    beliefs: Sequence[float]


class Search:
    """Climbs from a few likely areas to one whose gains, less the cost of its wall, are high."""

    def __init__(self, view: View, gains: Sequence[float]) -> None:
        settings, position, seat = view.settings, view.position, view.me
        self.board, self.pace = settings.board, settings.pace
        self.home = 1 << settings.homes[seat]
        self.rivals = settings.all_homes ^ self.home
        self.held = position.present[seat] & ~reading.contested(position)
        self.chips = settings.supply(seat) - position.lost[seat]
        self.occupied = others(position.present, seat)
        self.prizes = view.known[seat] or 0
        self._sums = []
        for first in range(0, len(gains), 6):
            sums = [0.0]
            for gain in gains[first : first + 6]:
                sums += [known + gain for known in sums]
            self._sums.append((first, sums))
        self._seen: dict[Region, tuple[float, Region]] = {}

    def rated(self, wanted: Region) -> tuple[float, Region]:
        """The merit of walling some states in, and the area that results."""
        if wanted not in self._seen:
            area = self.board.enclosed(wanted, self.home, self.rivals)
            wall = self.board.boundary(area) & ~self.home
            length, new = wall.bit_count(), (wall & ~self.held).bit_count()
            cost = WALL * length + NEW_WALL * new + CHIP * (wall & self.occupied).bit_count()
            cost += TOO_SLOW * max(0, new - self.pace) + TOO_DEAR * max(0, length - self.chips)
            gain = sum([sums[area >> first & 63] for first, sums in self._sums])
            self._seen[wanted] = round(gain - cost, 6), area
        return self._seen[wanted]

    def best(self, starts: Sequence[Region], allowed: Region) -> tuple[float, Region]:
        best = max(self.rated(start & allowed) for start in starts)
        while (better := max(map(self.rated, self._changes(best[1], allowed))))[0] > best[0]:
            best = better
        return best

    def _changes(self, area: Region, allowed: Region) -> Iterator[Region]:
        borders = self.board.borders
        ring = borders.around(area) & allowed & ~area
        yield area | ring
        for state in members(ring):
            yield area | 1 << state
            yield area | 1 << state | (borders.of[state] & ring)
            for prize in members(borders.of[state] & self.prizes & allowed & ~area & ~ring):
                yield area | 1 << state | 1 << prize
        for state in members(self.board.boundary(area) & ~self.home):
            yield area ^ 1 << state


def _gains(view: View, temper: Temper, beliefs: Sequence[float], taken: Region) -> list[float]:
    """What each state is worth to the bot, less what it charges itself for taking it."""
    settings, seat, rate = view.settings, view.me, reading.base_rate(view.settings)
    depth = reading.depths(settings.board, settings.homes, seat)
    if view.proposal:  # a mediator's line takes the place of the half-way line
        depth = [-1 if view.proposal[seat] >> s & 1 else max(2, d) for s, d in enumerate(depth)]
    _, once_mine, given_up = reading.precedent(view)
    gains = []
    for state, belief in enumerate(beliefs):
        bit = 1 << state
        gain = worth(bit, view.known[seat] or 0) - temper.courtesy * max(0, belief - rate)
        if not bit & once_mine:
            modesty = temper.modesty * (bool(bit & taken) or view.turn <= OPENING_TURNS)
            gain -= modesty * max(0, depth[state] - temper.reach)
        if bit & taken:
            resistance = (PRIZE - PLAIN) * (belief - rate)
            trespass = TRESPASS * (depth[state] >= 0 and not bit & once_mine)
            gain -= temper.respect * max(0, trespass + resistance)
            gain += -GIVEN_UP if bit & given_up else temper.pride * bool(bit & once_mine)
        gains.append(gain)
    return gains


def planned(view: View, temper: Temper) -> Plan:
    settings, position, seat = view.settings, view.position, view.me
    board, area = settings.board, position.areas[seat]
    claims, beliefs = reading.precedent(view).claims, reading.beliefs(view, temper.watches)
    taken = others(claims, seat) | others(position.present, seat) | position.disputed
    taken &= ~position.interior(settings, seat) | others(position.areas, seat)
    placeable = view.limits.allowed("place", board.whole) | position.present[seat] | area

    search = Search(view, _gains(view, temper, beliefs, taken))
    depth = reading.depths(board, settings.homes, seat)
    lines = [sum(1 << s for s, d in enumerate(depth) if d <= k / 2) for k in range(-3, 4)]
    starts = [0, area, claims[seat], board.whole, *lines, *view.proposal[seat : seat + 1]]
    merit, peace = search.best(starts, placeable & ~taken)
    if (seat == 0 and settings.orders == "peace") or view.turn > 0.75 * settings.last_turn:
        return Plan(peace, peace, beliefs)

    within_reach = placeable if settings.incremental else board.whole & ~search.rivals
    bolder, bold = search.best([peace, *(peace | start for start in starts)], within_reach)
    suffered = CHIP * position.lost[seat] + settings.damage * position.hit[seat]
    weariness = suffered + A_TURN * view.turn
    is_worth_it = bold & taken and temper.nerve * (bolder - merit) > weariness
    return Plan(peace, bold if is_worth_it else peace, beliefs)
