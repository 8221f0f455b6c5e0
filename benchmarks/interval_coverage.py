"""How often the 95% intervals hold the true value, when a few disasters decide it.

Run: .venv/bin/python benchmarks/interval_coverage.py

Many simulated bargaining games stand for all that could be played. Small samples are drawn from
them with replacement, and each sample's interval is set against the mean of the many.
"""

from random import Random
from statistics import fmean, median

from report import Report

from hrcourse.common import intervals
from hrcourse.games.bargaining import experiments
from hrcourse.theory.inference import Difference

GAMES, SAMPLES, SIZES = 800, 2000, (10, 40, 120)


def sweeps(report, rng, what, results, estimate):
    truth = estimate(results).mean
    for size in SIZES:
        found = []
        for _ in range(SAMPLES):
            picked = rng.choices(range(GAMES), k=size)
            trials = {name: [all_[k] for k in picked] for name, all_ in results.trials.items()}
            found.append(estimate(experiments.Results(trials)))
        covered = fmean(each.low <= truth <= each.high for each in found)
        margin = median(each.margin for each in found)
        text = f"{what}, {size} games: {covered:.1%}, median margin {margin:.0f}"
        report.require(text, covered >= 0.94)


def tournaments(report, rng, pairings=6):
    """A bot whose score is bell-shaped about 20 to 70, but 0 in one game in fifty."""
    centres = range(20, 20 + 10 * pairings, 10)
    truth = 0.98 * fmean(centres)
    for games in (2, 10, 40):
        covered = 0
        for _ in range(SAMPLES):
            strata = [
                intervals.Stratum(
                    1, [rng.gauss(centre, 1) * (rng.random() < 0.98) for _ in range(games)]
                )
                for centre in centres
            ]
            covered += abs(intervals.mean(strata) - truth) <= intervals.margin(strata)
        text = f"a tournament, {games} games a pairing: {covered / SAMPLES:.1%}"
        report.require(text, covered >= 0.94 * SAMPLES)


def classes(report, rng, control, variant):
    truth = fmean(variant) - fmean(control)
    for tables in (6, 12, 25):
        found = [
            Difference(rng.choices(control, k=tables), rng.choices(variant, k=tables))
            for _ in range(SAMPLES)
        ]
        covered = fmean(d.interval[0] <= truth <= d.interval[1] for d in found)
        wrong = fmean(d.is_clear and d.size * truth < 0 for d in found)
        report.note(f"a class, {tables} tables each: {covered:.1%}; clear and wrong, {wrong:.1%}")


def main():
    report, rng = Report(), Random(0)
    tempo = experiments.sweep("tempo", [5, 2], games=GAMES, map="usa")
    damage = experiments.sweep("damage", [5, 100], games=GAMES, map="west")
    for what, results, estimate in [
        ("tempo 2, cents destroyed", tempo, lambda r: r.change("destroyed", 5, 2)),
        ("tempo 2, ruin", tempo, lambda r: r.change("ruin", 5, 2)),
        ("strikes of 100¢, cents destroyed", damage, lambda r: r.mean("destroyed", 100)),
    ]:
        sweeps(report, rng, what, results, estimate)
    tournaments(report, rng)
    classes(report, rng, damage.values("total", 5), damage.values("total", 100))
    return report.exit_code


if __name__ == "__main__":
    raise SystemExit(main())
