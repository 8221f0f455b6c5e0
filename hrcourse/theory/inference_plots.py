"""Pictures of a comparison between two treatments, and of how often one succeeds."""

from collections import Counter
from collections.abc import Sequence
from textwrap import fill

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hrcourse.common.errors import InputError
from hrcourse.common.figures import Picture, one_panel, styled
from hrcourse.common.markup import BLUE, GREY, VERMILION
from hrcourse.theory.inference import Difference

ROWS, BARS = 30, 41


@styled
def comparison(difference: Difference, names: Sequence[str], title: str) -> Picture:
    figure = Figure(figsize=(8.4, 3.6))
    tables, deals = figure.subplots(1, 2)
    _dots(tables, difference)
    tables.set_xticks([0, 1], [fill(name, 20) for name in names], parse_math=False)
    tables.set_title("A dot for each table, and the means")
    _deals(deals, difference)
    figure.suptitle(fill(title, 80), parse_math=False)
    means = (difference.written(g.mean()) for g in (difference.control, difference.variant))
    said = " and ".join(f"{mean} for {name}" for mean, name in zip(means, names, strict=True))
    return Picture(figure, f"{title}: {said}. The difference is {difference}.")


def _dots(axes: Axes, difference: Difference) -> None:
    groups = difference.control, difference.variant
    step = np.ptp(np.concatenate(groups)) / ROWS or 1
    rows = [np.round(group / step) for group in groups]
    gap = min(0.06, 0.8 / max(max(Counter(each).values()) for each in rows))
    for x, (group, row, colour) in enumerate(zip(groups, rows, (BLUE, VERMILION), strict=True)):
        for level in set(row):
            level_with = group[row == level]
            offsets = gap * (np.arange(len(level_with)) - (len(level_with) - 1) / 2)
            axes.plot(x + offsets, level_with, "o", color=colour, markersize=5, alpha=0.7)
        axes.hlines(group.mean(), x - 0.42, x + 0.42, color="black")
    axes.set_xlim(-0.55, 1.55)


def _deals(axes: Axes, difference: Difference) -> None:
    shuffled = difference.shuffled
    reach = max(abs(shuffled).max(), abs(difference.size)) or 1
    # A coarse measure allows few differences. Each then has its own bar, or they would look ragged.
    steps = 10**9 if len(np.unique(np.round(shuffled / reach, 9))) <= 4 * BARS else BARS // 2
    places = np.round(steps * shuffled / reach) / steps
    found, counts = np.unique(places, return_counts=True)
    width = 0.8 * reach * max(0.01, min(np.diff(found), default=0.1))
    axes.bar(found * reach, 100 * counts / len(shuffled), width, color=GREY)
    axes.axvline(difference.size, color=VERMILION, linewidth=2, label="the real deal")
    axes.axvline(-difference.size, color=VERMILION, linestyle=":", label="as far the other way")
    axes.set(title="Other deals, if the treatment did nothing", xlabel="difference")
    axes.set_ylabel("% of deals")
    axes.margins(y=0.3)
    axes.legend(loc="upper center", ncols=2, fontsize=8, frameon=True, framealpha=1)


@styled
def classes(differences: Sequence[Difference], truth: float) -> Picture:
    """The intervals of many simulated classes, in which the true effect is known."""
    if not differences:
        raise InputError("give the difference of at least one class")
    figure, axes = one_panel(8.4, 3.4)
    for is_clear, colour, face, label in [
        (True, VERMILION, VERMILION, "a clear difference"),
        (False, GREY, "white", "not clear"),
    ]:
        chosen = {k: d for k, d in enumerate(differences, 1) if d.is_clear == is_clear}
        ends = np.array([d.interval for d in chosen.values()]).reshape(-1, 2)
        axes.vlines(list(chosen), ends[:, 0], ends[:, 1], color=colour)
        sizes = [d.size for d in chosen.values()]
        axes.plot(list(chosen), sizes, "o", color=colour, markerfacecolor=face, label=label)
    axes.axhline(0, color="black", linewidth=0.8)
    axes.axhline(truth, color=BLUE, linestyle="--", label="the true effect")
    clear = sum(d.is_clear for d in differences)
    covering = sum(d.interval[0] <= truth <= d.interval[1] for d in differences)
    title = (
        f"Simulated. Of {len(differences)} classes, {clear} find a clear difference, "
        f"and {covering} have the truth in their interval"
    )
    axes.set(title=title, xlabel="class", ylabel="difference")
    figure.legend(loc="outside lower center", ncols=3)
    return Picture(figure, f"{title}.")
