"""Figures for the bargaining game: maps, the frontier, and the results of experiments."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

from hrcourse.common.figures import Picture, literal, styled
from hrcourse.common.markup import AMBER, BLUE, GREEN, GREY, VERMILION
from hrcourse.games.bargaining import analysis, score
from hrcourse.games.bargaining.definition import GAME
from hrcourse.games.bargaining.experiments import MEASURES, Results
from hrcourse.games.bargaining.rules.settings import COLOURS, Settings
from hrcourse.play.match import Match, RecordOrPath

__all__ = ["area", "means", "outcome", "spread"]

INKS, PAPER = (VERMILION, BLUE, GREEN, AMBER), "#f6efdc"
SIMULATED = "Simulated play: these bots, not people"


@cache
def _outlines() -> dict[str, Any]:
    """The page's own outlines, which have one state on each line."""
    text = (Path(__file__).parent / "ui" / "outlines.js").read_text(encoding="utf-8")
    return {code: json.loads(shape) for code, shape in re.findall(r"(?m)^(\w+):(\{.*\}),$", text)}


def _tint(ink: str) -> tuple[float, ...]:
    return tuple(0.35 * part + 0.65 for part in to_rgb(ink))


def _map(
    axes: Axes,
    settings: Settings,
    areas: Sequence[Iterable[str]],
    marks: Sequence[tuple[Iterable[str], str]],
) -> None:
    """`marks` gives each side's marked states, and the marker."""
    fills: Mapping[str, Any] = {c: _tint(INKS[k]) for k, area in enumerate(areas) for c in area}
    is_crowded = settings.map == "usa"
    for state, code in enumerate(settings.board.codes):
        shape = _outlines()[code]
        for ring in shape["path"].split("z")[:-1]:
            numbers = list(map(int, re.findall(r"-?\d+", ring)))
            xs, ys = (list(accumulate(numbers[k::2])) for k in (0, 1))
            axes.fill(xs, ys, facecolor=fills.get(code, PAPER), edgecolor="#7c735c", linewidth=0.5)
        x, y = shape.get("tab", shape["at"])
        if "tab" in shape:
            axes.plot(*zip(shape["at"], (x, y), strict=True), color=GREY, linewidth=0.5)
        name = "⌂" * (state in settings.homes) + code
        box = {"color": "white", "pad": 1} if "tab" in shape else None
        axes.text(x, y, name, ha="center", va="top", fontsize=7 if is_crowded else 8.5, bbox=box)
        here = [(k, marker) for k, (marked, marker) in enumerate(marks) if code in marked]
        for place, (side, marker) in enumerate(here):
            across = x + 26 * (place - (len(here) - 1) / 2)
            size = 11 if marker == "*" else 7
            axes.plot(across, y - 14, marker, color=INKS[side], markersize=size, mec="k", mew=0.5)
    axes.set_aspect("equal")
    axes.margins(0.01)
    axes.invert_yaxis()
    axes.axis("off")


@styled
def area(*walls: str | Iterable[str], map: str = "usa") -> Picture:
    """For each set of states that Red alone has chips on, the map with Red's area shaded."""
    settings, walls = Settings(map), walls or ("",)
    figure = Figure(figsize=(8.6, 3.1 * ((len(walls) + 1) // 2) if walls[1:] else 5))
    told = []
    for k, wall in enumerate(walls, 1):
        held = settings.board.listed(settings.board.region(wall))
        inside = sorted(analysis.area(held, map))
        axes = figure.add_subplot((len(walls) + 1) // 2, min(2, len(walls)), k)
        _map(axes, settings, [inside], [(held, "o")])
        axes.set_title(fill(f"Chips on {' '.join(held)}: area {len(inside)}", 45) * bool(held))
        told.append(f"With chips on {' '.join(held) or 'nothing'}, Red has {' '.join(inside)}.")
    return Picture(figure, " ".join(told))


@styled
def outcome(record: RecordOrPath) -> Picture:
    """The states that were paid for and all the prizes, beside the earnings and the frontier."""
    scored, is_simulated = score(record), Match.open(GAME, record).record.simulated
    settings, is_duel = scored.settings, scored.settings.players == 2
    figure = Figure(figsize=(8.8, 4.2))
    left, right = figure.subplots(1, 2, width_ratios=[1.7 if settings.map == "usa" else 1, 1])
    markers = zip(scored.prizes, "*D^s", strict=False)
    _map(left, settings, scored.possessed, list(markers))
    signs = zip(COLOURS, "★◆▲■"[: settings.players], strict=False)
    left.set_title("Prizes: " + ", ".join(f"{sign} {colour}" for colour, sign in signs))

    points = scored.frontier()
    right.plot(*zip(*points, strict=True), ".", color="k", label="frontier" if is_duel else "bound")
    idle, earned = ((amounts[0], sum(amounts[1:])) for amounts in (scored.idle, scored.earnings))
    right.plot(*idle, "ko", markerfacecolor="none", label="nobody moves")
    right.plot(*earned, "X", color=GREEN, markersize=11, label="outcome")
    right.set(xlabel="Red, in cents", ylabel=f"{'Blue' if is_duel else 'The others'}, in cents")
    right.set_title("Simulated play" * is_simulated)
    figure.legend(loc="outside lower right", ncols=3, fontsize=9)
    told = ", ".join(f"{c} {x}¢" for c, x in zip(COLOURS, scored.earnings, strict=False))
    alt = f"The final map, and the frontier. {told}; the total could have been {scored.most}¢."
    return Picture(figure, "Simulated play. " * is_simulated + alt)


def _label(label: object) -> str:
    return literal(fill(str(label), 14))


@styled
def means(results: Results, *measures: str) -> Picture:
    """Each measure's mean under each treatment, with its 95% interval."""
    measures, names = measures or ("destroyed", "ruin"), results.treatments
    found = {measure: [results.mean(measure, name) for name in names] for measure in measures}
    is_scale = all(type(name) is int for name in names)
    places = names if is_scale else list(range(len(names)))
    columns = min(len(found), 2 if is_scale or len(names) <= 3 else 1)
    rows = -(-len(found) // columns)
    figure = Figure(figsize=(8.4, 0.5 + 2.6 * rows))
    for k, (measure, estimates) in enumerate(found.items(), 1):
        axes = figure.add_subplot(rows, columns, k)
        heights, margins = [e.mean for e in estimates], [e.margin for e in estimates]
        axes.errorbar(places, heights, margins, fmt="o", color=BLUE, capsize=4)
        axes.set_xticks(places, list(map(_label, names)))
        axes.set(xlabel=results.varied, title=MEASURES[measure].title, xmargin=0.15)
    figure.suptitle(f"{SIMULATED}. Bars are 95% intervals.", fontsize=10, color="#555")
    told = (
        f"{measure}: " + ", ".join(f"{e} at {name}" for name, e in zip(names, each, strict=True))
        for measure, each in found.items()
    )
    return Picture(figure, f"{SIMULATED}. By {results.varied}, {'; '.join(told)}.")


@styled
def spread(results: Results, measure: str = "total") -> Picture:
    """A histogram of one measure under each treatment, all on the same scale."""
    found = {name: results.values(measure, name) for name in results.treatments}
    bins = np.histogram_bin_edges(np.concatenate(list(found.values())), 30).tolist()
    figure = Figure(figsize=(7.5, 0.9 + 1.25 * len(found)))
    panels = figure.subplots(len(found), 1, sharex=True, sharey=True, squeeze=False)[:, 0]
    for axes, (name, values) in zip(panels, found.items(), strict=True):
        axes.hist(values, bins, color=BLUE)
        axes.text(
            0.02, 0.95, f"{results.varied}: {_label(name)}", transform=axes.transAxes, va="top"
        )
        axes.set_ylabel("games")
    panels[-1].set_xlabel(MEASURES[measure].title)
    figure.suptitle(SIMULATED, fontsize=10, color="#555")
    told = "; ".join(f"{name}: {min(xs):g} to {max(xs):g}" for name, xs in found.items())
    return Picture(figure, f"{SIMULATED}. Histograms of {measure}, by {results.varied}. {told}.")
