"""Figures for matrix games and the calculator."""

from collections.abc import Iterable
from itertools import accumulate

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from hrcourse.common.figures import Picture, one_panel, styled
from hrcourse.common.markup import BLUE, GREEN, GREY, VERMILION
from hrcourse.games.matrix.bots.calculator import Calculator
from hrcourse.games.matrix.definition import GAME
from hrcourse.games.matrix.luck import luck
from hrcourse.play.match import Match, RecordOrPath

__all__ = ["against_luck", "registers"]


@styled
def against_luck(record: RecordOrPath) -> Picture:
    """The first seat's running total in a zero-sum game, beside the band that luck keeps to."""
    match = Match.open(GAME, record)
    result = luck(match.state.score)
    totals, means = (list(map(float, column)) for column in result[:2])
    low, high = (
        [mean + k * spread for mean, spread in zip(means, result.spreads, strict=True)]
        for k in (-2, 2)
    )
    figure, axes = one_panel(6, 3.3)
    band = "luck, 19 times in 20"
    axes.fill_between(range(len(totals)), low, high, color=GREY, alpha=0.2, lw=0, label=band)
    axes.plot(means, color=GREY, linewidth=0.8)
    axes.plot(totals, color=VERMILION, linewidth=2, label="the score")
    title = "Simulated game" if match.record.simulated else "Your game"
    axes.set(xlabel="round", ylabel="total", title=title)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(loc="upper left")
    return Picture(figure, f"{title}. {result}")


@styled
def registers(moves: Iterable[int], n: int = 0) -> Picture:
    """The calculator's tendencies, its mix and the human's score, as it meets these moves."""
    machines = list(accumulate(moves, Calculator.play, initial=Calculator.start(n)))
    figure = Figure(figsize=(6.4, 4.6))
    inside, score = figure.subplots(2, sharex=True, height_ratios=[3, 2])
    inside.axhline(float(machines[0].game.Q), color=GREY, linewidth=0.8, label="Q")
    h, t, mix = zip(*((float(m.h), float(m.t), float(m.mix)) for m in machines), strict=True)
    inside.plot(h, color=VERMILION, label="h")
    inside.plot(t, color=BLUE, linestyle="--", label="t")
    inside.plot(mix, color=GREEN, linewidth=3, drawstyle="steps-post", label="m")
    inside.set(ylim=(-0.05, 1.05), title="Simulated play")
    inside.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    score.axhline(0, color=GREY, linewidth=0.8)
    score.plot([float(machine.score) for machine in machines], color="#20262b")
    score.set(xlabel="round", ylabel="the human's score")
    last = machines[-1]
    alt = f"Simulated play. The mix ends at {float(last.mix):.2f}, and the score at {last.score}."
    return Picture(figure, alt)
