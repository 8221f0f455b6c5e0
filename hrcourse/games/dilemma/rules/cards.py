"""The tracks, the cards, and what a challenge pays."""

from typing import NamedTuple

COOPERATE, DEFECT, SLEEP = "C", "D", "sleep"
ANSWERS = COOPERATE, DEFECT


class Tracks(NamedTuple):
    """A number for each track: a position, some steps, or an allocation of points."""

    project: int = 0
    game: int = 0
    slack: int = 0

    def plus(self, track: str, steps: int) -> "Tracks":
        return self._replace(**{track: getattr(self, track) + steps})


class Hand(NamedTuple):
    meeting: int = 0
    deadline: int = 0
    chicken: int = 0
    apathy: int = 0
    sleep: int = 0

    def without(self, card: str) -> "Hand":
        return self._replace(**{card: getattr(self, card) - 1})


class Pay(NamedTuple):
    """Steps that must go on the Project track, and free steps that may go on any."""

    project: int = 0
    free: int = 0


TRACKS, CARDS = Tracks._fields, Hand._fields
POINTS, CARDS_A_POINT = 10, 2
CARDS_OF = {"project": ("meeting", "deadline"), "game": ("chicken",), "slack": ("apathy", "sleep")}
TITLES = {
    "meeting": "Project Meeting",
    "deadline": "Deadline Extension",
    "chicken": "Chicken",
    "apathy": "Apathy",
    "sleep": "Sleep",
}

# My answer, then theirs.
PAYS = {
    "meeting": {"CC": Pay(project=2), "CD": Pay(), "DC": Pay(free=2), "DD": Pay(free=1)},
    "deadline": {"CC": Pay(free=3), "CD": Pay(), "DC": Pay(free=2), "DD": Pay(free=1)},
    "chicken": {"CC": Pay(project=2), "CD": Pay(project=1), "DC": Pay(free=3), "DD": Pay()},
    "apathy": {"CC": Pay(project=1), "CD": Pay(), "DC": Pay(free=3), "DD": Pay(free=2)},
}
CHALLENGES = tuple(PAYS)


class Challenge(NamedTuple):
    """`answers` are the challenger's and the target's. They stay empty if the target sleeps."""

    card: str
    challenger: int
    target: int
    answers: str = ""
    slept: bool = False

    def involves(self, seat: int) -> bool:
        return seat in (self.challenger, self.target)

    def other(self, seat: int) -> int:
        return self.target if seat == self.challenger else self.challenger

    def seen_by(self, seat: int) -> str:
        """The answers, with this seat's first."""
        return self.answers if seat == self.challenger else self.answers[::-1]

    def pays(self, seat: int) -> Pay:
        return PAYS[self.card][self.seen_by(seat)] if self.answers else Pay()


def allocation_of(hand: Hand) -> Tracks:
    """The points that bought a whole hand."""
    held = (sum(getattr(hand, card) for card in CARDS_OF[track]) for track in TRACKS)
    return Tracks(*(count // CARDS_A_POINT for count in held))
