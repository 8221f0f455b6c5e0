"""Whether bots that are thinking hold up a class. Its students are simulated.

Run: .venv/bin/python benchmarks/military_chess_class.py
"""

import asyncio
import re
import secrets
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import quantiles

from report import Report

from hrcourse.classroom.rehearsal import Client
from tests.browser import harness

SECONDS, PONDERING = 30, 2  # of play, and the most that a student takes over a move
TARGET_MS = 100
HEAVY = "thinker: 10 3 60"  # the deepest search that the board for four allows
# A name, the number of students, the board, and the rest of the plan.
CLASSES = [
    ("7 tables of four students, and no bot", 28, "four", {}),
    (f"the same, and one more student with three of {HEAVY!r}", 29, "four", {"bot": HEAVY}),
    ("30 students, each against veto", 30, "mini", {"pairing": "bots", "opponent": "veto"}),
    ("30 students, each with three of veto", 30, "four", {"pairing": "bots", "opponent": "veto"}),
]


async def play(pupil, rng, delays, waits):
    """Notes how long each move takes to be shown, and then how long until the next turn."""
    moved = None
    while not pupil.screen.get("over"):
        screen = pupil.screen
        if not screen.get("options"):
            await asyncio.sleep(0.02)
            continue
        if moved:
            waits.append(time.perf_counter() - moved)
        await asyncio.sleep(rng.uniform(0, PONDERING))
        move = rng.choice(screen["options"]["moves"])
        start = time.perf_counter()
        answer = await pupil.ask(
            {"type": "move", "table": screen["table"], "turn": screen["turn"], "move": move}
        )
        assert "notice" not in answer, answer["notice"]
        delays.append(1000 * (answer["heard"] - start))
        moved = move != "ready" and answer["heard"]


async def lecture(port, key, students, plan):
    console, pupils, delays, waits = Client(), [Client() for _ in range(students)], [], []
    await console.connect(port, "console", {"type": "hello", "key": key})
    for k, pupil in enumerate(pupils):
        join = {"type": "join", "code": console.screen["code"], "nickname": f"Simulated {k}"}
        await pupil.connect(port, "student", join | {"token": secrets.token_hex(16)})
    answer = await console.ask({"type": "start", "number": 0, "plan": plan})
    assert "notice" not in answer, answer["notice"]
    with suppress(TimeoutError):
        async with asyncio.timeout(SECONDS):
            await asyncio.gather(*(play(p, Random(k), delays, waits) for k, p in enumerate(pupils)))
    for client in [console, *pupils]:
        client.close()
    return delays, waits


def measure(students, board, choices):
    plan = {"game": "military-chess", "treatments": [["Standard", {"board": board}]], "seconds": 0}
    with tempfile.TemporaryDirectory() as folder, harness.serve(Path(folder), "class") as server:
        key = harness.eventually(lambda: re.search(r"http\S+#(\S+)", server.log.read_text()))[1]
        port = int(server.url.rpartition(":")[2])
        delays, waits = asyncio.run(lecture(port, key, students, plan | choices))
        thinking = sum(child.cpu_times().user for child in server.process.children(recursive=True))
        return delays, waits, thinking


def p95(values):
    return quantiles(values, n=20, method="inclusive")[-1]


def main():
    report = Report()
    for name, students, board, choices in CLASSES:
        delays, waits, thinking = measure(students, board, choices)
        report.note(f"{board}: {name}. Bots had {thinking:.0f} s of processor time")
        what = f"  {len(delays)} moves, the slowest shown in {max(delays):.0f} ms; p95"
        report.below(what, p95(delays), TARGET_MS, "ms")
        if choices.get("pairing") == "bots" and len(waits) > 1:
            report.note(f"  until the bots have replied, p95: {p95(waits):.1f} s")
    return report.exit_code


if __name__ == "__main__":
    raise SystemExit(main())
