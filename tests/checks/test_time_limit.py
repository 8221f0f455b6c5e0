import builtins
import threading
from contextlib import suppress
from time import sleep

import nbformat
import pytest
from nbclient import NotebookClient

from hrcourse.checks import time_limit
from hrcourse.checks.exercise import RIGHT, Verdict
from hrcourse.course import COURSE, Sheet
from hrcourse.course.assessed import Assessed


def endless(rounds):
    while True:
        with suppress(Exception):
            rounds.sort()


def asking(rounds):
    with suppress(BaseException):
        input("How many?")
    return 0


@pytest.mark.parametrize(
    ("method", "words"),
    [
        (endless, "loop that never ends"),
        (lambda rounds: sleep(5), "as sleep() does"),
        (lambda rounds: threading.Event().wait(5), "waiting"),
        (asking, "calls input()"),
    ],
)
def test_a_function_that_does_not_return_is_stopped(monkeypatch, method, words):
    usual = builtins.input
    sheets = {"longest_streak": Sheet("01"), "fading_forecast": Assessed("first", "")}
    with monkeypatch.context() as patch:
        patch.setattr(time_limit, "MAX_SECONDS", 0.3)
        for name, sheet in sheets.items():
            assert words in repr(sheet.check(name, method))
    assert builtins.input is usual
    assert Sheet("01").check("draw_fee", 13)


def test_waiting_for_a_busy_machine_is_free(monkeypatch):
    monkeypatch.setattr(time_limit, "MAX_SECONDS", 0.1)
    monkeypatch.setattr(time_limit._Check, "is_queuing", lambda check: True)
    assert time_limit.in_time(lambda: sleep(0.4) or Verdict(RIGHT, "")).status == RIGHT


def test_an_error_in_a_judge_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        time_limit.in_time(lambda: 1 / 0)


def test_in_a_kernel_the_check_is_stopped_and_printing_stays_in_its_cell():
    cells = [
        "from time import sleep\nfrom hrcourse.course import Sheet\n"
        "from hrcourse.checks import time_limit\ntime_limit.MAX_SECONDS, sheet = 1, Sheet('01')",
        "sheet.check('longest_streak', lambda rounds: sleep(1000))",
        "sheet.check('longest_streak', lambda rounds: int(input()))",
        "sheet.check('longest_streak', lambda rounds: print('here'))",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, timeout=120).execute(cwd=COURSE.material)
    _, slept, asked, printed = (cell.outputs for cell in notebook.cells)
    assert "as sleep() does" in slept[-1].data["text/plain"]
    assert "calls input()" in asked[-1].data["text/plain"]
    assert printed[0].text.startswith("here")
