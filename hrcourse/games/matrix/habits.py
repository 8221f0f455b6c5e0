"""Finds the patterns in a player's moves that chance would seldom make."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import log
from typing import NamedTuple

from hrcourse.games.matrix.rules import Score

# High enough that fewer than one player in ten who draws by lot is accused of a habit.
ENOUGH_EVIDENCE = 4.5
MAX_ECHO = 10
MAX_SHOWN = 3


class Habit(NamedTuple):
    """In `times` of the `rounds` (from 0) that `when` describes, the player `did` the same thing.

    `expected` is the count that chance would give, and `payoff` their total in those rounds.
    """

    when: str
    did: str
    times: int
    rounds: tuple[int, ...]
    expected: float
    payoff: Fraction

    @property
    def evidence(self) -> float:
        """The logarithm of how much better the habit explains those rounds than chance does."""
        n, k = len(self.rounds), self.times
        if k <= self.expected or not self.expected:
            return 0.0
        misses = (n - k) * log((n - k) / (n - self.expected)) if k < n else 0.0
        return k * log(k / self.expected) + misses

    def __repr__(self) -> str:
        said = f"{self.when} {self.did} in {self.times} rounds of {len(self.rounds)}".strip()
        return f"{said[0].upper()}{said[1:]}, where chance would make it about {self.expected:.0f}."


class Trial(NamedTuple):
    """One round's evidence for one habit."""

    when: str
    did: str
    happened: bool
    chance: float


def habits(score: Score, seat: int = 0, who: str = "you") -> list[Habit]:
    """The strongest habits. None is shown that only retells a stronger one."""
    kept: list[Habit] = []
    explained: set[int] = set()
    for habit in suspects(score, seat, who):
        is_new = 2 * len(explained.intersection(habit.rounds)) <= len(habit.rounds)
        if habit.evidence >= ENOUGH_EVIDENCE and (is_new or not habit.when):
            kept.append(habit)
            explained |= set(habit.rounds) if habit.when else set()
    return kept[:MAX_SHOWN]


def suspects(score: Score, seat: int, who: str) -> list[Habit]:
    """Every pattern that is looked for, those with most evidence first."""
    trials: dict[tuple[str, str], dict[int, Trial]] = defaultdict(dict)
    for k, trial in _trials(score, seat, who):
        trials[trial.when, trial.did][k] = trial
    found = [
        Habit(
            when,
            f"{who} {did}",
            sum(trial.happened for trial in rounds.values()),
            tuple(rounds),
            sum(trial.chance for trial in rounds.values()),
            sum((score.history[k].payoffs[seat] for k in rounds), Fraction(0)),
        )
        for (when, did), rounds in trials.items()
    ]
    return sorted(found, key=lambda habit: -habit.evidence)


def _trials(score: Score, seat: int, who: str) -> Iterator[tuple[int, Trial]]:
    role, mine, theirs = score.settings.role(seat), score.moves(seat), score.moves(1 - seat)
    value, safe = role.maximin
    # A lean to one action is judged against the safe mixture. Any other habit is judged against
    # the player's own shares, or it would only be that lean again.
    shares = {action: count / len(mine) for action, count in Counter(mine).items()}
    for k, move in enumerate(mine):
        if role.is_opposed:
            for action, chance in zip(role.actions, safe, strict=True):
                yield k, Trial("", f"played {action}", move == action, max(float(chance), 0.02))
        if not k:
            continue
        cues = [f"after playing {mine[k - 1]},", f"after the other played {theirs[k - 1]},"]
        if k > 1:
            twice = mine[k - 2] == mine[k - 1]
            before = f"{mine[k - 1]} twice" if twice else f"{mine[k - 2]} and then {mine[k - 1]}"
            cues.append(f"after playing {before},")
        for cue in cues:
            for action, share in shares.items():
                yield k, Trial(cue, f"played {action}", move == action, share)
        last, stay = score.history[k - 1].payoffs[seat], shares[mine[k - 1]]
        results = ["after a win," if last > value else "after a loss,"] * (last != value)
        for cue in ["from one round to the next,", *(results if role.is_opposed else [])]:
            yield k, Trial(cue, "kept the same move", move == mine[k - 1], stay)
            yield k, Trial(cue, "changed move", move != mine[k - 1], 1 - stay)
        if theirs[k - 1] in shares:
            copied = move == theirs[k - 1]
            cue = "from one round to the next,"
            yield k, Trial(cue, "copied the other's move", copied, shares[theirs[k - 1]])
        for lag in range(3, min(k, MAX_ECHO) + 1):
            did = f"repeated the move of {lag} rounds before"
            yield k, Trial("as if in a cycle,", did, move == mine[k - lag], shares[mine[k - lag]])
