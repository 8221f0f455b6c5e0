"""Figures for Military Chess."""

from collections.abc import Mapping

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from hrcourse.common.figures import Picture, literal, one_panel, styled
from hrcourse.common.markup import AMBER, BLUE, GREEN, GREY, VERMILION
from hrcourse.games.military_chess import records
from hrcourse.games.military_chess.definition import GAME
from hrcourse.games.military_chess.experiment.summary import Summary
from hrcourse.games.military_chess.rules.board import CAMP, HEADQUARTERS
from hrcourse.games.military_chess.rules.pieces import NAMES, SHORT_NAMES
from hrcourse.games.military_chess.rules.state import View
from hrcourse.play.match import Match, RecordOrPath

__all__ = ["beliefs", "narrowing", "scores"]

COLOURS = VERMILION, BLUE, GREEN, AMBER


@styled
def narrowing(record: RecordOrPath, seat: int = 0) -> Picture:
    """How many of the opponent's set-ups were still possible at each of a seat's turns."""
    counts = [records.possible(view) for view in records.views(record, seat)]
    figure, axes = one_panel(7, 2.9)
    axes.plot(range(1, len(counts) + 1), counts, "o-", color=BLUE, markersize=4)
    axes.set(xlabel="turn", ylabel="set-ups still possible", yscale="log")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    simulated = Match.open(GAME, record).record.simulated
    axes.set_title("Simulated play" if simulated else "")
    span = f"fall from {counts[0]:,} to {counts[-1]:,}" if counts else "are not yet known"
    label = "Simulated play. " * simulated
    return Picture(figure, f"{label}The possible set-ups {span} in {len(counts)} turns.")


@styled
def beliefs(view: View) -> Picture:
    """The board as a seat sees it, and the chance of each rank for each hidden piece."""
    chances, on = records.beliefs(view), view.public.board
    ranks = [NAMES[rank] for rank in on.army]
    height = max({"mini": 4.4, "two": 6, "four": 9}[on.name], 0.19 * len(chances))
    width = {"mini": 2.6, "two": 3.6, "four": 9}[on.name]
    figure = Figure(figsize=(width + 0.6 * len(ranks) + 0.6, height))
    left, right = figure.subplots(1, 2, width_ratios=[width, 0.6 * len(ranks)])
    _position(left, view)
    grid = [[float(row.get(rank, 0)) for rank in ranks] for row in chances.values()]
    right.imshow(grid or [[0] * len(ranks)], cmap="Blues", vmin=0, vmax=1, aspect="auto")
    for y, row in enumerate(grid):
        for x, chance in enumerate(row):
            colour = "white" if chance > 0.55 else "black"
            words = f"{chance:.0%}" if chance >= 0.005 else "<1%" if chance else ""
            right.text(x, y, words, ha="center", va="center", color=colour, fontsize=9)
    right.set_xticks(range(len(ranks)), ranks, rotation=40, ha="right")
    right.set_yticks(range(len(chances)), list(chances))
    likeliest = (f"{node} {max(row, key=row.__getitem__)}" for node, row in chances.items())
    return Picture(figure, f"The board, and beliefs. The likeliest ranks: {', '.join(likeliest)}.")


def _position(axes: Axes, view: View) -> None:
    on, known = view.public.board, view.known
    for links, width in (on.roads, 0.7), (on.rails, 2.5):
        for a, b in ((a, b) for a, near in enumerate(links) for b in near if a < b):
            xs, ys = zip(on.points[a], on.points[b], strict=True)
            axes.plot(xs, ys, color=GREY, linewidth=width)
    for node, (x, y) in enumerate(on.points):
        piece = view.public.at[node]
        colour = GREY if piece is None else COLOURS[on.owners[piece]]
        hidden = piece is not None and piece not in known
        shape = {CAMP: "circle,pad=0.25", HEADQUARTERS: "square,pad=0.5"}.get(on.kinds[node])
        rank = known.get(-1 if piece is None else piece)
        axes.text(
            x,
            y,
            SHORT_NAMES[rank] if rank else on.names[node],
            ha="center",
            va="center",
            fontsize=9,
            color="white" if hidden else "black" if rank else GREY,
            bbox={
                "boxstyle": shape or "round,pad=0.35",
                "facecolor": colour if hidden else "white",
                "edgecolor": colour,
                "linewidth": 0.6 if piece is None else 2,
            },
        )
    axes.margins(0.06 if on.name == "four" else 0.2, 0.05)
    axes.yaxis.set_inverted(not view.seat)
    axes.xaxis.set_inverted(bool(view.seat))
    axes.axis("off")


@styled
def scores(results: Mapping[str, Summary]) -> Picture:
    """The score of each arm of an experiment, with its 95% interval."""
    figure, axes = one_panel(7.5, 1.2 + 0.42 * len(results))
    axes.axvline(0.5, color=GREY, linestyle="--", linewidth=1)
    for y, result in enumerate(results.values()):
        mean, low, high = result.score.mean, result.score.low, result.score.high
        axes.plot([low, high], [y, y], color=BLUE, linewidth=2)
        axes.plot(mean, y, "o", color=BLUE)
        axes.annotate(f"{mean:.3f}", (mean, y), (0, 6), textcoords="offset points", ha="center")
    axes.set_yticks(range(len(results)), list(map(literal, results)))
    axes.set(ylim=(len(results) - 0.5, -0.8), xlabel="score: 1 for a win, ½ for a draw")
    axes.set_title("Simulated play, with 95% intervals")
    told = "; ".join(f"{name} {result.score}" for name, result in results.items())
    return Picture(figure, f"Simulated scores: {told}.")
