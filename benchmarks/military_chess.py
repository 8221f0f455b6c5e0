"""How well and how fast the Military Chess agent plays.

Run: .venv/bin/python benchmarks/military_chess.py [--cpu]

With --cpu a move is timed by the processor's clock, which other programs disturb less.
"""

import sys
import time
from statistics import median, quantiles

from report import Report

from hrcourse.games import military_chess
from hrcourse.games.military_chess import experiment
from hrcourse.games.military_chess.bots import ROSTER

CLOCK = time.process_time if "--cpu" in sys.argv else time.perf_counter
# Board, games to time, and the target for p95 in milliseconds.
TIMINGS = [("mini", 50, 200), ("two", 5, None), ("four", 3, 1500)]


def move_times(board, games):
    """Milliseconds for each move of a piece, in games of `veto` against itself."""
    veto, times = ROSTER.find("veto"), []

    def timed(view, rng):
        start = CLOCK()
        move = veto.choose(view, rng)
        if move != "ready":
            times.append(1000 * (CLOCK() - start))
        return move

    for seed in range(games):
        military_chess.simulate(timed, timed, seed, board=board)
    return times


def against_random(board, pairs):
    """Games won, drawn and lost, with each deal played from both sides."""
    if board == "mini":
        return experiment.paired("veto", "random", pairs).record
    scores = [
        military_chess.score(military_chess.simulate(*bots, seed, board=board)).scores[seat]
        for seed in range(pairs)
        for seat, bots in enumerate([("veto", "random"), ("random", "veto")])
    ]
    return scores.count(1), scores.count(0.5), scores.count(0)


def main():
    report = Report()
    for board, pairs in [("mini", 200), ("two", 25), ("four", 3)]:
        won, drawn, lost = against_random(board, pairs)
        what = f"{board}: veto against random, {won}-{drawn}-{lost}; % of decided games won"
        report.above(what, 100 * won / (won + lost), 90)
    for board, games, target in TIMINGS:
        times = move_times(board, games)
        p95 = quantiles(times, n=20)[-1]
        what = (
            f"{board}: {len(times)} moves, median {median(times):.1f} ms, most {max(times):.0f} ms"
        )
        if target:
            report.below(f"{what}; p95", p95, target, "ms")
        else:
            report.note(f"{what}; p95: {p95:.1f} ms")
    return report.exit_code


if __name__ == "__main__":
    raise SystemExit(main())
