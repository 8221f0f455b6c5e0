"""What a seat may do in its turn, and why not more. Rules, bots and the page all ask here."""

from typing import NamedTuple

from hrcourse.common.words import counted
from hrcourse.games.bargaining.rules.board import Region, members
from hrcourse.games.bargaining.rules.position import Position, others
from hrcourse.games.bargaining.rules.settings import COLOURS, Settings
from hrcourse.games.bargaining.rules.turns import MOVE, Turn, total, touched
from hrcourse.play.protocol import IllegalMove

Bar = tuple[Region, str]  # states, and why not there; {} stands for a state's name
NOT_ENCLOSED = "you can cut off only a rival's chips inside your boundary, and {} has none such"


class Limits(NamedTuple):
    bars: dict[str, list[Bar]]
    pace: int
    hand: int
    strikes: int  # the most, given chips enough
    strike_cost: int
    owed: int  # the strikes that orders demand

    def allowed(self, verb: str, whole: Region) -> Region:
        for barred, _ in self.bars[verb]:
            whole &= ~barred
        return whole


def limits(settings: Settings, position: Position, seat: int) -> Limits:
    board, home = settings.board, 1 << settings.homes[seat]
    foreign = settings.all_homes & ~home
    inside = "{{}} is inside {}'s area; first break the boundary by placing a chip on it"
    closed = [
        (position.interior(settings, rival), inside.format(COLOURS[rival]))
        for rival in settings.rivals(seat)
    ]
    if settings.incremental:
        base = position.areas[seat] | position.present[seat]
        far = ~(base | board.borders.around(base))
        closed.append((far, "you may grow only step by step, and {} adjoins nothing of yours"))
    theirs = others(position.challenged, seat)
    bars = {
        "place": [(foreign, "{} is a rival's home, which nobody else can occupy"), *closed],
        "lift": [(~position.present[seat], "you have no chip on {}")],
        "challenge": [
            (settings.all_homes, "{} is a home, which cannot be challenged"),
            (theirs | position.challenged[seat], "{} is already at challenge"),
            *closed,
        ],
        "withdraw": [(~position.challenged[seat], "you have no challenge on {}")],
        "strike": [(~foreign, "a strike falls on a rival's home, and {} is not one")],
        "cut": [],
    }
    orders = settings.orders if seat == 0 else "none"
    contested = others(position.present, seat) | theirs | position.disputed
    if orders == "peace":
        bars["place"].append((contested, "your orders are to start no fight, so keep out of {}"))
        for verb in ("challenge", "strike", "cut"):
            bars[verb].insert(0, (board.whole, "your orders are to start no fight"))
    if orders == "firm":
        bars["lift"].append((contested, "your orders are never to withdraw, so stay in {}"))
    hand, left = position.in_hand(settings, seat), settings.strikes - position.struck[seat]
    debt = position.hit[seat] - position.struck[seat] if orders == "avenge" else 0
    owed = max(0, min(debt, left, hand // settings.strike_cost))
    return Limits(bars, settings.pace, hand, left, settings.strike_cost, owed)


def check(settings: Settings, position: Position, seat: int, turn: Turn) -> None:
    """Refuse a turn that breaks a limit. Cutting off can only be checked after its fights."""
    if (turn.say or turn.text) and not settings.may_speak(seat):
        raise IllegalMove("you may send no messages in this game")
    if turn.text and settings.talk != "text":
        raise IllegalMove("only the set proposals may be sent in this game")
    if turn.kind != MOVE and settings.orders != "avenge":
        return
    may, names = limits(settings, position, seat), settings.board.names
    for verb, bars in may.bars.items():
        steps = getattr(turn, verb)
        region = steps if isinstance(steps, int) else touched(steps)
        for barred, why in bars:
            for state in members(region & barred):
                raise IllegalMove(why.format(names[state]))
    for state, count in turn.lift:
        if count > (there := position.cells[state].chips[seat]):
            raise IllegalMove(f"you have only {counted(there, 'chip')} on {names[state]}")
    for verb, count in [("lift", total(turn.lift)), ("place", total(turn.place))]:
        if count > may.pace:
            raise IllegalMove(f"you may {verb} at most {counted(may.pace, 'chip')} in a turn")
    strikes = total(turn.strike)
    if strikes > may.strikes:
        raise IllegalMove(f"you have {counted(may.strikes, 'strike')} left")
    if strikes < may.owed:
        raise IllegalMove(f"your orders are to avenge: make {counted(may.owed, 'strike')}")
    needed, hand = total(turn.place) + strikes * may.strike_cost, may.hand + total(turn.lift)
    if needed > hand:
        raise IllegalMove(f"that needs {counted(needed, 'chip')}, and you have {hand} in hand")
