"""The result of an experiment, as a paragraph and as a picture."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from hrcourse.common import markup
from hrcourse.common.errors import InputError
from hrcourse.common.figures import Picture
from hrcourse.common.intervals import LEVEL
from hrcourse.common.words import counted
from hrcourse.theory import inference_plots
from hrcourse.theory.inference import Difference


class Finding:
    """`values` has the control's tables and then the variant's, one number for each."""

    def __init__(
        self,
        hypothesis: str,
        measure: str,
        values: Mapping[str, Sequence[float]],
        left_out: Mapping[tuple[str, str], int],
        simulated: bool,
    ) -> None:
        self._hypothesis, self._measure, self.values = hypothesis, measure, values
        self._simulated = simulated
        self._left_out = "; ".join(
            f"{counted(count, 'table')} of “{name}”, where {reason}"
            for (name, reason), count in sorted(left_out.items())
        )
        for name, group in values.items():
            if len(group) < 2:
                raise InputError(
                    f"a comparison needs at least 2 tables in each treatment, and “{name}” has "
                    f"{len(group)}" + f". Left out: {self._left_out}" * bool(left_out)
                )
        self.difference = Difference(*values.values())

    def picture(self) -> Picture:
        """Every table as a dot, and the difference among those that luck alone would give."""
        title = "Simulated: " * self._simulated + self._measure
        return inference_plots.comparison(self.difference, list(self.values), title)

    def _sentences(self) -> list[str]:
        difference, (control, variant) = self.difference, self.values
        means = " and ".join(
            f"{difference.written(fmean(group))} at the {len(group)} tables of “{name}”"
            for name, group in self.values.items()
        )
        return [
            *["Simulated: these tables were played by bots, and say nothing of people."]
            * self._simulated,
            f"Hypothesis: {self._hypothesis}",
            f"Measure: {self._measure}.",
            f"The mean was {means}.",
            f"“{variant}” minus “{control}” is {difference}.",
            self._verdict(),
            f"Left out: {self._left_out}." if self._left_out else "No table was left out.",
        ]

    def _verdict(self) -> str:
        difference = self.difference
        is_rare = difference.p <= LEVEL
        if difference.error and is_rare != difference.is_clear:
            return "The interval and the p-value disagree, so the case is a doubtful one."
        if is_rare:
            side = "higher" if difference.size > 0 else "lower"
            return f"“{list(self.values)[1]}” is {side}, by more than luck would easily explain."
        return "Luck alone could explain that, which does not show that there is no effect."

    def __repr__(self) -> str:
        return "\n".join(self._sentences())

    def _repr_html_(self) -> str:
        return f"<p>{'<br>'.join(map(markup.text, self._sentences()))}</p>"
