from fractions import Fraction
from statistics import mean, median

import pytest
import sympy as sp

from hrcourse import InputError
from hrcourse.checks import answers
from hrcourse.checks.exercise import Mistake
from hrcourse.checks.functions import expect_function
from hrcourse.course import Sheet, progress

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


def test_a_truth_value_is_shown_as_one():
    with pytest.raises(Mistake, match="gives True, and should give False"):
        expect_function(lambda n: n > 0, bool, lambda n: n > 1, [(1,)])


def test_a_function_hears_its_mistake_and_the_shortest_case_that_shows_it():
    cases = [([1, 2, 9, 9],), ([4],), ([1, 2, 6],)]
    said = r"^no medians\. Given the arguments \[1, 2, 6\] it gives 2, and should give 3$"
    with pytest.raises(Mistake, match=said):
        expect_function(median, answers.number, mean, cases, (max, "no"), (median, "no medians"))


@pytest.mark.parametrize(
    ("number", "name", "answer", "message"),
    [
        ("01", "draw_fee", 13.51, "Your answer 13.51 is not it."),
        ("01", "draw_fee", -13.51, "Your answer -13.51 is not it."),
        ("01", "draw_fee", Fraction(1351, 100), "Your answer 1351/100 is not it."),
        ("01", "draw_fee", 3 / 7, "Your answer 3/7 is not it."),
        ("01", "draw_fee", "40%", "Your answer '40%' is not it."),
        ("01", "draw_fee", "1,375", "Your answer '1,375', read as 1375, is not it."),
        ("01", "draw_fee", sp.sqrt(2) / 2, "Your answer sqrt(2)/2 is not it."),
        ("01", "draw_fee", (0, 5), "(0, 5) is not a number, but several; give just one, with no"),
        ("11", "measure", 2.51, "Your answer 2.51 is not it."),
        ("02", "stall_strict", [("Bread", "Tea")], "('Bread', 'Tea') does not belong."),
        ("08", "last_move", sp.sqrt(2), "sqrt(2) is not a name or a whole number."),
        ("12", "loss_and_gain", (60, 12), "Condition a is twice as likely as b"),
    ],
)
def test_messages_keep_the_spelling_of_answers_and_names(number, name, answer, message):
    assert Sheet(number).check(name, answer).message.startswith(message)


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
