"""How fast the Markov chain and backward induction are.

Run: .venv/bin/python benchmarks/dynamic.py
"""

import time

from report import Report

from hrcourse.games import humble
from hrcourse.games.humble import rules
from hrcourse.games.humble.bots import ROSTER
from hrcourse.games.humble.dynamic.induction import Induction


def timed(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def on_a_finer_grid(partner, aim, hauls):
    s = rules.Settings()
    induction = Induction(ROSTER.find(partner).machine(s), aim, s, hauls)
    (first,) = (stage for stage in induction.stages() if stage.played == stage.mind == 0)
    return max(induction.worths(first, rules.start(s, 0).score, 0))


def main():
    report = Report()
    seconds = max(timed(humble.outlook, p)[0] for p in ["table-7-joint", "random"])
    report.below("outlook for full-support mixtures, the slower of two", seconds, 2, "s")
    seconds, reply = timed(humble.best_reply, "grudger-2")
    report.note(f"{reply} ({seconds:.1f} s)")
    # With 101 hauls the grid has every possible number of points, and so is exact.
    for partner, aim, hauls in [
        ("table-7-joint", "points", 101),
        ("table-7-joint", "money", 101),
        ("teacher", "money", 30),
    ]:
        seconds, reply = timed(humble.best_reply, partner, aim)
        finer = on_a_finer_grid(partner, aim, hauls)
        report.note(
            f"{partner}, {aim}: {reply.value} in {seconds:.1f} s; {finer} with {hauls} hauls"
        )
    return report.exit_code


if __name__ == "__main__":
    raise SystemExit(main())
