"""The games of an experiment, and their means with 95% intervals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from hrcourse.common import markup
from hrcourse.common.errors import InputError, quoted
from hrcourse.common.intervals import Estimate, Limits
from hrcourse.games.bargaining.experiments.measures import MEASURES
from hrcourse.games.bargaining.experiments.valleys import Valley, deepest
from hrcourse.play.record import Record

if TYPE_CHECKING:
    import pandas

SHOWN = ("red", "blue", "destroyed", "efficiency", "conflict", "ruin")
LABEL = "Simulated play, which describes these bots and not people."


class Trial(NamedTuple):
    record: Record
    measures: Mapping[str, float]
    limits: Mapping[str, Limits]


@dataclass(frozen=True, repr=False)
class Results:
    """Each treatment's games, in the same order. `varied` is the setting, if it was a sweep."""

    trials: Mapping[Any, Sequence[Trial]]
    varied: str = "treatment"

    @property
    def treatments(self) -> list[Any]:
        return list(self.trials)

    @property
    def games(self) -> int:
        """Under each treatment."""
        return len(next(iter(self.trials.values())))

    def _under(self, treatment: object) -> Sequence[Trial]:
        if treatment not in self.treatments:
            known = ", ".join(map(repr, self.treatments))
            raise InputError(f"there is no treatment {quoted(treatment)}; there are {known}")
        return self.trials[treatment]

    def records(self, treatment: object) -> list[Record]:
        return [trial.record for trial in self._under(treatment)]

    def values(self, measure: str, treatment: object) -> list[float]:
        """One number for each game."""
        if measure not in list(MEASURES):
            known = ", ".join(MEASURES)
            raise InputError(f"there is no measure {quoted(measure)}; there are {known}")
        return [trial.measures[measure] for trial in self._under(treatment)]

    def limits(self, measure: str, treatment: object) -> Limits:
        """Bounds on what the rules allow one game to give."""
        lows, highs = zip(*(trial.limits[measure] for trial in self._under(treatment)), strict=True)
        return min(lows), max(highs)

    def mean(self, measure: str, treatment: object) -> Estimate:
        return Estimate.of(self.values(measure, treatment), self.limits(measure, treatment))

    def change(self, measure: str, before: object, after: object) -> Estimate:
        """How much a measure rises from one treatment to another, compared game by game."""
        pairs = zip(self.values(measure, before), self.values(measure, after), strict=True)
        (old_low, old_high), (low, high) = (self.limits(measure, t) for t in (before, after))
        return Estimate.of([new - old for old, new in pairs], (low - old_high, high - old_low))

    def valley(self, treatment: object) -> Valley:
        """Whether total earnings have a valley between two peaks."""
        return deepest(self.values("total", treatment))

    def frame(self) -> "pandas.DataFrame":
        """One row for each game. Rows with the same `game` have the same seed and bots."""
        import pandas

        return pandas.DataFrame(
            {
                "treatment": name,
                "game": number,
                "simulated": True,
                "red_bot": record.players[0].name,
                "blue_bot": record.players[1].name,
                **measures,
            }
            for name, trials in self.trials.items()
            for number, (record, measures, _) in enumerate(trials)
        )

    def _table(self) -> tuple[str, list[str], list[list[str]]]:
        rows = [[str(name), *(repr(self.mean(m, name)) for m in SHOWN)] for name in self.trials]
        caption = f"{LABEL} Means of {self.games:,} games each, with 95% intervals."
        return caption, [self.varied, *SHOWN], rows

    def __repr__(self) -> str:
        caption, head, rows = self._table()
        return f"{caption}\n{markup.columns([head, *rows])}"

    def _repr_html_(self) -> str:
        caption, head, rows = self._table()
        head = [head[0], *(MEASURES[measure].title for measure in head[1:])]
        cells = ([markup.text(cell).replace(" ± ", "&nbsp;±&nbsp;") for cell in r] for r in rows)
        return f"<p>{caption}</p>" + markup.table(list(map(markup.text, head)), cells, "right")
