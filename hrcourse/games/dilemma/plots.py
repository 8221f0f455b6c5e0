"""Figures for the Student's Dilemma."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hrcourse.common.errors import InputError
from hrcourse.common.figures import Picture, literal, one_panel, styled
from hrcourse.common.markup import AMBER, BLUE, GREEN, GREY, VERMILION
from hrcourse.games.dilemma import analysis, rules
from hrcourse.games.dilemma.definition import GAME
from hrcourse.games.dilemma.rationality import Fit
from hrcourse.games.dilemma.rules import board
from hrcourse.games.dilemma.rules.cards import CHALLENGES, COOPERATE, DEFECT, TITLES, TRACKS
from hrcourse.play.match import Match, RecordOrPath
from hrcourse.theory import Game, symmetric

__all__ = ["cards_played", "cooperation", "game_map", "history", "weights"]

SEATS = list(zip([VERMILION, BLUE, GREEN, AMBER, "#b162ad", GREY], "oD^sP_", strict=True))
TINTS = {"dilemma": "#fbe0d0", "hunt": "#d9e9f5", "chicken": "#fdf0c9", "harmony": "#d8f0e7"}
BELOW: dict[str, Any] = {"loc": "outside lower center", "fontsize": 9.5}
CORNERS = np.array([[0.5, np.sqrt(3) / 2], [0, 0], [1, 0]])


@styled
def history(record: RecordOrPath) -> Picture:
    """Each player's progress on each track."""
    match = Match.open(GAME, record)
    views = (rules.view(state, None) for _, state in match.stages())
    starts = [view.positions for view in views if view.phase in (board.TRACK, board.OVER)]
    if len(starts) < 2:
        raise InputError("no turn has been played yet")
    places, figure = np.array(starts), Figure(figsize=(8.4, 3.4))
    panels = figure.subplots(1, len(TRACKS), sharey=True)
    for k, (axes, track) in enumerate(zip(panels, TRACKS, strict=True)):
        for seat, (colour, marker) in enumerate(SEATS[: len(match.seats)]):
            axes.plot(places[:, seat, k], color=colour, marker=marker, markersize=3.5)
        axes.set(title=track.title(), xlabel="turn")
        axes.xaxis.get_major_locator().set_params(integer=True)
    for grade, at in match.settings.milestones.items():
        panels[0].axhline(at, color=GREY, linewidth=0.6, linestyle=":")
        panels[0].text(0, at, grade, color=GREY, va="bottom")
    names = [
        literal(f"{colour}: {player.name or 'a person'}")
        for colour, player in zip(match.seats, match.players, strict=True)
    ]
    figure.legend(panels[1].lines, names, ncols=min(4, len(names)), **BELOW)
    label = "Simulated play" * match.record.simulated
    figure.suptitle(label, fontsize=10)
    ends = "; ".join(
        f"{name} ends at {tuple(at)}" for name, at in zip(names, starts[-1], strict=True)
    )
    return Picture(figure, f"{label or 'Play'} on the three tracks. {ends}.")


@styled
def game_map(games: Mapping[str, Game] | None = None) -> Picture:
    """Symmetric 2×2 games on the plane of T and S. By default, the four cards in steps."""
    if games is None:
        games = {TITLES[card]: analysis.valued(card) for card in CHALLENGES}
    places = {name: symmetric.place(game) for name, game in games.items()}
    points = {name: tuple(map(float, at)) for name, at in places.items() if at}
    reach = max([2.4, *(1.25 * max(abs(t - 1), abs(s)) for t, s in points.values())])
    figure, axes = one_panel(5.6, 5.2)
    quarters = {
        (1, -1): ("prisoner's dilemma", TINTS["dilemma"]),
        (-1, -1): ("stag hunt", TINTS["hunt"]),
        (1, 1): ("chicken", TINTS["chicken"]),
        (-1, 1): ("harmony, or deadlock", TINTS["harmony"]),
    }
    for (right, up), (kind, tint) in quarters.items():
        axes.fill_between([1, 1 + right * reach], 0, up * reach, color=tint, linewidth=0)
        axes.text(
            1 + right * reach / 2, up * reach * 0.93, kind, style="italic", ha="center", va="center"
        )
    for name, (t, s) in points.items():
        axes.plot(t, s, "o", color="black")
        look: dict[str, Any] = {"ha": "center", "weight": "bold", "fontsize": 9}
        axes.annotate(literal(name), (t, s), (0, -14), textcoords="offset points", **look)
    axes.set(xlim=(1 - reach, 1 + reach), ylim=(-reach, reach))
    axes.set(xlabel="T, for defecting alone", ylabel="S, for cooperating alone")
    missing = [str(name) for name in places if name not in points]
    axes.set_title(
        "R = 1 and P = 0" + f". Off the map, as R = P: {', '.join(missing)}" * bool(missing)
    )
    kinds = "; ".join(f"{name}: {symmetric.classify(game).name}" for name, game in games.items())
    return Picture(figure, f"The map of symmetric 2×2 games. {kinds}.")


def _triangle(axes: Axes) -> None:
    axes.fill(*CORNERS.T, fill=False, edgecolor="black")
    for track, corner, lift in zip(TRACKS, CORNERS, (0.03, -0.06, -0.06), strict=True):
        axes.text(corner[0], corner[1] + lift, f"only {track.title()}", ha="center")
    axes.set(aspect="equal", xlim=(-0.15, 1.15), ylim=(-0.1, 0.95))
    axes.axis("off")


def _region(axes: Axes, least_rate: Fraction, **style: Any) -> None:
    """Fill the weights whose rate is at least this."""
    r = float(least_rate)
    outline = np.array([[1, 0, 0], [r, 1, 0], [r, 1, 1], [r, 0, 1]])
    axes.fill(*((outline / outline.sum(axis=1, keepdims=True)) @ CORNERS).T, linewidth=0, **style)


@styled
def weights(estimates: Mapping[tuple[float, ...], Sequence[Fit]] | None = None) -> Picture:
    """The triangle of weights, shaded by what kind of game a Project Meeting is there.

    `estimates` maps the true weights of simulated players to some estimates of them.
    """
    figure, axes = one_panel(6, 5.4)
    kinds = analysis.kinds("meeting")
    wide = {rates: kind for rates, kind in kinds.items() if rates.measure or rates.inf == 1}
    for (rates, kind), tint in zip(wide.items(), ("harmony", "dilemma", "hunt"), strict=True):
        _region(axes, rates.inf, color=TINTS[tint], label=kind.name)
    _triangle(axes)
    said = []
    for (true, fits), (colour, marker) in zip((estimates or {}).items(), SEATS, strict=False):
        found = np.array([fit.weights for fit in fits])
        axes.plot(
            *(found @ CORNERS).T, marker, color=colour, alpha=0.55, markersize=5, linestyle=""
        )
        axes.plot(
            *(np.array(true) / sum(true) @ CORNERS), "*", color=colour, markersize=17, mec="black"
        )
        said.append(f"Estimates of {true} average {tuple(found.mean(axis=0).round(2).tolist())}.")
    figure.legend(title="A Project Meeting is", **BELOW)
    axes.set_title("Simulated: true weights (stars), and their estimates" * bool(estimates))
    where = "; ".join(f"{kind.name} at rates {rates}" for rates, kind in wide.items())
    return Picture(figure, " ".join([f"A Project Meeting is {where}.", *said]))


@styled
def cooperation() -> Picture:
    """What the report's players did and advised on each card, beside its equilibria in steps."""
    from hrcourse.games.dilemma import report

    figure = Figure(figsize=(7.6, 3.9))
    axes, said = figure.subplots(), []
    sources = {
        "did, in the two blind games' logs": (report.answers(), -0.2, VERMILION, ""),
        "advised afterwards (model-labelled)": (report.advice(), 0.2, BLUE, "//"),
    }
    for label, (frame, shift, colour, hatch) in sources.items():
        given = frame[frame.answer.isin([COOPERATE, DEFECT])]
        counts = [(given.answer[given.card == card] == COOPERATE) for card in CHALLENGES]
        heights, texts = [c.mean() for c in counts], [f"{c.sum()} of {len(c)}" for c in counts]
        style: dict[str, Any] = {"color": colour, "hatch": hatch, "edgecolor": "white"}
        bars = axes.bar(np.arange(len(counts)) + shift, heights, 0.32, label=label, **style)
        axes.bar_label(bars, texts, fontsize=9, padding=3)
        said.append(f"Cooperative answers that they {label}: {', '.join(texts)}.")
    marks = [
        (k, float(equilibrium.row[0]))
        for k, card in enumerate(CHALLENGES)
        for equilibrium in analysis.valued(card).equilibria()
        if equilibrium.row == equilibrium.col
    ]
    axes.plot(
        *zip(*marks, strict=True),
        "D",
        color="black",
        clip_on=False,
        zorder=3,
        label="symmetric equilibria",
    )
    axes.set_xticks(range(len(CHALLENGES)), [TITLES[card] for card in CHALLENGES])
    axes.set(ylim=(0, 1), ylabel="share who cooperate")
    figure.legend(ncols=3, loc=BELOW["loc"], fontsize=8.5)
    return Picture(figure, " ".join(said))


@styled
def cards_played() -> Picture:
    """How often the report's players chose each card, early and late, and what it is worth."""
    from hrcourse.games.dilemma import report

    turns = report.turns()
    is_late = turns.turn > turns.groupby("game").turn.transform("max") / 2
    figure = Figure(figsize=(7.6, 3.6))
    axes, said = figure.subplots(), []
    halves = {
        "first half of a game": (~is_late, -0.18, GREY, "//"),
        "second half": (is_late, 0.18, GREEN, ""),
    }
    for label, (rows, shift, colour, hatch) in halves.items():
        shares = [(turns.card[rows] == card).mean() for card in CHALLENGES]
        style: dict[str, Any] = {"color": colour, "hatch": hatch, "edgecolor": "white"}
        bars = axes.bar(np.arange(len(shares)) + shift, shares, 0.34, label=label, **style)
        axes.bar_label(bars, [f"{share:.0%}" for share in shares], fontsize=9)
        said.append(f"{label}: {', '.join(f'{share:.0%}' for share in shares)}")
    labels = []
    for card in CHALLENGES:
        shared = (e for e in analysis.valued(card).equilibria() if e.row == e.col)
        steps = sorted({float(e.payoffs[0]) for e in shared})
        labels.append(f"{TITLES[card]}\n{' or '.join(f'{x:g}' for x in steps)}")
    axes.set_xticks(range(len(CHALLENGES)), labels)
    axes.set(
        xlabel="card, and the steps that it pays in a symmetric equilibrium",
        ylabel="share of turns",
    )
    figure.legend(ncols=2, **BELOW)
    return Picture(figure, f"Turns with Meeting, Deadline, Chicken and Apathy. {'; '.join(said)}.")
