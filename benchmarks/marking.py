"""How long `hrcourse grade` takes over a class's zip on two cores, with its usual limits.

The submissions are simulated: the course's own sheets, spoilt in known ways. So each mark is known
beforehand, and is checked too. For a short trial, pass a smaller number than 120.
"""

import csv
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from random import Random

from report import Report

from hrcourse.checks import masters
from hrcourse.course import COURSE

STUDENTS, CORES, MINUTES = 120, 2, 3
# One student in eight has one of these, in place of one answer.
MISHAPS = [
    "while True: pass",
    "import os; os._exit(1)",
    "def {name}(*anything):\n    while True: print('again')",
    "hog = []\nwhile True: hog.append(bytes(range(250)) * 40_000)",
    "{name} = input()",
]


def submission(master, number):
    """A notebook, and how many of its checked answers are right."""
    rng, notebook = Random(number), json.loads(master.read_bytes())
    cells = [c for c in notebook["cells"] if not masters.is_solution(c)]
    for cell in cells:
        cell["source"] = "".join(cell["source"]).replace(", worked=True", "")
        if cell["cell_type"] == "code":
            cell["source"] += f"\n# student {number}"  # or equal notebooks would be run once
        elif "Your answer to" in cell["source"]:
            cell["source"] += "\n\nA simulated answer."
    answers = [cell for cell in cells if masters.CHECK.search(cell["source"])]
    spoilt = ["{name} = 'no idea'", "{name} = ..."][: rng.randrange(3)]
    if number % 8 == 3:
        spoilt.append(MISHAPS[number // 8 % len(MISHAPS)])
    for cell, code in zip(rng.sample(answers, len(spoilt)), spoilt, strict=True):
        name = masters.CHECK.search(cell["source"])[1]
        # The working stays under another name, since later answers may build on it.
        cell["source"] = cell["source"].partition("sheet.check(")[0]
        for other in answers:
            other["source"] = re.sub(
                rf"""(?<![."'])\b{name}\b""", "worked_" + name, other["source"]
            )
        cell["source"] += f'{code.format(name=name)}\nsheet.check("{name}", {name})'
    if number % 4 == 0:
        rng.shuffle(cells)
    return json.dumps(notebook | {"cells": cells}), len(answers) - len(spoilt)


def main():
    report, count = Report(), int(sys.argv[1]) if sys.argv[1:] else STUDENTS
    if hasattr(os, "sched_setaffinity"):  # the marking inherits it
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    sheets = masters.paths(COURSE)
    with tempfile.TemporaryDirectory() as folder:
        archive, expected = Path(folder) / "submissions.zip", {}
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as submissions:
            for number in range(count):
                master = sheets[number % len(sheets)]
                text, expected[str(number)] = submission(master, number)
                submissions.writestr(f"student_{number}_{90000 + number}_{master.name}", text)
        command = [sys.executable, "-m", "hrcourse", "grade", archive, "--jobs", str(CORES)]
        start = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        minutes = (time.perf_counter() - start) / 60
        with (Path(folder) / "submissions-marks/gradebook.csv").open(encoding="utf-8") as file:
            rows = [row for row in csv.DictReader(file) if row["ID"]]
    marks = {r["ID"]: sum(int(r[c] or 0) for c in r if c.startswith("Sheet")) for r in rows}
    if hasattr(os, "getloadavg"):
        report.note(f"load average: {os.getloadavg()[0]:.1f}")
    report.below(f"{count} submissions", minutes, MINUTES, "minutes")
    wrong = {id: (marks.get(id), mark) for id, mark in expected.items() if marks.get(id) != mark}
    report.require(f"totals that differ, as (given, expected): {wrong or 'none'}", not wrong)
    return report.exit_code


if __name__ == "__main__":
    sys.exit(main())
