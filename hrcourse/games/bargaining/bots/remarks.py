"""What a bot says, where it may, and the notes that it keeps for the debrief."""

from hrcourse.games.bargaining.bots import reading
from hrcourse.games.bargaining.bots.plans import Plan, Temper
from hrcourse.games.bargaining.rules import turns
from hrcourse.games.bargaining.rules.board import Region, members
from hrcourse.games.bargaining.rules.seat_view import View
from hrcourse.games.bargaining.rules.turns import MOVE, Turn
from hrcourse.play.protocol import Move

LIKELY = 0.4
MAX_NAMED = 3


def annotated(view: View, turn: Turn, plan: Plan, targets: Region, temper: Temper) -> Move:
    parts = {
        "play": turns.written(turn, view.settings.board),
        "say": view.settings.may_speak(view.me) and _said(view, turn, plan, targets),
        "meant": _meant(view, turn, plan, targets, temper),
        "read": temper.watches and _read(view, plan),
    }
    return {part: content for part, content in parts.items() if content}


def _names(view: View, region: Region) -> str:
    names = [view.settings.board.names[state] for state in members(region)]
    if len(names) > MAX_NAMED:
        return f"{', '.join(names[:MAX_NAMED])} and {len(names) - MAX_NAMED} more"
    return " and ".join([", ".join(names[:-1]), names[-1]] if len(names) > 1 else names)


def _yielded(view: View, turn: Turn, targets: Region) -> Region:
    return turns.touched(turn.lift) & reading.contested(view.position) & ~targets


def _said(view: View, turn: Turn, plan: Plan, targets: Region) -> list[str] | None:
    """It tells the truth, and does not repeat itself."""
    prizes = view.known[view.me] or 0
    earlier = [event.turn.say for event in view.history if event.seat == view.me]
    exposed = view.settings.board.boundary(plan.peace) | (plan.bold & ~plan.peace)
    for phrase, region in [
        ("leave" if turn.strike else "fight", targets & prizes),
        ("yours", _yielded(view, turn, targets) & ~prizes),
        ("want", exposed & prizes & ~view.settings.all_homes),
    ]:
        for state in members(region):
            if (phrase, state) not in earlier:
                return [phrase, view.settings.board.codes[state]]
    return None


def _meant(view: View, turn: Turn, plan: Plan, targets: Region, temper: Temper) -> str:
    if turn.kind != MOVE:
        return "Nothing more is worth the trouble."
    prizes = (view.known[view.me] or 0) & ~view.settings.all_homes
    gained = plan.peace & prizes & ~view.position.areas[view.me]
    wanted = plan.bold & prizes & ~plan.peace
    said = []
    if targets:
        said.append(f"I am after {_names(view, wanted)}." if wanted else "I want more room.")
    elif gained:
        said.append(f"This wall is to take in {_names(view, gained)}.")
    if yielded := _yielded(view, turn, targets):
        said.append(f"I will not fight for {_names(view, yielded)}.")
    if turn.strike:
        coerces = targets and temper.strikes == "to coerce"
        said.append("Give way, or pay." if coerces else "That is for what you did to me.")
    return " ".join(said)[: turns.MAX_NOTE] or "I am only seeing to my wall."


def _read(view: View, plan: Plan) -> str:
    if not view.history:
        return ""
    placed = turns.touched(view.history[-1].turn.place)
    likely = sum(1 << state for state in members(placed) if plan.beliefs[state] >= LIKELY)
    return f"You may well prize {_names(view, likely)}." if likely else ""
