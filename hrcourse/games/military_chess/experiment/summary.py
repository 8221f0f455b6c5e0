"""What an arm of the experiment found. The two games of a pair share a deal, so pairs are drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hrcourse.common import markup
from hrcourse.common.errors import InputError
from hrcourse.games.military_chess.experiment.games import Game, Pair

RESAMPLES = 10_000
HEAD = [
    "Bot",
    "Against",
    "Pairs",
    "Score (95% interval)",
    "Won-drawn-lost",
    "Vetoed",
    "Large losses",
]
NOTE = (
    "Simulated play. Vetoed: the share of the bot's moves that a veto changed. "
    "Large losses: in 100 moves, the bot's and then its opponent's."
)


class Estimate(NamedTuple):
    """A mean, with its 95% interval."""

    mean: float
    low: float
    high: float

    def __repr__(self) -> str:
        return f"{self.mean:.3f} ({self.low:.3f} to {self.high:.3f})".replace("-", "−")


def bootstrap(values: Sequence[float]) -> Estimate:
    """The interval holds the middle 95% of the means of samples drawn with replacement."""
    kinds, counts = np.unique(values, return_counts=True)
    # The old generator, because its numbers are the same in every release of numpy.
    drawn = np.random.RandomState(0).multinomial(len(values), counts / len(values), RESAMPLES)
    low, high = np.percentile(drawn @ kinds / len(values), [2.5, 97.5])
    return Estimate(float(np.mean(values)), float(low), float(high))


@dataclass(frozen=True, repr=False)
class Result:
    bot: str
    opponent: str
    seeds: range
    pairs: tuple[Pair, ...]

    @property
    def pair_scores(self) -> list[float]:
        """The bot's mean score in each pair, with 1 for a win and ½ for a draw."""
        return [(red.points + blue.points) / 4 for red, blue in self.pairs]

    @cached_property
    def score(self) -> Estimate:
        return bootstrap(self.pair_scores)

    @property
    def record(self) -> tuple[int, int, int]:
        """Games won, drawn and lost."""
        points = [game.points for pair in self.pairs for game in pair]
        return points.count(2), points.count(1), points.count(0)

    @property
    def veto_rate(self) -> float:
        return self._total.vetoes / max(self._total.moves, 1)

    @property
    def large_losses(self) -> tuple[float, float]:
        """In 100 moves: the bot's, and its opponent's."""
        total = self._total
        return (
            100 * total.large_losses / max(total.moves, 1),
            100 * total.their_large_losses / max(total.their_moves, 1),
        )

    @cached_property
    def _total(self) -> Game:
        return Game(*map(sum, zip(*(game for pair in self.pairs for game in pair), strict=True)))

    def minus(self, other: "Result") -> Estimate:
        """How much more this bot scored than that of another arm, deal by deal."""
        if not isinstance(other, Result) or other.seeds != self.seeds:
            raise InputError("only results from the same deals can be compared pair by pair")
        return bootstrap([a - b for a, b in zip(self.pair_scores, other.pair_scores, strict=True)])

    def row(self) -> list[str]:
        return [
            self.bot,
            self.opponent,
            str(len(self.pairs)),
            repr(self.score),
            "-".join(map(str, self.record)),
            f"{self.veto_rate:.1%}",
            "{:.1f} and {:.1f}".format(*self.large_losses),
        ]

    def __repr__(self) -> str:
        return f"{markup.columns([HEAD, self.row()])}\n{NOTE}"

    def _repr_html_(self) -> str:
        return _html([HEAD, self.row()])


class Results(dict[str, Result]):
    """Several arms, by name."""

    def _grid(self) -> list[list[str]]:
        return [["Arm", *HEAD], *([name, *result.row()] for name, result in self.items())]

    def __repr__(self) -> str:
        return f"{markup.columns(self._grid())}\n{NOTE}"

    def _repr_html_(self) -> str:
        return _html(self._grid())


def _html(grid: list[list[str]]) -> str:
    head, *rows = ([markup.text(cell) for cell in row] for row in grid)
    return f"{markup.table(head, rows)}<p><small>{markup.text(NOTE)}</small></p>"
