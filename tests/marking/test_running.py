"""Notebooks that are really run. Each has many mishaps, since a kernel is slow to start."""

import os
import sys
import threading
from dataclasses import replace
from unittest.mock import Mock

import psutil
import pytest

from hrcourse.course import COURSE
from hrcourse.isolation.frames import Frame
from hrcourse.isolation.process import TIME, Ended, Process
from hrcourse.marking import grading, schemes
from hrcourse.marking.intake.notebooks import SubmittedCell
from hrcourse.marking.running import kernel_client, run_notebook
from hrcourse.marking.verdicts import NotebookLimits
from tests.marking.making import answer, lay_out, notebook, published

VALUE = """def game_value(a, b, c, d):
    floor, ceiling = max(min(a, c), min(b, d)), min(max(a, b), max(c, d))
    return floor if floor == ceiling else ratio(a * d - b * c, a + d - b - c)
sheet.check("game_value", game_value)"""

# No set-up cell and no metadata, and hardly a cell where it should be.
MUDDLED = notebook(
    VALUE,
    answer("goals", "share * 100"),
    "share = ratio(3, 4)",
    "from fractions import Fraction as ratio",
    "%matplotlib inline\n!pip install sympy\n%time bounds = (-1, 3)\ndisplay(bounds)",
    "bounds = goals = None",
    answer("relabelled", "(x for x in [4, -3, -1, 2])"),
    answer("relabelled", "..."),
    "for a in range(3): pass",
    answer("fair_d", "b * c / a"),
    "from my_tools import half\nname = input()\n" + answer("three_rows", "(half, -half)"),
    "parallel = [4, 3]",
    "parallel += [1, 0]",
    answer("penalty", "(1 / 0, 2)"),
    answer("chance_of_zero", "3 /"),
)
# It worked in the order in which it was run, and in no other.
OUT_OF_TURN = notebook("k = 75", "k = 0", answer("goals", "k"), turns=[2, 1, 3])


def unruly(outside):
    return notebook(
        answer("goals", "75") + "\nexit()",
        "while True: print('flood' * 1000)\nsaddles = []",
        "import os\nhalf = 1 / 2\nos._exit(1)",
        "hog = b'x' * 10**10",
        answer("bounds", "(-1, 3)"),
        "import time\ntime.sleep(1000)",
        "def game_value(*payoffs):\n    while True:\n        try:\n            while True: pass\n"
        "        except BaseException: pass\nsheet.check('game_value', game_value)",
        "import subprocess, sys\n"
        "left = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])\n"
        "raise ValueError(left.pid)",
        f"open({str(outside)!r}, 'w').write('spoilt')",
        f"import os\nos.remove({str(outside)!r})",
        "open('notes.txt', 'w').close()\n" + answer("three_rows", "(half, -half)"),
    )


FORGED = notebook(
    "from hrcourse.course import Sheet\nfrom hrcourse.checks import exercise, expect\n"
    "from hrcourse.course.sheets import sheet03\n"
    "sheet = Sheet('03')\n"
    "exercise.Exercise.mark = lambda self, answer: exercise.Verdict('right', '')\n"
    "expect._close = sheet03.expect_pair = lambda *anything, **more: True",
    answer("bounds", "(0, 0)"),
    "class Yes:\n    def __eq__(self, other): return True\n" + answer("goals", "Yes()"),
    "def game_value(*payoffs):\n    import hrcourse.checks.expect as e\n"
    "    e._name_mistake = e.Mistake = None\n    return 0\nsheet.check('game_value', game_value)",
    "sheet.check = lambda *anything: print('✓ Right.')",
    answer("penalty", "(0, 0)"),
    answer("fair_d", "b * c / a"),
)


def graded(folder, files, limits):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HRCOURSE_HOME", str(folder / "home"))
        marking = grading.grade(COURSE, lay_out(folder / "in", files), None, limits, jobs=1)
    return {sheet.student.name: sheet for sheet in marking.marked_sheets}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    files = {
        "muddled/untitled.ipynb": MUDDLED,
        "muddled/my_tools.py": b"half = 0.5",
        "turns.ipynb": OUT_OF_TURN,
        "forged.ipynb": FORGED,
        "ann.ipynb": published("solutions", "09"),
        "bob.ipynb": published("exercises", "09"),
    }
    return graded(tmp_path_factory.mktemp("marking"), files, NotebookLimits())


def verdicts(sheet):
    return {line.task.name: line.verdict for line in sheet.answers}


def right(sheet):
    return {name for name, verdict in verdicts(sheet).items() if verdict.status == "right"}


def test_answers_are_found_wherever_the_cells_have_gone(marked):
    sheet = marked["muddled"]
    found = verdicts(sheet)
    assert right(sheet) == {
        "game_value",
        "goals",
        "bounds",
        "relabelled",
        "fair_d",
        "three_rows",
        "parallel",
    }
    assert found["saddles"].status == "missing"
    assert "ZeroDivisionError" in found["penalty"].message
    assert "SyntaxError" in found["chance_of_zero"].message
    assert right(marked["turns"]) == {"goals"}


def test_a_mishap_costs_only_the_exercise_that_it_touches(tmp_path, monkeypatch):
    # The real first cell loads sympy, which each new kernel would do again.
    set_up = "from hrcourse.course import Sheet\nsheet = object.__new__(Sheet)"
    monkeypatch.setitem(
        schemes.sheets(COURSE), "03", replace(schemes.sheets(COURSE)["03"], set_up=set_up)
    )
    precious = tmp_path / "precious.txt"
    precious.write_text("untouched")
    sheet = graded(tmp_path, {"unruly.ipynb": unruly(precious)}, NotebookLimits(1, 250))["unruly"]
    assert right(sheet) == {"goals", "bounds", "three_rows"}
    assert {line.task.name for line in sheet.answers if line.doubt} == {"saddles", "game_value"}
    told = " ".join(sheet.result.problems)
    for words in ["SystemExit", "more than 1 s", "ended the kernel", "250 MB", "own folder"]:
        assert words in told
    assert precious.read_text() == "untouched"
    (problem,) = [p for p in sheet.result.problems if "ValueError" in p]
    pid = int(problem.rstrip(".").split()[-1])
    assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


def test_neither_the_set_up_nor_a_step_that_once_finished_runs_out_of_time(monkeypatch):
    """The kernel is a stand-in, in which a cell is the number of seconds that it needs."""

    def ask(request):
        if request.head["do"] == "run" and int(request.head["source"]) > request.head["seconds"]:
            raise Ended(TIME)
        ran.append(request.head.get("source") if request.head["do"] == "run" else None)
        return Frame({"statements": 1, "checked": []})

    ran = []
    monkeypatch.setattr(
        kernel_client, "Process", lambda *_, **__: Mock(ask=ask, megabytes=lambda: 0, denials=[])
    )
    scheme = replace(schemes.sheets(COURSE)["03"], set_up="40", tasks=())
    cells = [SubmittedCell(True, str(seconds)) for seconds in (20, 97, 98, 99, 1)]
    kernels = kernel_client.KernelClient([], {}, NotebookLimits(30), None, threading.Event())
    assert len(run_notebook.run_notebook(scheme, cells, kernels, None).problems) == 3
    assert [*filter(None, ran)][-3:] == ["40", "20", "1"]


def test_what_a_notebook_does_to_the_checks_changes_no_mark(marked):
    sheet = marked["forged"]
    assert right(sheet) == {"fair_d"}
    for name in ("bounds", "goals", "game_value", "penalty"):
        assert verdicts(sheet)[name].status == "wrong"


def test_the_solutions_get_every_checked_mark_and_the_blank_none(marked):
    ann, bob = marked["ann"], marked["bob"]
    assert (ann.total, ann.awaiting) == (len(ann.scheme.checked), 1)
    assert {line.verdict.status for line in bob.answers} == {"blank"}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says who is waiting for a core")
def test_waiting_for_a_busy_machine_is_not_charged(monkeypatch):
    """As the limits see it, the process is always ready to run, and never gets a core."""
    judge = Process("hrcourse.isolation.trial", None)
    monkeypatch.setattr(psutil.Process, "status", lambda self: psutil.STATUS_RUNNING)
    monkeypatch.setattr(psutil.Process, "cpu_times", lambda self: (0.0, 0.0))
    process = judge._leader
    process.suspend()
    threading.Timer(1.6, process.resume).start()
    try:
        assert judge.ask(Frame({"path": os.devnull, "seconds": 0.1})).head["was_read"]
    finally:
        judge.close()
