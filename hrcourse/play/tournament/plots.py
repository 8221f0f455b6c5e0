"""The heat map of a tournament's pairings."""

import math
from collections.abc import Sequence
from typing import Any

from matplotlib import colormaps
from matplotlib.figure import Figure

from hrcourse.common.figures import Picture, styled
from hrcourse.common.words import printable
from hrcourse.play.tournament.report import figure as written

MAX_WITH_NUMBERS = 26
MAX_LABEL = 26


@styled
def heat_map(
    names: Sequence[str], values: Sequence[Sequence[float | None]], objective: str, game: str
) -> Picture:
    count = len(names)
    cells = [(v, i, j) for i, row in enumerate(values) for j, v in enumerate(row) if v is not None]
    (low, *worst), (high, *best) = min(cells), max(cells)
    side = min(max(0.5 * count, 2.6), max(7.5, 0.11 * count))
    points = side * 72 / count
    figure = Figure(figsize=(side + 2.6, side + 1.7))
    axes = figure.subplots()
    grid = [[math.nan if value is None else value for value in row] for row in values]
    colours = colormaps["cividis"].with_extremes(bad="#e4e4e4")
    image = axes.imshow(grid, cmap=colours, vmin=low, vmax=high if high > low else low + 1)
    labels = [printable(name, MAX_LABEL) for name in names]
    # Without parse_math, a name with dollar signs would be read as a formula.
    text: dict[str, Any] = {"parse_math": False, "fontsize": min(9.5, 0.8 * points)}
    axes.set_xticks(range(count), labels, rotation=45, ha="right", rotation_mode="anchor", **text)
    axes.set_yticks(range(count), labels, **text)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    axes.set_xlabel("Opponent" + " (blank where it always forfeited)" * (len(cells) < count**2))
    axes.set_title(f"{game} (simulated)", parse_math=False, wrap=True)
    figure.colorbar(image, shrink=0.7, label=f"{objective}: the row's mean for a game")
    decimals = 0 if max(abs(low), abs(high)) >= 10 else 1
    if count <= MAX_WITH_NUMBERS:
        for value, i, j in cells:
            ink = "black" if value - low > (high - low) / 2 else "white"
            size = min(9.5, 0.36 * points)
            axes.text(j, i, written(value, decimals), ha="center", va="center", c=ink, size=size)

    def pairing(value: float, at: Sequence[int]) -> str:
        return f"{written(value)}, for {names[at[0]]} against {names[at[1]]}"

    return Picture(
        figure,
        f"A heat map of each bot's mean {objective.lower()} against each opponent in simulated "
        f"play, with the best bot first. The highest is {pairing(high, best)}, and the lowest "
        f"is {pairing(low, worst)}.",
    )
