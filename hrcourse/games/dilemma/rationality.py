"""Play rationality as a model: which weights on the tracks best explain a player's choices?

A player values a step on each track at its weight, and so a free step at the largest weight. The
chance of an option is proportional to exp(care × its expected value): with no care, choices are
random, and with much, the best is nearly always taken. The player expects a cooperative answer on
a card as often as the others have given one so far, starting from one of each.

The model covers steps and answers. It leaves out the choice of card and target, Sleep, and
punishment. The estimate is the point of a grid that makes the choices seen most likely.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import exp, log, log1p
from typing import NamedTuple, TypeAlias

from hrcourse.common import markup
from hrcourse.games.dilemma.rules.board import Turn
from hrcourse.games.dilemma.rules.cards import COOPERATE, DEFECT, PAYS, TRACKS, Tracks

Weights: TypeAlias = tuple[float, ...]

GRID = 30  # weights are tried in steps of 1/30, which has both tenths and thirds
CARES = (0.0, *(2 ** (k / 4) for k in range(-4, 21)))
# Falls in log-likelihood that chance exceeds one time in twenty, with one free weight and with two.
ONE_WEIGHT, TWO_WEIGHTS = 1.92, 3.0


class Edge(NamedTuple):
    """The Project steps and free steps that one answer is expected to bring beyond the other."""

    project: float
    free: float

    def worth(self, weights: Weights) -> float:
        return self.project * weights[0] + self.free * max(weights)


class Evidence(NamedTuple):
    """How often each track was chosen, and the edge of each answer given over the one not given."""

    tracks: Weights
    answers: tuple[Edge, ...]

    @property
    def choices(self) -> int:
        return round(sum(self.tracks)) + len(self.answers)


def expectation(turns: Iterable[Turn], seat: int, card: str) -> float:
    """The chance that the next answer on this card is cooperative, by the others' record."""
    given = [
        answer
        for turn in turns
        for c in turn.challenges
        if c.card == card
        for who, answer in zip((c.challenger, c.target), c.answers, strict=False)
        if who != seat
    ]
    return (given.count(COOPERATE) + 1) / (len(given) + 2)


def edge(card: str, answer: str, chance: float) -> Edge:
    """Of an answer over the other, against somebody who cooperates with this chance."""
    other = DEFECT if answer == COOPERATE else COOPERATE

    def expected(mine: str, kind: int) -> float:
        pays = PAYS[card]
        return chance * pays[mine + COOPERATE][kind] + (1 - chance) * pays[mine + DEFECT][kind]

    return Edge(*(expected(answer, kind) - expected(other, kind) for kind in (0, 1)))


def evidence(games: Iterable[tuple[Sequence[Turn], int]]) -> Evidence:
    """From the turns of some games, each with the player's seat.

    A turn's free steps count as one choice, shared among the tracks as the steps were.
    """
    tracks, answers = dict.fromkeys(TRACKS, 0.0), []
    for turns, seat in games:
        for number, turn in enumerate(turns):
            if turn.tracks:
                tracks[turn.tracks[seat]] += 1
            if turn.steps and (placed := sum(turn.steps[seat])):
                for track, steps in zip(TRACKS, turn.steps[seat], strict=True):
                    tracks[track] += steps / placed
            for c in turn.challenges:
                if c.answers and c.involves(seat):
                    chance = expectation(turns[:number], seat, c.card)
                    answers.append(edge(c.card, c.seen_by(seat)[0], chance))
    return Evidence(tuple(tracks.values()), tuple(answers))


def track_chances(weights: Weights, care: float) -> list[float]:
    appeal = [exp(care * (weight - max(weights))) for weight in weights]
    return [each / sum(appeal) for each in appeal]


def log_chance(advantage: float) -> float:
    """Of the option that is this far ahead of the only other one."""
    return min(advantage, 0) - log1p(exp(-abs(advantage)))


class Candidate(NamedTuple):
    likelihood: float  # its logarithm
    weights: Weights
    care: float


def _candidates(seen: Evidence, tried: Iterable[Weights]) -> Iterator[Candidate]:
    """Each of these weights, with the care that suits it best."""
    edges = Counter(seen.answers).items()

    @cache  # answers depend on only two of the weights
    def of_answers(project: float, free: float) -> float:
        return sum(n * log_chance(e.project * project + e.free * free) for e, n in edges)

    def candidate(weights: Weights, care: float) -> Candidate:
        chances = track_chances(weights, care)
        of_steps = sum(n * log(chance) for n, chance in zip(seen.tracks, chances, strict=True))
        return Candidate(
            of_steps + of_answers(care * weights[0], care * max(weights)), weights, care
        )

    for weights in tried:
        yield max(candidate(weights, care) for care in CARES)


@dataclass(frozen=True, repr=False)
class Fit:
    """`explained` is 0 if the model does no better than blind guessing, and 1 if it is never wrong.

    `ranges` hold the values of each weight that the choices do not rule out. `said` is the share
    of the opening points on each track, and `said_explains` is as `explained`, for those weights.
    """

    weights: Weights
    ranges: tuple[tuple[float, float], ...]
    care: float
    choices: int
    explained: float
    said: Weights
    said_explains: float
    said_fits: bool
    label: str = ""

    @property
    def head(self) -> list[str]:
        return ["Weight on", "Said", "Shown by the choices"]

    @property
    def rows(self) -> list[list[str]]:
        parts = zip(TRACKS, self.said, self.weights, self.ranges, strict=True)
        return [
            [track.title(), f"{said:.2f}", f"{weight:.2f} ({low:.2f} to {high:.2f})"]
            for track, said, weight, (low, high) in parts
        ]

    @property
    def is_telling(self) -> bool:
        return any(span != (0, 1) for span in self.ranges)

    @property
    def verdict(self) -> str:
        if not self.is_telling:
            return f"No weights explain these {self.choices} choices clearly better than guessing."
        agreement = "could be luck" if self.said_fits else "is too large to be luck"
        return (
            f"The best weights explain {self.explained:.0%} of {self.choices} choices, on a scale "
            f"where blind guessing has 0%. The opening points explain {self.said_explains:.0%}, "
            f"and the difference {agreement}."
        )

    def __repr__(self) -> str:
        return "\n".join([markup.columns([self.head, *self.rows]), self.label + self.verdict])

    def _repr_html_(self) -> str:
        words = markup.text(self.label + self.verdict)
        return f"{markup.table(self.head, self.rows)}<p>{words}</p>"


def _span(values: Sequence[float]) -> tuple[float, float]:
    """A point of the grid stands for all that are nearest to it."""
    return max(0.0, min(values) - 0.5 / GRID), min(1.0, max(values) + 0.5 / GRID)


def fit(seen: Evidence, allocation: Tracks, label: str = "") -> Fit:
    grid = [
        (p / GRID, g / GRID, (GRID - p - g) / GRID)
        for p in range(GRID + 1)
        for g in range(GRID + 1 - p)
    ]
    said = tuple(points / sum(allocation) for points in allocation)
    *candidates, stated = _candidates(seen, [*grid, said])
    # Among equals, as for a player with no care at all, the most even weights claim least.
    best = max(candidates, key=lambda c: (round(c.likelihood, 9), -max(c.weights)))
    plausible = [c.weights for c in candidates if c.likelihood >= best.likelihood - ONE_WEIGHT]
    guessing = -sum(seen.tracks) * log(len(TRACKS)) - len(seen.answers) * log(2)
    return Fit(
        best.weights,
        tuple(map(_span, zip(*plausible, strict=True))),
        best.care,
        seen.choices,
        max(0.0, 1 - best.likelihood / guessing),
        said,
        max(0.0, 1 - stated.likelihood / guessing),
        stated.likelihood >= best.likelihood - TWO_WEIGHTS,
        label,
    )
