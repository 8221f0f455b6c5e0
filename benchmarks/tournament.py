"""How many rounds a second a tournament plays in processor time, from the call to the standings."""

import os
import statistics
import sys
import time

from report import Report

from hrcourse.games import humble
from hrcourse.games.humble.definition import GAME
from hrcourse.play.tournament import run

RUNS = 5
FIXED = ["alternator", *(f"always-{n}" for n in range(6))]
BY_LOT = ["random", "low-nash", "high-nash", "table-7-joint"]


def copycat(view):
    return view.theirs[-1] if view.theirs else 2


def cycler(view):
    return view.round % 6


def processor_seconds():
    """This process's and its finished children's, so that a busy machine makes no difference."""
    return sum(os.times()[2:4]) + time.process_time()


def speed(entrants, games):
    """Only the rounds that were really played count, and many games end early."""
    times = []
    for _ in range(RUNS):
        start = processor_seconds()
        result = run(GAME, entrants, [], games, 0, {}, jobs=1)
        times.append(processor_seconds() - start)
    rounds = sum(
        humble.score(result.record(a, b, game)).rounds
        for a in entrants
        for b in entrants
        for game in range(games)
    )
    return rounds / statistics.median(times)


def main():
    report = Report()
    start = time.perf_counter()
    bots = len(humble.tournament().standings)
    report.note(
        f"the default tournament, {bots} bots, all cores: {time.perf_counter() - start:.1f} s"
    )
    if hasattr(os, "sched_setaffinity"):  # workers inherit it
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    report.above("rounds a second, bots that draw no lots", speed(FIXED, 100), 60_000)
    report.above("rounds a second, those and random", speed([*FIXED, "random"], 100), 60_000)
    report.above("rounds a second, bots that all draw lots", speed(BY_LOT, 100), 100_000)
    roster = [bot.name for bot in GAME.bots.bots]
    for what, entrants, games in [
        ("the whole roster", roster, 10),
        ("two functions of a student's, in a worker", [copycat, cycler], 500),
    ]:
        report.note(f"rounds a second, {what}: {speed(entrants, games):.0f}")
    return report.exit_code


if __name__ == "__main__":
    sys.exit(main())
