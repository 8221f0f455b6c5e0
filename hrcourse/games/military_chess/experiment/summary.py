"""Sums up the arms of the experiment. A pair's games share a deal, so pairs are resampled."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from operator import sub

from hrcourse.common import markup
from hrcourse.common.errors import InputError
from hrcourse.common.intervals import Estimate
from hrcourse.games.military_chess.experiment.games import Counts, Pair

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


class _Tabulated(ABC):
    @abstractmethod
    def _grid(self) -> list[list[str]]: ...

    def __repr__(self) -> str:
        return f"{markup.columns(self._grid())}\n{NOTE}"

    def _repr_html_(self) -> str:
        head, *rows = self._grid()
        return f"{markup.text_table(head, rows)}<p><small>{markup.text(NOTE)}</small></p>"


@dataclass(frozen=True, repr=False)
class Summary(_Tabulated):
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
        return Estimate.bootstrapped(self.pair_scores)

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
    def _total(self) -> Counts:
        return Counts(*map(sum, zip(*(game for pair in self.pairs for game in pair), strict=True)))

    def minus(self, other: "Summary") -> Estimate:
        """How much more this bot scored than that of another arm, deal by deal."""
        if not isinstance(other, Summary) or other.seeds != self.seeds:
            raise InputError("only results from the same deals can be compared pair by pair")
        return Estimate.bootstrapped(list(map(sub, self.pair_scores, other.pair_scores)))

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

    def _grid(self) -> list[list[str]]:
        return [HEAD, self.row()]


class Summaries(_Tabulated, dict[str, Summary]):
    """Several arms, by name."""

    def _grid(self) -> list[list[str]]:
        return [["Arm", *HEAD], *([name, *result.row()] for name, result in self.items())]
