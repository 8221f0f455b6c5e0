"""How quickly files past the limits are refused, and how long the largest game takes.

Run: .venv/bin/python benchmarks/files.py
"""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import openpyxl
from report import Report


def table(rows, cols):
    rng = random.Random(0)
    cell = "({}, {})".format
    lines = ([cell(*rng.choices(range(1000), k=2)) for _ in range(cols)] for _ in range(rows))
    return "\n".join(map("\t".join, lines))


def save_workbook(path, size):
    book = openpyxl.Workbook()
    for _ in range(size):
        book.active.append(list(range(size)))
    book.save(path)


def run(command, path):
    """The whole command is timed, Python's start included."""
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-m", "hrcourse", command, path], capture_output=True)
    return time.perf_counter() - start, done.returncode


def main():
    report = Report()
    texts = {
        "16×16.tsv": table(16, 16),
        "280×280.tsv": table(280, 280),
        "50 MB.csv": "1,2\n" * 12_500_000,
        "one line.csv": "1," * 490_000,
        "empty cells.csv": ("," * 19_000 + "1\n") * 50,
        "4,900 lines.txt": "1 2\n" * 4900,
        "long words.txt": ("a" * 19_000 + "\n") * 10,
        "huge.nfg": 'NFG 1 R "" { "a" "b" } { 90000 90000 } ' + "1 " * 400_000,
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, text in texts.items():
            (folder / file).write_text(text)
        for size in (16, 99, 200, 400):
            save_workbook(folder / f"{size}×{size}.xlsx", size)
        times = {}
        for path in sorted(folder.iterdir()):
            for command in ("solve", "score"):
                times[f"{command} {path.name}"], code = run(command, path)
                if code != 2:
                    report.require(f"{command} {path.name} is refused", False)
        slowest = max(times, key=times.get)
        report.below(f"slowest of {len(times)} refusals ({slowest})", times[slowest], 1, "s")

        (folder / "largest.tsv").write_text(table(15, 15))
        seconds, code = run("solve", folder / "largest.tsv")
        report.require(f"a random 15×15 game is solved in {seconds:.0f} s", code == 0)
    return report.exit_code


if __name__ == "__main__":
    raise SystemExit(main())
