"""How fast the bargaining bots move, and what they make of Schelling's conjectures.

Run: .venv/bin/python benchmarks/bargaining.py [--conjectures]

With --conjectures it prints the simulated results in docs/development/benchmarks.md instead.
"""

import sys
import time
from statistics import median

from report import Report

from hrcourse.games import bargaining
from hrcourse.games.bargaining import experiments
from hrcourse.games.bargaining.bots import ROSTER

VARIANTS = [
    {},
    {"map": "west"},
    {"players": 4, "mediator": "informed", "talk": "proposals"},
    {"chips": 100, "tempo": 10, "correlation": 100, "disclosed": False},
    {"incremental": True, "tempo": 1},
]
GAMES = 400


def restless(view, rng):
    """It never agrees to stop, so the game has its longest history and most crowded map."""
    move = ROSTER.find("random").choose(view, rng)
    return "pass" if move in ("offer", "accept") else move


def move_times(bot):
    """Milliseconds for each of a bot's moves, in each variant against each opponent."""
    times = []

    def timed(view, rng):
        start = time.perf_counter()
        move = bot.choose(view, rng)
        times.append(1000 * (time.perf_counter() - start))
        return move

    for settings in VARIANTS:
        for seed, rival in enumerate([*ROSTER.bots, restless]):
            rivals = [rival] * (settings.get("players", 2) - 1)
            bargaining.simulate(timed, *rivals, seed=seed, **settings)
    return times


def speed(report):
    for bot in ROSTER.bots:
        times = move_times(bot)
        what = f"{bot.name}: {len(times)} moves, median {median(times):.1f} ms; slowest"
        report.below(what, max(times), 1000, "ms")
    record = bargaining.simulate("reader", "reader", seed=0)
    start = time.perf_counter()
    bargaining.score(record).frontier()
    report.note(f"the first frontier of the 48 states: {time.perf_counter() - start:.2f} s")


def conjectures(report):
    hidden = {"disclosed": False}
    treatments = {
        "standard": {},
        "Red sees Blue's prizes": {"knows": "red"},
        "both see": {"knows": "everybody"},
        "prizes apart, untold": {"correlation": -100, **hidden},
        "prizes the same, untold": {"correlation": 100, **hidden},
        "prizes the same, and told": {"correlation": 100},
        "tempo 2": {"tempo": 2},
        "tempo 10": {"tempo": 10},
        "step by step": {"incremental": True},
        "no strikes": {"strikes": 0},
        "strikes of 100¢": {"damage": 100},
    }
    measures = ("red", "blue", "destroyed", "conflict", "ruin")
    results = experiments.compare(treatments, games=GAMES, seed=0)
    report.note(
        f"Simulated: {GAMES} games each. {', '.join(measures)}; then changes from standard."
    )
    for name in treatments:
        found = (
            results.mean(m, name) if name == "standard" else results.change(m, "standard", name)
            for m in measures
        )
        report.note(f"| {name} | {' | '.join(map(repr, found))} |")
    for name in ("no strikes", "standard", "strikes of 100¢"):
        report.note(f"{name}. {results.valley(name)}")


def main():
    report = Report()
    (conjectures if "--conjectures" in sys.argv else speed)(report)
    return report.exit_code


if __name__ == "__main__":
    raise SystemExit(main())
