"""The settings, what lies open on the table, and what a seat sees."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from hrcourse.games.dilemma.rules.cards import TRACKS, Challenge, Hand, Tracks
from hrcourse.play.settings import choice, setting, validate

HAND, TRACK, CARD, ANSWER, STEPS, PUNISH, OVER = (
    "hand",
    "track",
    "card",
    "answers",
    "steps",
    "discard",
    "over",
)
COLOURS = "Red", "Blue", "Green", "Yellow", "Purple", "Grey"
SHORTER, LONGER = -2, 1
STANDARD_TURNS = 15
# The report's board is lost. These agree with the grades that two of its players mention.
MILESTONES = {"D": 10, "C": 20, "B": 30, "A": 45}
REMARKS = {
    "together": "Let's do this one together.",
    "promise": "You can count on me.",
    "sorry": "Sorry about last time!",
    "dare": "I am not backing down.",
    "grudge": "I have not forgotten.",
}


@dataclass(frozen=True)
class Settings:
    players: int = choice(4, "Players", {n: f"{n} players" for n in range(2, len(COLOURS) + 1)})
    blind: bool = setting(False, "Blind: no names, no talk")
    turns: int = setting(STANDARD_TURNS, "Turns, before events", 3, 30)
    blanks: int = setting(23, "Blank events", 0, 100)
    shorter: int = setting(3, "Events of −2 turns", 0, 10)
    longer: int = setting(4, "Events of +1 turn", 0, 10)
    gap: int = setting(25, "Steps behind that fail a track", 1, 200)
    punishment: bool = setting(True, "Punishment")

    def __post_init__(self) -> None:
        validate(self)

    @property
    def deck(self) -> list[int]:
        return [0] * self.blanks + [SHORTER] * self.shorter + [LONGER] * self.longer

    @property
    def milestones(self) -> dict[str, int]:
        return {grade: at * self.turns // STANDARD_TURNS for grade, at in MILESTONES.items()}


class Setback(NamedTuple):
    by: int
    target: int
    track: str


class Turn(NamedTuple):
    """A turn, as far as it has been revealed. `tracks`, `remarks` and `steps` go by seat."""

    event: int
    tracks: tuple[str, ...] = ()
    challenges: tuple[Challenge, ...] = ()
    remarks: tuple[str, ...] = ()
    steps: tuple[Tracks, ...] = ()
    setbacks: tuple[Setback, ...] = ()


class Comment(NamedTuple):
    seat: int
    turn: int
    text: str


class View(NamedTuple):
    """All that a seat knows. `turns` ends with the one being played, and `phase` names the move.

    `hand` is None for an onlooker, and before hands are chosen. `comments` are the seat's own.
    """

    settings: Settings
    seat: int | None
    phase: str
    length: int
    turns: tuple[Turn, ...]
    allocations: tuple[Tracks, ...]
    positions: tuple[Tracks, ...]
    cards_left: tuple[int, ...]
    hand: Hand | None
    comments: tuple[Comment, ...]

    @property
    def me(self) -> int:
        assert self.seat is not None, "an onlooker has no seat"
        return self.seat

    @property
    def others(self) -> list[int]:
        return [seat for seat in range(self.settings.players) if seat != self.seat]

    @property
    def turn(self) -> int:
        """The turn's number. An event that ends the game at once begins no turn."""
        return len(self.turns) - (self.phase == OVER and not self.turns[-1].tracks)

    @property
    def is_last_turn(self) -> bool:
        return self.turn == self.length

    @property
    def challenges(self) -> list[Challenge]:
        """This seat's challenges in this turn, in the order in which it answers them."""
        return [c for c in self.turns[-1].challenges if c.involves(self.me)]

    @property
    def free_steps(self) -> int:
        return sum(challenge.pays(self.me).free for challenge in self.challenges)

    @property
    def played(self) -> list[Challenge]:
        """Everybody's challenges that have been answered so far."""
        return [c for turn in self.turns for c in turn.challenges if c.answers]

    def met(self, other: int) -> list[Challenge]:
        """The answered challenges between this seat and another."""
        return [c for c in self.played if c.involves(self.me) and c.other(self.me) == other]

    @property
    def mean_project(self) -> Fraction:
        return Fraction(sum(position.project for position in self.positions), len(self.positions))

    @property
    def grade(self) -> str:
        """The group's grade for the project."""
        reached = [g for g, at in self.settings.milestones.items() if self.mean_project >= at]
        return reached[-1] if reached else "F"

    def failing(self, seat: int) -> list[str]:
        return [t for t in TRACKS if behind(self.positions, seat, t) >= self.settings.gap]


def behind(positions: tuple[Tracks, ...], seat: int, track: str) -> int:
    """How far a player is behind the last of the others on a track."""
    steps = [getattr(position, track) for position in positions]
    return min(steps[:seat] + steps[seat + 1 :]) - steps[seat]
