"""Military Chess in sentences: its rules, and what has happened as one seat saw it."""

from collections.abc import Sequence

from hrcourse.common.words import counted, does
from hrcourse.games.military_chess.rules import movement
from hrcourse.games.military_chess.rules import state as words
from hrcourse.games.military_chess.rules.board import SEATS, board
from hrcourse.games.military_chess.rules.pieces import BOMB, BOTH_FALL, LOSES, NAMES, WINS
from hrcourse.games.military_chess.rules.state import Event, Settings, View


def instructions(settings: Settings) -> list[str]:
    on = board(settings.board)
    officers = ", ".join(f"{NAMES[rank]} {strength(rank)}" for rank in on.army if rank > BOMB)
    four, limit = on.plan.seats == 4, on.plan.move_limit
    return [
        "Capture the enemy's flag. You see where every piece stands, but only the ranks of your "
        "own." + " Red and Green play against Blue and Yellow. Your partner sits opposite, and is "
        "as hidden from you as the enemy. Turns go anticlockwise." * four,
        "First arrange your army. The flag goes in one of your two headquarters, mines in the last "
        "two rows, and no bomb in the front row.",
        "On your turn, move one piece one step along any line, or as far as you like along a clear "
        f"railway without turning a corner{' (a curve is no corner)' * four}. Only an engineer may "
        "turn. Mines, flags and pieces in a headquarters never move.",
        f"Move on to an enemy to attack it. The higher number wins, and equals both fall: "
        f"{officers}. Only the result is announced. A piece in a round camp cannot be attacked.",
        "A bomb destroys whatever it meets, and itself. A mine destroys its attacker and stays, "
        "unless that is an engineer, which clears it, or a bomb. When a marshal falls, its side's "
        "flag is shown.",
        "You are out if your flag is taken, or if you cannot move on your turn."
        + " Your pieces then leave the board. A team loses when both its players are out." * four,
        f"It is a draw by agreement, or after {counted(settings.quiet_limit, 'move')} in a row "
        f"without combat{f', or after {limit} in all' if limit else ''}.",
    ]


def strength(rank: int) -> int:
    """The number on an officer's piece: 9 for the marshal, down to 1 for an engineer."""
    return len(NAMES) + 1 - rank


def progress(view: View) -> str:
    public = view.public
    if public.status == words.SETTING_UP:
        return public.status
    made = counted(public.made, "move")
    return f"{made}, {public.status}" if public.over else made


class Teller:
    """Puts events into words, naming only the ranks that its view has been shown."""

    def __init__(self, view: View, names: Sequence[str]) -> None:
        self.view, self.names, self.known = view, names, view.known
        self.board = view.public.board

    def piece(self, piece: int) -> str:
        owner = self.board.owners[piece]
        whose = "your" if owner == self.view.seat else f"{SEATS[owner]}'s"
        return f"{whose} {NAMES.get(self.known.get(piece, 0), 'piece')}"

    def seat(self, seat: int) -> str:
        return "You" if seat == self.view.seat else SEATS[seat]

    def event(self, event: Event) -> str:
        who = self.seat(event.seat)
        if event.kind == words.MOVE:
            text = self._move(event)
            return text[0].upper() + text[1:]
        out = "are out" if who == "You" else "is out"
        return {
            words.CAPTURED: f"{who} lost the flag, and {out}.",
            words.STUCK: f"{who} had no move, and {out}.",
            words.RESIGNED: f"{who} resigned.",
            words.OFFER: f"{who} offered a draw.",
            words.ACCEPT: f"{who} accepted the draw.",
            words.DECLINE: f"{who} declined the draw.",
        }[event.kind]

    def _move(self, event: Event) -> str:
        origin, stop = (self.board.names[event.route[k]] for k in (0, -1))
        if event.target is None:
            return f"{self.piece(event.piece)} went from {origin} to {stop}."
        end = {WINS: " and won", LOSES: " and fell", BOTH_FALL: ", and both fell"}[event.result]
        shown = "".join(
            f" That was {self.piece(flag).split()[0]} marshal, so the flag on "
            f"{self.board.names[flag]} is shown."
            for flag in event.flags
        )
        return (
            f"{self.piece(event.piece)} attacked {self.piece(event.target)} on {stop}{end}.{shown}"
        )

    def deeds(self) -> dict[int, str]:
        """What each piece has been seen to do."""
        deeds: dict[int, list[str]] = {}
        for event in self.view.public.history:
            if event.kind != words.MOVE:
                continue
            own = deeds.setdefault(event.piece, [])
            own.append("moved")
            if len(event.route) > 2 and movement.turns(self.board, event.route):
                own.append("turned a corner")
            if event.target is not None:
                own.append(f"beaten {self.piece(event.target)}")
                deeds.setdefault(event.target, []).append(f"withstood {self.piece(event.piece)}")
        return {piece: f"It has {_listed(done)}." for piece, done in deeds.items()}

    def result(self) -> dict[str, str]:
        public = self.view.public
        winners = [self.names[seat] for seat in public.winners]
        after = f"after {counted(public.made, 'move')}"
        if not winners:
            reason = {
                words.AGREED: f"It was agreed {after}.",
                words.QUIET: f"There was no combat for {counted(public.quiet, 'move')}.",
                words.TOO_LONG: f"The game stops {after}.",
            }[public.status]
            return {"headline": "A draw", "reason": reason}
        headline = f"{' and '.join(winners)} win" if winners[1:] else does(winners[0], "win")
        return {"headline": headline, "reason": f"{self.event(public.history[-1])[:-1]} {after}."}


def _listed(phrases: Sequence[str]) -> str:
    *first, last = dict.fromkeys(phrases)
    return f"{', '.join(first)} and {last}" if first else last
