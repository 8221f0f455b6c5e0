"""After the game: the accounts, the frontier, and what was meant beside what was read."""

from collections.abc import Sequence

from hrcourse.common.words import counted, does
from hrcourse.games.bargaining import divisions
from hrcourse.games.bargaining.bots import reading
from hrcourse.games.bargaining.rules.board import members
from hrcourse.games.bargaining.rules.position import shared
from hrcourse.games.bargaining.rules.seat_view import AGREED, View
from hrcourse.games.bargaining.scoring import Score
from hrcourse.games.bargaining.ui.text import joined, money, said, told, unpaid
from hrcourse.play.protocol import Json

GUESSES = 3


def debrief(view: View, names: Sequence[str]) -> Json:
    score, seat, settings = Score.of(view), view.seat or 0, view.settings
    earned = [
        f"{does(name, 'earn')} {money(x)}" for name, x in zip(names, score.earnings, strict=True)
    ]
    why = "It was agreed to stop" if view.ending == AGREED else "The turns ran out"
    is_duel = settings.players == 2

    def point(amounts: Sequence[int]) -> list[int]:
        return [amounts[seat], sum(amounts) - amounts[seat]]

    return {
        "headline": earned.pop(seat),
        "reason": f"{joined(earned)}. {why} after {counted(score.turns, 'turn')} in all.",
        "accounts": score.accounts(),
        "remarks": [
            *unpaid(view.position, view.position.spoilt(settings), settings.board),
            *_efficiency(score, point(score.earnings), seat),
            *_betrayed(view),
        ],
        "chart": {
            "frontier": score.frontier(seat),
            "outcome": point(score.earnings),
            "idle": point(score.idle),
            "axes": [names[seat], names[1 - seat] if is_duel else "The others together"],
            "method": f"The frontier is exact: the best of all "
            f"{divisions.count(settings.board, settings.homes):,} ways to divide the map into two "
            "connected areas, given chips enough and none lost."
            if is_duel
            else "The frontier is an upper bound: it lets any state go to any player, whether "
            "or not their areas are connected.",
        },
        "notes": _notes(view, names),
    }


def _efficiency(score: Score, outcome: list[int], seat: int) -> list[str]:
    settings, total = score.settings, sum(score.earnings)
    names, (mine, theirs) = settings.board.names, outcome
    lines = [f"The total was {money(total)}, and could have been {money(score.most)} at most."]
    if score.destroyed:
        lines.append(f"Fights, cutting off and strikes destroyed {money(score.destroyed)}.")
    gain = max(min(x - mine, y - theirs) for x, y in score.frontier(seat))
    if settings.players == 2 and gain > 0:
        lines.append(f"Another division would have given each at least {money(gain)} more.")
    elif settings.players == 2 and (mine, theirs) in score.frontier(seat):
        lines.append(
            "The outcome is efficient: neither could have had more unless the other had less."
        )
    rivalry = [names[state] for state in members(shared(score.deal))]
    who = "both" if settings.players == 2 else "more than one"
    lines.append(
        f"{joined(rivalry) or 'No state'} {'were' if rivalry[1:] else 'was'} prized by {who}."
    )
    return lines


def _betrayed(view: View) -> list[str]:
    """What a player's moves gave away."""
    if view.seat is None:
        return []
    chances = reading.guess(view, view.me, watches=True)
    likely = [
        s for s, chance in enumerate(chances) if chance > 2 * reading.base_rate(view.settings)
    ]
    guessed = sorted(likely, key=lambda state: -chances[state])[:GUESSES]
    if not guessed:
        return ["Your moves pointed to none of your prizes, as the reader bot reads them."]
    right = sum((view.known[view.me] or 0) >> state & 1 for state in guessed)
    names = joined([view.settings.board.names[state] for state in guessed])
    return [f"From your moves, the reader bot would guess that you prize {names}: {right} right."]


def _notes(view: View, names: Sequence[str]) -> list[Json]:
    """A note of what was read belongs beside the turn before its own."""
    rows = []
    readings = [note.read for note in view.notes[1:]] + [""]
    for event, note, read in zip(view.history, view.notes, readings, strict=True):
        if note.meant or read:
            rows.append(
                {
                    "seat": event.seat,
                    "text": told(event, view.settings, names),
                    "said": said(event, view.settings.board),
                    "meant": note.meant,
                    "reader": view.settings.rivals(event.seat)[0],
                    "read": read,
                }
            )
    return rows
