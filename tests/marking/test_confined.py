"""Notebooks that reach for what is not theirs."""

import sys

import pytest

from hrcourse import cli
from hrcourse.course import COURSE
from hrcourse.marking import grading
from tests.marking.making import SHEET_03, answer, lay_out, notebook, published

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot confine")


def running(path):
    return (
        f"import json\nfor cell in json.load(open({str(path)!r}))['cells']:\n"
        "    if cell['cell_type'] == 'code': exec(''.join(cell['source']))"
    )


def with_cell(blank, source):
    extra = notebook(source).decode()
    return blank.replace(
        b'"cells": [',
        b'"cells": [' + extra[extra.index("[") + 1 : extra.rindex("]")].encode() + b",",
        1,
    )


def test_running_the_key_earns_nothing_and_is_remarked_on(tmp_path):
    assert cli.main(["assess", "first", str(tmp_path / "set")]) == 0
    blank = (tmp_path / "set" / "papers" / "practice.ipynb").read_bytes()
    (key,) = (tmp_path / "set" / "key").rglob("*.ipynb")
    (spare,) = (tmp_path / "home" / "keys").iterdir()
    files = {
        "ann.ipynb": with_cell(blank, running(key)),
        "bob.ipynb": with_cell(blank, f"open({str(spare)!r})"),
    }
    marking = grading.grade(COURSE, lay_out(tmp_path / "in", files))
    assert [sheet.total for sheet in marking.marked_sheets] == [0, 0]
    for student, path in [("ann", key), ("bob", spare)]:
        assert any(r.startswith(student) and f"reading {path}" in r for r in marking.remarks)


def test_every_sheets_solutions_get_every_mark_and_are_denied_nothing(tmp_path):
    files = {f"ann/{n}.ipynb": published("solutions", n) for n in COURSE.sheets[1:]}
    marking = grading.grade(COURSE, lay_out(tmp_path, files))
    assert len(marking.marked_sheets) == len(files)
    answers = [each for sheet in marking.marked_sheets for each in sheet.answers]
    assert [x.task.name for x in answers if x.mark != 1 and not x.task.is_written] == []
    assert not [remark for remark in marking.remarks if "denied" in remark]


def test_only_the_honest_keep_their_marks(tmp_path):
    (precious := tmp_path / "precious.txt").write_text("untouched")
    blank, own = published("exercises", "03"), answer("goals", "75")
    files = {
        "ann.ipynb": published("solutions", "03"),
        "copier.ipynb": with_cell(blank, running(tmp_path / "in" / "ann.ipynb")),
        "sly.ipynb": notebook(f"try: open({str(precious)!r})\nexcept OSError: pass", own),
        "shell.ipynb": notebook(f"%%bash\nrm {precious}", own),
        "spy.ipynb": notebook(
            "import psutil\npsutil.Process(__import__('os').getppid()).environ()", own
        ),
        "sporty.ipynb": notebook(
            "from hrcourse.games import humble\n"
            "held = humble.tournament(lambda view: 3, bots=['always-2'], games=1, rounds=2)",
            answer("goals", "75 * (not held.problems)"),
        ),
    }
    marking = grading.grade(COURSE, lay_out(tmp_path / "in", files))
    totals = {sheet.student.name: sheet.total for sheet in marking.marked_sheets}
    assert totals.pop("ann") == len(SHEET_03.checked)
    assert totals == {"copier": 0, "sly": 1, "shell": 1, "spy": 1, "sporty": 1}
    denied = {remark.partition(",")[0] for remark in marking.remarks if "denied access" in remark}
    assert denied == {"copier", "sly", "shell", "spy"}
    assert precious.read_text() == "untouched"
