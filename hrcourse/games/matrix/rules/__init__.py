"""Any two-player table of payoffs, played again and again.

Pairs are always (first seat's, second seat's), whichever of them has the rows.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from hrcourse.common.errors import quoted
from hrcourse.games.matrix.rules.board import Action, Board, Role
from hrcourse.games.matrix.rules.gallery import GALLERY, Classic, key_of
from hrcourse.play.protocol import IllegalMove, Outcome
from hrcourse.play.settings import choice, setting, validate

MAX_ROUNDS = 2000
OWN = "Your own game"
TITLES = {key: classic.title for key, classic in GALLERY.items()}


@dataclass(frozen=True)
class Settings:
    """`game` is a name from the gallery, or a table of one's own."""

    game: Any = choice("segal", "Game", TITLES, OWN)
    rounds: int = setting(50, "Rounds", 1, 200)
    uncertain: bool = setting(False, "End by chance, after that many on average")
    swap: bool = setting(False, "Take the other side")

    def __post_init__(self) -> None:
        validate(self)
        named = isinstance(self.game, str)
        game = key_of(self.game) if named else Board.read(self.game).to_json()
        object.__setattr__(self, "game", game)

    @cached_property
    def classic(self) -> Classic:
        named = isinstance(self.game, str)
        return GALLERY[self.game] if named else Classic(OWN, "", Board.read(self.game))

    def side(self, seat: int) -> int:
        """0 if the seat has the rows, and 1 if the columns."""
        return (seat + self.classic.side + self.swap) % 2

    def role(self, seat: int) -> Role:
        return self.classic.board.roles[self.side(seat)]

    def equilibrium(self, seat: int) -> tuple[Fraction, ...]:
        return self.classic.board.equilibrium[self.side(seat)]


class Round(NamedTuple):
    moves: tuple[Action, Action]
    payoffs: tuple[Fraction, Fraction]


class Score(NamedTuple):
    """Everything that both players know."""

    settings: Settings
    history: tuple[Round, ...]
    totals: tuple[Fraction, Fraction]
    over: bool

    @property
    def rounds(self) -> int:
        return len(self.history)

    def moves(self, seat: int) -> list[Action]:
        return [played.moves[seat] for played in self.history]

    def __repr__(self) -> str:
        return f"{self.rounds} rounds, with totals of {self.totals[0]} and {self.totals[1]}"


class State(NamedTuple):
    score: Score
    length: int
    secrets: tuple[int, int]
    hands: tuple[Action | None, Action | None] = (None, None)


class View(NamedTuple):
    """What a seat may know. Its `secret` is a random number of its own, fixed for the game."""

    seat: int | None
    score: Score
    chosen: tuple[bool, bool]
    secret: int | None

    @property
    def round(self) -> int:
        """The round being played, from 1."""
        return self.score.rounds + 1

    @property
    def role(self) -> Role:
        return self.score.settings.role(self.seat or 0)

    @property
    def moves(self) -> tuple[Action, ...]:
        return self.role.actions

    @property
    def mine(self) -> list[Action]:
        """What this seat played in each earlier round."""
        return self.score.moves(self.seat or 0)

    @property
    def theirs(self) -> list[Action]:
        return self.score.moves(0 if self.seat else 1)

    @property
    def payoffs(self) -> list[Fraction]:
        """What this seat got in each earlier round."""
        return [played.payoffs[self.seat or 0] for played in self.score.history]


def seats(settings: Settings) -> tuple[str, str]:
    return "A", "B"


def start(settings: Settings, seed: int) -> State:
    first, second = (Random(f"{seed}/secret/{seat}").getrandbits(48) for seat in (0, 1))
    nothing = Fraction(0), Fraction(0)
    return State(Score(settings, (), nothing, False), _length(settings, seed), (first, second))


def _length(settings: Settings, seed: int) -> int:
    """An uncertain game stops after any round with chance 1/rounds, so it lasts that on average."""
    if not settings.uncertain:
        return settings.rounds
    rng = Random(f"{seed}/length")
    return next((n for n in range(1, MAX_ROUNDS) if not rng.randrange(settings.rounds)), MAX_ROUNDS)


def to_act(state: State) -> list[int]:
    return [] if state.score.over else [s for s, hand in enumerate(state.hands) if hand is None]


def options(state: State, seat: int) -> tuple[Action, ...]:
    return state.score.settings.role(seat).actions if seat in to_act(state) else ()


def apply(state: State, seat: int, move: Any) -> State:
    if seat not in to_act(state):
        raise IllegalMove("the game is over" if state.score.over else "that seat has chosen")
    allowed = options(state, seat)
    if type(move) not in (int, str) or move not in allowed:
        raise IllegalMove(f"play one of {', '.join(map(repr, allowed))}, not {quoted(move)}")
    first, second = (state.hands[0], move) if seat else (move, state.hands[1])
    if first is None or second is None:
        return state._replace(hands=(first, second))
    settings, history, totals, _ = state.score
    won = settings.role(0).payoff(first, second), settings.role(1).payoff(second, first)
    history = (*history, Round((first, second), won))
    totals = totals[0] + won[0], totals[1] + won[1]
    score = Score(settings, history, totals, len(history) == state.length)
    return state._replace(score=score, hands=(None, None))


def view(state: State, seat: int | None) -> View:
    first, second = state.hands
    secret = None if seat is None else state.secrets[seat]
    return View(seat, state.score, (first is not None, second is not None), secret)


def outcome(state: State) -> Outcome | None:
    if not state.score.over:
        return None
    totals = (int(t) if t.denominator == 1 else float(t) for t in state.score.totals)
    return Outcome("completed", tuple((total,) for total in totals))
