"""How fast the exact solver is. Run: .venv/bin/python benchmarks/solver.py"""

import random
import statistics
import time
import warnings

import nashpy
import numpy as np
from report import Report

from hrcourse import Game
from hrcourse.games.humble import analysis


def timed(work, repeats):
    """The median time in seconds, and the result."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return statistics.median(times), result


def random_matrices(size, seed):
    rng = random.Random(seed)
    return [[[rng.randint(-999, 999) for _ in range(size)] for _ in range(size)] for _ in "AB"]


def main():
    report = Report()
    seconds, found = timed(analysis.money_game().equilibria, 21)
    report.require("the money game has 35 equilibria", len(found) == 35)
    report.below("all of them", 1000 * seconds, 30, "ms")

    for seed in range(3):
        A, B = random_matrices(8, seed)
        ours, found = timed(lambda A=A, B=B: Game(A, B).equilibria(), 5)
        reference = nashpy.Game(np.array(A), np.array(B))
        with warnings.catch_warnings(action="ignore"):
            theirs, rounded = timed(lambda game=reference: list(game.support_enumeration()), 1)
        report.note(
            f"random 8×8, seed {seed}: {len(found)} equilibria in {1000 * ours:.0f} ms; "
            f"nashpy finds {len(rounded)} in {theirs:.1f} s"
        )
        report.above("  times faster than nashpy's support enumeration", theirs / ours, 100)

    for size in (10, 12):
        seconds, found = timed(Game(*random_matrices(size, 0)).equilibria, 1)
        report.note(f"random {size}×{size}: {len(found)} equilibria in {seconds:.2f} s")
    return report.exit_code


if __name__ == "__main__":
    raise SystemExit(main())
