"""Makes a turn from a plan: walls, then fights, then retreats, and the offer to stop."""

from collections import Counter

from hrcourse.games.bargaining.bots import reading, remarks
from hrcourse.games.bargaining.bots.plans import Plan, Temper, planned
from hrcourse.games.bargaining.rules import turns
from hrcourse.games.bargaining.rules.board import Region, members
from hrcourse.games.bargaining.rules.moves import carried_out
from hrcourse.games.bargaining.rules.position import others
from hrcourse.games.bargaining.rules.prizes import worth
from hrcourse.games.bargaining.rules.seat_view import View
from hrcourse.games.bargaining.rules.settings import CHIP
from hrcourse.games.bargaining.rules.turns import ACCEPT, MOVE, OFFER, Turn
from hrcourse.play.protocol import Move

MAX_STRIKES = 2  # in one turn
STRIKE_SHARE = 0.25  # of its chips, the most that a bot spends on strikes in a game
BRISK_TURNS = 8  # after which small gains no longer keep a bot from stopping


class Orders:
    """A turn being put together, which never goes past the limits."""

    def __init__(self, view: View) -> None:
        self.view, self.may, self.seat = view, view.limits, view.me
        whole = view.settings.board.whole
        self.allowed = {verb: self.may.allowed(verb, whole) for verb in self.may.bars}
        self.placed, self.lifted, self.struck = Counter[int](), Counter[int](), Counter[int]()
        self.challenged: Region = 0

    @property
    def hand(self) -> int:
        spent = self.placed.total() + self.may.strike_cost * self.struck.total()
        return self.may.hand + self.lifted.total() - spent

    @property
    def room(self) -> int:
        return min(self.hand, self.may.pace - self.placed.total())

    def place(self, state: int, count: int) -> None:
        if self.allowed["place"] >> state & 1 and (count := min(count, self.room)) > 0:
            self.placed[state] += count

    def lift(self, region: Region, leaving: int = 0) -> None:
        for state in members(region & self.allowed["lift"]):
            spare = self.view.position.cells[state].chips[self.seat] - self.lifted[state] - leaving
            if (count := min(spare, self.may.pace - self.lifted.total())) > 0:
                self.lifted[state] += count

    def strike(self, rival: int, count: int) -> None:
        home = self.view.settings.homes[rival]
        most = min(self.may.strikes - self.struck.total(), self.hand // self.may.strike_cost)
        if self.allowed["strike"] >> home & 1 and (count := min(count, most)) > 0:
            self.struck[home] += count

    def obey(self) -> None:
        """Make the strikes that a prescribed strategy demands, at whoever struck last."""
        home, history = 1 << self.view.settings.homes[self.seat], self.view.history
        if self.may.owed:
            last = next(e for e in reversed(history) if turns.touched(e.turn.strike) & home)
            self.strike(last.seat, self.may.owed)

    def turn(self) -> Turn:
        counts = (tuple(steps.items()) for steps in (self.placed, self.lifted, self.struck))
        place, lift, strike = counts
        return Turn(MOVE, place, lift, strike, self.challenged & self.allowed["challenge"])


def chosen(view: View, temper: Temper) -> Move:
    settings, position, seat = view.settings, view.position, view.me
    board, plan, orders = settings.board, planned(view, temper), Orders(view)
    hot = reading.contested(position)
    blocked = others(position.present, seat) | hot | ~orders.allowed["place"]
    goal, targets = plan.peace, 0
    if plan.bold != plan.peace:
        goal, targets = _attack(view, plan, blocked & ~(position.present[seat] & ~hot))
    wall = board.boundary(goal) & ~settings.all_homes
    missing = wall & ~position.present[seat]

    orders.obey()
    orders.lift(hot & ~targets)
    is_needed = bool(orders.lifted)
    closes = missing.bit_count() <= orders.may.pace
    spare = position.present[seat] & ~wall & ~targets
    # An old wall stays until the new one is closed, unless its chips are needed for that.
    orders.lift(spare if closes or orders.hand < orders.may.pace else 0)
    orders.lift(wall, leaving=1)
    _fight(orders, targets & hot, 1)
    for state in sorted(members(missing), key=lambda s: not (view.known[seat] or 0) >> s & 1):
        orders.place(state, 1)
    _fight(orders, targets, temper.force)
    _strike(orders, temper, targets)
    is_needed = is_needed or bool(orders.struck or orders.challenged or targets & hot)
    if temper.guards:
        orders.challenged |= wall & turns.touched(tuple(orders.placed.items()))

    turn = orders.turn()
    after = carried_out(settings, position, seat, turn).after
    if temper.guards:
        trapped = after.interior(settings, seat) & others(after.present, seat)
        stale = position.challenged[seat] & ~wall & ~targets
        turn = turn._replace(cut=trapped & orders.allowed["cut"], withdraw=stale)
    gain = _worth(view, goal) - _worth(view, position.possessed(settings, seat))
    is_content = not orders.placed or (not targets and gain < view.turn - BRISK_TURNS)
    if is_content and not is_needed:
        turn = Turn(ACCEPT if view.offered else OFFER)
    return remarks.annotated(view, turn, plan, targets, temper)


def _worth(view: View, region: Region) -> int:
    return worth(region, view.known[view.me] or 0)


def _attack(view: View, plan: Plan, blocked: Region) -> tuple[Region, Region]:
    """The area to wall in now, and the states to fight for on the way to the bold one."""
    settings, position, seat = view.settings, view.position, view.me
    wall = settings.board.boundary(plan.bold) & ~settings.all_homes
    if not wall & blocked:
        return plan.bold, 0
    occupied = others(position.present, seat) | position.disputed
    near = settings.board.borders.around(plan.peace)
    return plan.peace, plan.bold & occupied & (wall | near) & view.limits.allowed(
        "place", plan.bold
    )


def _fight(orders: Orders, targets: Region, force: int) -> None:
    """Outnumber the rivals in as many of the targets as the turn allows, the best first."""
    view, seat = orders.view, orders.seat
    cells = view.position.cells
    for state in sorted(members(targets), key=lambda s: -_worth(view, 1 << s)):
        mine = cells[state].chips[seat] + orders.placed[state]
        short = sum(cells[state].chips) - cells[state].chips[seat] - mine
        if orders.room > 0 and (short < orders.room or not orders.placed):
            orders.place(state, short + force)
        if orders.placed[state] or cells[state].chips[seat]:
            orders.challenged |= 1 << state & orders.allowed["challenge"]


def _strike(orders: Orders, temper: Temper, targets: Region) -> None:
    view, seat = orders.view, orders.seat
    settings, position = view.settings, view.position
    affordable = int(STRIKE_SHARE * settings.supply(seat)) // settings.strike_cost
    most = min(MAX_STRIKES, affordable - position.struck[seat] - orders.struck.total())
    if temper.strikes == "never" or view.turn > 0.75 * settings.last_turn:
        return
    for rival in settings.rivals(seat):
        if temper.strikes == "to avenge":
            wanted = _unanswered(view, rival) // settings.damage
        else:
            wanted = int(_has_defied(view, rival, targets))
        orders.strike(rival, min(wanted, most - orders.struck.total()))


def _has_defied(view: View, rival: int, targets: Region) -> bool:
    """Whether a rival's last turn fought for a state that is still wanted, or struck home."""
    home = 1 << view.settings.homes[view.me]
    return any(
        turns.touched(event.turn.strike) & home or any(targets >> f.state & 1 for f in event.fights)
        for event in view.history[-view.settings.players :]
        if event.seat == rival
    )


def _unanswered(view: View, rival: int) -> int:
    """What a rival has cost by strikes, cutting off and taking land, less what was repaid."""
    settings, seat = view.settings, view.me
    harm = _worth(view, reading.precedent(view).once_mine & view.position.areas[rival])
    for event in view.history:
        strikes = dict(event.turn.strike)
        if event.seat == rival:
            harm += settings.damage * strikes.get(settings.homes[seat], 0)
            harm += CHIP * sum(loss.chips for loss in event.cuts if loss.rival == seat)
        elif event.seat == seat:
            harm -= settings.damage * strikes.get(settings.homes[rival], 0)
    return harm
