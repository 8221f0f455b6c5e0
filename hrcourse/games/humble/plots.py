"""Figures for Humble, drawn from the rules."""

from collections import defaultdict
from itertools import accumulate, pairwise
from typing import Any

import sympy as sp
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from hrcourse.common.figures import Picture, literal, one_panel, styled
from hrcourse.common.markup import BLUE, GREEN, GREY, VERMILION
from hrcourse.games.humble import analysis
from hrcourse.games.humble.definition import GAME
from hrcourse.games.humble.dynamic.chain import Outlook
from hrcourse.play.match import Match, RecordOrPath
from hrcourse.play.screens import names

__all__ = [
    "all_outcomes",
    "best_responses",
    "history",
    "regions",
    "responses",
    "survival",
    "weighted_sums",
]

SEAT_STYLES: list[dict[str, Any]] = [{"color": VERMILION}, {"color": BLUE, "linestyle": "--"}]
RINGED: dict[str, Any] = {"s": 130, "facecolors": "none", "edgecolors": GREEN, "linewidths": 2}


@styled
def history(record: RecordOrPath) -> Picture:
    """Both players' points and capital, round by round."""
    match = Match.open(GAME, record)
    score, called = match.state.score, names(match)
    figure = Figure(figsize=(8, 3.1))
    for axes, what, start in zip(
        figure.subplots(1, 2), ["points", "capital"], [0, score.settings.capital], strict=True
    ):
        for seat, style in enumerate(SEAT_STYLES):
            changes = (getattr(played, what)[seat] for played in score.history)
            label = literal(f"{'AB'[seat]}: {called[seat]}")
            axes.plot(list(accumulate(changes, initial=start)), label=label, **style)
        axes.axhline(0, color=GREY, linewidth=0.8)
        axes.set(xlabel="round", ylabel=what)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    figure.axes[0].legend()
    title = f"{'Simulated game' if match.record.simulated else 'Game'} of {score.rounds} rounds"
    figure.suptitle(f"{title}: {score.status}")
    return Picture(figure, f"{title}. Points ended at {score.points}, capital at {score.capital}.")


@styled
def survival(outlook: Outlook) -> Picture:
    """The chances that a game is still going, bankrupt or invalid, round by round."""
    figure, axes = one_panel(6.4, 3.4)
    layers = axes.stackplot(
        range(len(outlook.survival)),
        [outlook.survival, outlook.invalid_by, outlook.bankrupt_by],
        labels=["still going", "invalid", "bankrupt"],
        colors=[f"{GREEN}99", f"{BLUE}66", f"{VERMILION}44"],
    )
    layers[1].set(hatch="///", edgecolor=BLUE, linewidth=0)
    axes.set(
        xlabel="rounds played", ylabel="chance", xlim=(0, len(outlook.survival) - 1), ylim=(0, 1)
    )
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), reverse=True)
    ends = f"{outlook.completed:.1%} completed, {outlook.bankrupt:.1%} bankrupt"
    return Picture(figure, f"Games end {ends} and {outlook.invalid:.1%} invalid.")


@styled
def responses() -> Picture:
    """Figure 1: what each of A's moves earns against each of B's, with Pareto responses ringed."""
    both = analysis.both_objectives()
    figure = Figure(figsize=(8, 6.4))
    for j, axes in zip(both.cols, figure.subplots(2, 3, sharey=True).flat, strict=True):
        earned = both.earnings("A", j)
        axes.scatter(*zip(*earned.values(), strict=True), marker="+", color=VERMILION)
        best = [earned[i] for i in both.pareto_responses("A", j)]
        axes.scatter(*zip(*best, strict=True), **RINGED)
        _label_clusters(axes, {str(i): outcome for i, outcome in earned.items()})
        axes.set(title=f"against {j}", xlabel="points", xticks=[0, 1, 2], xlim=(-0.3, 2.95))
    for axes in figure.axes[::3]:
        axes.set_ylabel("money (yen)")
    summary = "; ".join(f"against {j}: {both.pareto_responses('A', j)}" for j in both.cols)
    return Picture(figure, f"Six plots of money against points. Pareto responses {summary}.")


def _label_clusters(axes: Axes, outcomes: dict[str, tuple[Any, ...]]) -> None:
    """Points one yen apart are too close for a label each, so a stack shares one, top first."""
    stacks: list[list[tuple[str, Any, Any]]] = []
    for name, (x, y) in sorted(outcomes.items(), key=lambda item: (item[1][0], -item[1][1])):
        if stacks and stacks[-1][-1][1] == x and stacks[-1][-1][2] - y <= 1:
            stacks[-1].append((name, x, y))
        else:
            stacks.append([(name, x, y)])
    for stack in stacks:
        middle = float(stack[0][1]), float(stack[0][2] + stack[-1][2]) / 2
        label = ",".join(name for name, _, _ in stack)
        axes.annotate(label, middle, (9, 0), textcoords="offset points", va="center")


@styled
def all_outcomes() -> Picture:
    """Figure 2: every outcome for A, labelled with the cells (i, j) that give it."""
    both = analysis.both_objectives()
    cells = defaultdict(list)
    for cell in both.cells:
        cells[both[cell][0]].append(cell)
    figure, axes = one_panel(8, 7)
    axes.scatter(*zip(*cells, strict=True), marker="+", color=VERMILION)
    solutions = [both[cell][0] for cell in both.pareto_nash()]
    axes.scatter(*zip(*solutions, strict=True), label="Pareto-Nash solution", **RINGED)
    for outcome, giving in cells.items():
        label = " ".join(f"({i},{j})" for i, j in giving)
        place = float(outcome[0]), float(outcome[1])
        axes.annotate(label, place, (9, 0), textcoords="offset points", va="center", fontsize=8.5)
    axes.set(xlabel="A's points", ylabel="A's money (yen)", xticks=[0, 1, 2], xlim=(-0.2, 2.9))
    axes.legend(loc="lower right")
    return Picture(
        figure,
        "A's money against A's points in all 36 cells. Wins by two or more lie between 10 and 13 "
        "yen; lucky wins score one point and lie highest; draws and most losses lie at or below 0.",
    )


@styled
def best_responses(low: int = 0, high: int = 1) -> Picture:
    """Figure 3: best responses in the money game with two moves, and two paths that leave."""
    game = analysis.money_game().restrict([low, high])
    level = analysis.mixed_chance(game)
    figure, axes = one_panel(6.4, 4.4)
    step = [1, 1, 0, 0], [0, level, level, 1]
    axes.plot(*step, label="A's best response", linewidth=2.5, **SEAT_STYLES[0])
    axes.plot(*step[::-1], label="B's best response", linewidth=2.5, **SEAT_STYLES[1])
    for sign in (-1, 1):
        start = level + sign * sp.Rational(1, 25), level
        path = analysis.response_path(game, start, sp.Rational(1, 3), 10)
        for tail, head in pairwise((float(x), float(y)) for x, y in path):
            axes.annotate(
                "", head, tail, arrowprops={"arrowstyle": "->", "shrinkA": 0, "shrinkB": 0}
            )
    corners = [(e.row[0], e.col[0]) for e in game.equilibria()]
    axes.scatter(*zip(*corners, strict=True), label="equilibrium", zorder=3, **RINGED)
    ticks, labels = [0, float(level), 1], ["0", str(level), "1"]
    axes.set(xlabel=f"A's chance of showing {low}", ylabel=f"B's chance of showing {low}")
    axes.set_xticks(ticks, labels)
    axes.set_yticks(ticks, labels)
    axes.set_aspect("equal")
    figure.legend(loc="outside right center")
    return Picture(
        figure,
        f"The two best-response curves cross at ({level}, {level}) and at two corners. Paths that "
        "start just beside the middle crossing climb away from it in steps, to the corners.",
    )


@styled
def weighted_sums(against: int, between: tuple[float, float] = (0, 1)) -> Picture:
    """What each of A's moves is worth against one of B's, as the weight λ on points varies."""
    earned = analysis.weighted_game().earnings("A", against)
    chosen = analysis.both_objectives().pareto_responses("A", against)
    figure, axes = one_panel(6.4, 3.8)
    styles = [(VERMILION, "-"), (BLUE, "--"), (GREEN, "-.")]
    for move, (colour, dashes) in zip(chosen, styles, strict=False):
        ends = [earned[move].subs(analysis.LAMBDA, weight) for weight in between]
        axes.plot(between, ends, dashes, color=colour, label=f"show {move}")
    axes.set(xlabel="λ, the weight on points", ylabel="weighted sum", title=f"against {against}")
    axes.legend()
    lines = "; ".join(f"{move}: {earned[move]}" for move in chosen)
    return Picture(figure, f"A straight line for each Pareto response to {against}. {lines}.")


@styled
def regions() -> Picture:
    """The λ-μ plane, divided according to which cells are pure equilibria."""
    figure, axes = one_panel(5.6, 5.4)
    patches = analysis.patches()
    kinds = list(dict.fromkeys(patch.equilibria for patch in patches))
    colours = dict(zip(kinds, [GREEN, VERMILION, GREY, BLUE], strict=False))
    for patch in patches:
        (left, right), (bottom, top) = (map(float, side) for side in (patch.lam, patch.mu))
        colour = colours[patch.equilibria]
        axes.fill_between([left, right], bottom, top, color=colour, alpha=0.25, linewidth=0)
        if min(right - left, top - bottom) > 0.2:
            pairs = [f"({i},{j})" for i, j in patch.equilibria]
            label = "\n".join(" ".join(pairs[k : k + 2]) for k in range(0, len(pairs), 2))
            axes.text((left + right) / 2, (bottom + top) / 2, label, ha="center", va="center")
    edges = sorted({edge for patch in patches for edge in patch.lam})
    axes.set_xticks(list(map(float, edges)), list(map(str, edges)))
    axes.set_yticks(list(map(float, edges)), list(map(str, edges)))
    axes.set(xlim=(0, 1), ylim=(0, 1), aspect="equal", title="Pure equilibria")
    axes.set(xlabel="λ, A's weight on points", ylabel="μ, B's weight on points")
    return Picture(
        figure,
        f"The unit square, cut at {edges[1]} and {edges[2]} on both axes. With both weights low "
        "there are six pure equilibria, with one high four, and with both high only two.",
    )
