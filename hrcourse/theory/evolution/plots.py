"""Diagrams of trust, and of populations."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import sympy as sp
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from hrcourse.common.errors import InputError, quoted
from hrcourse.common.figures import Picture, one_panel, styled
from hrcourse.common.markup import AMBER, BLUE, GREEN, GREY, VERMILION
from hrcourse.theory import inputs, risk
from hrcourse.theory.evolution.finite import Population
from hrcourse.theory.evolution.flow import basins, replicator
from hrcourse.theory.evolution.stability import stable_strategies
from hrcourse.theory.game.arguments import shared_table
from hrcourse.theory.game.game import Game
from hrcourse.theory.hunt import Hunt
from hrcourse.theory.inputs import Player, Strategy
from hrcourse.theory.plots import BELOW, RING, SIDES, fitted, floats

__all__ = ["flow", "history", "hunts", "trust"]

CORNERS = np.array([[0.5, 3**0.5 / 2], [0, 0], [1, 0]])
LINES = [(VERMILION, "-"), (BLUE, "--"), (GREEN, "-."), (AMBER, ":"), (GREY, "-"), ("k", "--")]
MAX_STARTS = 100


@styled
def trust(game: Game, player: Player = "row") -> Picture:
    """What each of a player's actions earns as their trust grows, and where the choice flips."""
    flip, side = risk.threshold(game, player), game.side(player)
    own, cells = floats(game, side), list(risk.deviation_losses(game))
    mine, theirs = ([cell[s] for cell in cells] for s in (side, 1 - side))
    figure, axes = one_panel(5.4, 3.7)
    for action, style in zip(mine, SIDES, strict=True):
        row = own[game.actions(side).index(action)]
        ends = [row[game.actions(1 - side).index(other)] for other in reversed(theirs)]
        axes.plot([0, 1], ends, linewidth=2.2, label=f"playing {fitted(action)}", **style)
    height = ends[0] + (ends[1] - ends[0]) * float(flip)
    axes.scatter([float(flip)], [height], zorder=3, **RING)
    for action, style, span in zip(mine, SIDES, [(float(flip), 1), (0, float(flip))], strict=True):
        axes.axvspan(*span, color=style["color"], alpha=0.08, linewidth=0)
        words = f"{fitted(action, 10)} is better" * (span[1] - span[0] > 0.2)
        axes.text(sum(span) / 2, 1.02, words, ha="center", transform=axes.get_xaxis_transform())
    axes.set_xticks([0, float(flip), 1], ["0", _short(flip), "1"])
    axes.set(xlim=(0, 1), ylabel="expected payoff")
    axes.set_xlabel(f"trust: the chance that the other plays {fitted(theirs[0])}")
    figure.legend(**BELOW)
    return Picture(figure, f"Two lines that cross at {flip}. Above that, {mine[0]} earns more.")


def _short(number: sp.Rational) -> str:
    return str(number) if len(str(number)) < 8 else f"{float(number):.3f}"


@styled
def flow(game: Game, starts: Sequence[Strategy] | None = None, time: object = None) -> Picture:
    """Replicator paths: against time for two actions, and in a triangle for three."""
    A = shared_table(game, 2, 3)
    if starts is None:
        starts = _evenly(len(A))
    if not 0 < len(starts := inputs.listed(starts, "the starts")) <= MAX_STARTS:
        raise InputError(f"give from 1 to {MAX_STARTS} starts")
    paths = [replicator(game, start, time) for start in starts]
    figure = Figure(figsize=(5.4, 3.7) if len(A) == 2 else (4.8, 4.6))
    draw = _against_time if len(A) == 2 else _triangle
    alt = draw(figure.subplots(), game, paths)
    if figure.axes[0].get_legend_handles_labels()[0]:
        figure.legend(**BELOW)
    return Picture(figure, alt)


def _evenly(actions: int) -> list[Strategy]:
    if actions == 2:
        return [[sp.Rational(k, 24), sp.Rational(24 - k, 24)] for k in range(1, 24, 2)]
    parts = [(i, j, 7 - i - j) for i in range(1, 6) for j in range(1, 7 - i)]
    return [[sp.Rational(k, 7) for k in part] for part in parts]


def _against_time(axes: Axes, game: Game, paths: list[Any]) -> str:
    for times, shares in paths:
        axes.plot(times, shares[:, 0], **SIDES[int(shares[-1, 0] < shares[0, 0])])
    found = basins(game)
    inner = {x for basin in found.values() for x in basin.boundary} | set(found)
    for rest in inner - {0, 1}:
        axes.axhline(float(rest), color=GREY, linestyle=":", label="the mixed equilibrium")
    marks = sorted({sp.S.Zero, sp.S.One} | inner)
    axes.set_yticks(list(map(float, marks)), list(map(_short, marks)))
    axes.set(xlabel="time", ylabel=f"share who play {fitted(game.rows[0])}", xlim=(0, times[-1]))
    said = (f"from between {b.start} and {b.end} it tends to {end}" for end, b in found.items())
    return f"The share who play {game.rows[0]}: {'; '.join(said) or 'it never changes'}."


def _triangle(axes: Axes, game: Game, paths: list[Any]) -> str:
    axes.fill(*CORNERS.T, facecolor=f"{BLUE}11", edgecolor=GREY)
    for _, shares in paths:
        points = shares @ CORNERS
        axes.plot(*points.T, color=BLUE, linewidth=1)
        axes.plot(*points[0], "o", markersize=3, color=BLUE)
        gone = np.linalg.norm(points - points[0], axis=1)
        if k := int(np.argmax(gone > 0.06)):
            arrow = {"arrowstyle": "-|>", "color": BLUE, "shrinkA": 0, "shrinkB": 0}
            axes.annotate("", tuple(points[k]), tuple(points[k - 1]), arrowprops=arrow)
    if stable := stable_strategies(game):
        places = np.array([[x.get(a, 0) for a in game.rows] for x in stable], dtype=float)
        axes.scatter(*(places @ CORNERS).T, label="evolutionarily stable", zorder=3, **RING)
    for action, (x, y) in zip(game.rows, CORNERS, strict=True):
        axes.text(x, y + (0.06 if y else -0.09), f"all {fitted(action, 12)}", ha="center")
    axes.set(aspect="equal", xlim=(-0.12, 1.12), ylim=(-0.12, 0.98))
    axes.set_axis_off()
    rings = f"Rings mark the stable strategies, {stable}." if stable else "No strategy is stable."
    return f"Paths in a triangle with a corner for each action. {rings}"


@styled
def history(population: Population, start: int, steps: int, seed: int = 0) -> Picture:
    """A simulated run, beside the exact share of time that the long run gives to each count."""
    if not isinstance(population, Population):
        raise InputError(f"expected a Population, not {quoted(population)}")
    counts, exact = population.run(start, steps, seed), list(map(float, population.long_run()))
    levels, action = range(len(exact)), population.game.rows[0]
    figure = Figure(figsize=(7.6, 3.4))
    run, shares = figure.subplots(1, 2, sharey=True, width_ratios=[3, 1])
    run.plot(counts, color=VERMILION, linewidth=0.6)
    run.set(title="A simulated run", xlabel="step", ylabel=f"members who play {fitted(action)}")
    run.yaxis.set_major_locator(MaxNLocator(integer=True))
    shares.barh(levels, exact, color=f"{BLUE}66", label="exact")
    seen = np.bincount(counts, minlength=len(exact)) / len(counts)
    shares.scatter(seen, levels, 14, VERMILION, label="this run", zorder=3, clip_on=False)
    shares.set(title="The long run", xlabel="share of the time")
    figure.legend(loc="outside lower right", ncols=2, fontsize=9.5)
    return Picture(
        figure,
        f"A simulated run, in which on average {np.mean(counts):.1f} of {population.size} play "
        f"{action}. In the long run the average is {np.dot(levels, exact):.1f}.",
    )


@styled
def hunts(*several: Hunt) -> Picture:
    """What the stag gains over the hare at each trust, in up to six hunts."""
    if not 0 < len(several) <= len(LINES) or not all(isinstance(h, Hunt) for h in several):
        raise InputError(f"give from 1 to {len(LINES)} hunts, as in hunts(Hunt(5, 3, 4, 3))")
    figure, axes = one_panel(5.6, 4.1)
    axes.axhline(0, color=GREY, linewidth=0.8)
    p, trusts, said = sp.Symbol("p"), [sp.Rational(k, 100) for k in range(101)], []
    for hunt, (colour, dashes) in zip(several, LINES, strict=False):
        gain = sp.Poly(hunt.earnings(p) - hunt.hare, p)
        name = f"{hunt.needed} of {hunt.hunters} needed" + ", shared" * hunt.shared
        x, y = np.array([trusts, list(map(gain.eval, trusts))], dtype=float)
        axes.plot(x, y, color=colour, linestyle=dashes, linewidth=2, label=name)
        flips = [] if gain.is_zero else list(map(float, hunt.thresholds()))
        axes.scatter(flips, [0] * len(flips), 30, colour, zorder=3)
        said.append(f"{name}: {' and '.join(f'{flip:.2f}' for flip in flips) or 'nowhere'}")
    axes.set(xlabel="trust: each other hunter's chance of chasing the stag", xlim=(0, 1))
    axes.set_ylabel("what the stag gains over the hare")
    figure.legend(**BELOW)
    return Picture(figure, f"A curve for each hunt. Where they cross zero: {'; '.join(said)}.")
