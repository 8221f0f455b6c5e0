"""The rules of "Humble Shall be Rewarded" (A. P. Wierzbicki, 1992, §1).

Each round A shows i tokens and B shows j, at once. Pairs of numbers are always (A's, B's).
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hrcourse.common.errors import quoted
from hrcourse.play.protocol import IllegalMove, Outcome
from hrcourse.play.settings import setting, validate

Pair = tuple[int, int]
PLAYING, COMPLETED, BANKRUPT, INVALID = "playing", "completed", "bankrupt", "invalid"
# Makes a named tuple in half the usual time, which tells in a tournament.
_new = tuple.__new__


@dataclass(frozen=True)
class Settings:
    """The numbers in the rules. The defaults are the paper's."""

    rounds: int = setting(50, "Rounds", 1, 200)
    tokens: int = setting(5, "Tokens each", 1, 9)
    capital: int = setting(100, "Starting capital", 1, 10_000)
    most_points: int = setting(2, "Most points for a win", 1, 9)
    stake: int = setting(10, "Loser pays winner")
    draw_fee: int = setting(5, "Fee for a draw")
    token_fee: int = setting(2, "Fee per token in a draw")
    token_reward: int = setting(1, "Reward per token kept")
    lucky_winner: int = setting(10, "Lucky bonus, winner")
    lucky_loser: int = setting(20, "Lucky bonus, loser")
    lucky_limit: int = setting(12, "Lucky rounds allowed", 0, 200)
    streak_limit: int = setting(4, "Lucky rounds allowed in a row", 0, 200)
    bankruptcy: bool = setting(True, "Stop when a capital is used up")

    def __post_init__(self) -> None:
        validate(self)

    @cached_property
    def moves(self) -> tuple[int, ...]:
        return tuple(range(self.tokens + 1))

    @cached_property
    def table(self) -> tuple[tuple["Round", ...], ...]:
        """Every possible round, worked out once: table[i][j]."""
        return tuple(tuple(work_out(i, j, self) for j in self.moves) for i in self.moves)


class Round(NamedTuple):
    """What was shown in one round, and what each player got for it."""

    i: int
    j: int
    lucky: bool
    points: Pair
    capital: Pair
    rewards: Pair

    @property
    def gain(self) -> Pair:
        """The net gain in yen: the change in capital, plus the reward."""
        return _add(self.capital, self.rewards)


def points(mine: int, theirs: int, s: Settings) -> int:
    return min(max(mine - theirs, 0), s.most_points)


def capital_change(mine: int, theirs: int, s: Settings) -> int:
    if mine == theirs:
        return -(s.draw_fee + s.token_fee * mine)
    return s.stake if mine > theirs else -s.stake


def is_lucky(i: int, j: int) -> bool:
    return abs(i - j) == 1 and max(i, j) % 2 == 1


def reward_for_keeping(mine: int, s: Settings) -> int:
    return s.token_reward * (s.tokens - mine)


def reward(mine: int, theirs: int, s: Settings) -> int:
    bonus = s.lucky_winner if mine > theirs else s.lucky_loser
    return reward_for_keeping(mine, s) + (bonus if is_lucky(mine, theirs) else 0)


def work_out(i: int, j: int, s: Settings) -> Round:
    pairs = [(rule(i, j, s), rule(j, i, s)) for rule in (points, capital_change, reward)]
    return Round(i, j, is_lucky(i, j), *pairs)


class Score(NamedTuple):
    """Everything that both players know: the rounds so far, and their totals."""

    settings: Settings
    history: tuple[Round, ...]
    points: Pair
    capital: Pair
    rewards: Pair
    lucky: int
    streak: int
    status: str

    @property
    def rounds(self) -> int:
        return len(self.history)

    @property
    def fund(self) -> int:
        """What draws have paid into the fund for next games."""
        return 2 * self.settings.capital - sum(self.capital)

    @property
    def payout(self) -> Pair:
        """What each would take home now. A debt comes out of the rewards."""
        return (0, 0) if self.status == INVALID else _add(self.capital, self.rewards)

    def __repr__(self) -> str:
        totals = "status", "rounds", "points", "capital", "rewards", "payout"
        return "\n".join(f"{name:8}{getattr(self, name)}" for name in totals)


def after(score: Score, i: int, j: int) -> Score:
    """The score one round later. The stopping rules are tested in this order."""
    s, history, won, capital, rewards, lucky, streak, _ = score
    _, _, was_lucky, scored, change, earned = played = s.table[i][j]
    history += (played,)
    won = won[0] + scored[0], won[1] + scored[1]
    capital = capital[0] + change[0], capital[1] + change[1]
    rewards = rewards[0] + earned[0], rewards[1] + earned[1]
    lucky, streak = (lucky + 1, streak + 1) if was_lucky else (lucky, 0)
    if lucky > s.lucky_limit or streak > s.streak_limit:
        status, won = INVALID, (0, 0)
    elif len(history) == s.rounds:
        status = COMPLETED
    elif s.bankruptcy and (capital[0] <= 0 or capital[1] <= 0):
        status = BANKRUPT
    else:
        status = PLAYING
    return _new(Score, (s, history, won, capital, rewards, lucky, streak, status))


def _add(a: Pair, b: Pair) -> Pair:
    return a[0] + b[0], a[1] + b[1]


# The game protocol


class State(NamedTuple):
    score: Score
    hands: tuple[int | None, int | None] = (None, None)


class View(NamedTuple):
    """What a seat may know: the score, who has chosen, and its own closed hand."""

    seat: int | None
    score: Score
    chosen: tuple[bool, bool]
    hand: int | None

    @property
    def round(self) -> int:
        """The round being played, from 1."""
        return len(self.score.history) + 1

    @property
    def moves(self) -> tuple[int, ...]:
        return self.score.settings.moves

    @property
    def mine(self) -> list[int]:
        """What this seat showed in each earlier round."""
        return [played.j if self.seat else played.i for played in self.score.history]

    @property
    def theirs(self) -> list[int]:
        return [played.i if self.seat else played.j for played in self.score.history]


def seats(settings: Settings) -> tuple[str, str]:
    return "A", "B"


def start(settings: Settings, seed: int) -> State:
    capital = settings.capital, settings.capital
    return State(Score(settings, (), (0, 0), capital, (0, 0), 0, 0, PLAYING))


def to_act(state: State) -> list[int]:
    if state.score.status != PLAYING:
        return []
    i, j = state.hands
    return [1] if i is not None else [0] if j is not None else [0, 1]


def options(state: State, seat: int) -> tuple[int, ...]:
    return state.score.settings.moves if seat in to_act(state) else ()


def apply(state: State, seat: int, move: object) -> State:
    score, hands = state.score, state.hands
    over = score.status != PLAYING
    if over or seat not in (0, 1) or hands[seat] is not None:
        raise IllegalMove("the game is over" if over else "that hand is already closed")
    tokens = score.settings.tokens
    if type(move) is not int or not 0 <= move <= tokens:
        raise IllegalMove(f"show a whole number of tokens from 0 to {tokens}, not {quoted(move)}")
    i, j = (hands[0], move) if seat else (move, hands[1])
    if i is None or j is None:
        return _new(State, (score, (i, j)))
    return _new(State, (after(score, i, j), (None, None)))


def view(state: State, seat: int | None) -> View:
    i, j = hands = state.hands
    own = None if seat is None else hands[seat]
    return _new(View, (seat, state.score, (i is not None, j is not None), own))


def outcome(state: State) -> Outcome | None:
    score = state.score
    if score.status == PLAYING:
        return None
    scores = tuple(zip(score.points, score.payout, strict=True))
    return Outcome(score.status, scores, void=score.status == INVALID)
