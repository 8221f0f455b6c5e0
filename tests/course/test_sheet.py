from contextlib import suppress

import pytest

from hrcourse import InputError
from hrcourse.course import Sheet, progress, watchdog
from hrcourse.course.exercise import Mistake
from hrcourse.course.expect import expect_function

VERSION_1 = '{"format": "hrcourse-progress", "version": 1, "marks": {"total": "right"}}'


def test_hints_come_one_at_a_time():
    sheet = Sheet(0)
    assert [repr(sheet.hint("total")).count("Hint") for _ in range(3)] == [1, 2, 2]


def test_progress_outlives_the_kernel_and_later_experiments():
    for name, answer in [("total", "7/12"), ("total", 1), ("average", 1), ("fair_chance", ...)]:
        Sheet("00").check(name, answer)
    lines = repr(Sheet("00").progress()).splitlines()
    assert [line.split()[2] for line in lines[1:]] == ["solved", "tried", "to"]
    assert "00   1 of  3  Start here" in repr(progress())


def test_progress_of_version_1_opens(home):
    (home / "progress").mkdir(parents=True)
    (home / "progress/00.json").write_text(VERSION_1)
    assert "1 of 3" in repr(Sheet("00").progress())


def test_unreadable_progress_is_set_aside_and_not_overwritten(home):
    (home / "progress").mkdir(parents=True)
    (home / "progress/00.json").write_text(VERSION_1[:30])
    assert Sheet("00").check("total", "7/12")
    assert VERSION_1[:30] in [path.read_text() for path in (home / "progress").iterdir()]


def test_an_answer_is_never_evaluated_and_stays_text(tmp_path):
    marker = tmp_path / "ran"
    for name in ("total", "average"):
        assert not Sheet("00").check(name, f"open({str(marker)!r}, 'w')")
    assert not marker.exists()
    assert "<img" not in Sheet("00").check("total", "<img src=x>")._repr_html_()


def test_an_endless_loop_is_stopped(monkeypatch):
    def endless(rounds):
        while True:
            with suppress(Exception):
                rounds.sort()

    with monkeypatch.context() as patch:
        patch.setattr(watchdog, "MOST_SECONDS", 0)
        feedback = Sheet("01").check("longest_streak", endless)
    assert not feedback and "loop that never ends" in feedback.message
    assert Sheet("01").check("draw_fee", 13)


def test_a_truth_value_is_shown_as_one():
    with pytest.raises(Mistake, match="gives True, and should give False"):
        expect_function(lambda n: n > 0, bool, lambda n: n > 1, [(1,)])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Sheet("99"), "no sheet '99'"),
        (lambda: Sheet("00").check("totl", 1), "it has total, average"),
        (lambda: Sheet("01").check("two_aims", "Yes."), "written answer"),
    ],
)
def test_misuse_names_its_cause(call, message):
    with pytest.raises(InputError, match=message):
        call()
