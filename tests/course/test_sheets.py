"""Each exercise, with right answers in forms unlike the solution's, and with typical mistakes.

In cases/, an exercise has a list of right answers, then pairs (wrong answer, words to expect).
"""

from importlib import import_module

import pytest
import sympy as sp

from hrcourse.course import COURSE, Sheet

CASES = {
    number: import_module(f"tests.course.cases.sheet{number}").CASES for number in COURSE.sheets
}
EXERCISES = [(number, name) for number in CASES for name in CASES[number]]
NONSENSE = [
    None,
    "?",
    object(),
    [],
    {},
    [[]],
    (None, None),
    {"x": "y"},
    float("nan"),
    1j,
    True,
    sp.oo,
    "9^9^9",
    "1,2,3",
]


@pytest.mark.parametrize("number", COURSE.sheets)
def test_every_checked_exercise_has_cases(number):
    assert list(CASES[number]) == [e.name for e in COURSE.exercises(number).values() if e.judge]


@pytest.mark.parametrize(("number", "name"), EXERCISES)
def test_right_answers_pass_and_mistakes_are_named(number, name):
    right, *mistakes = CASES[number][name]
    for answer in right:
        assert Sheet(number).check(name, answer), answer
    assert mistakes
    for answer, words in mistakes:
        feedback = Sheet(number).check(name, answer)
        assert not feedback and words.lower() in feedback.message.lower()


@pytest.mark.parametrize(("number", "name"), EXERCISES)
def test_blanks_and_nonsense_fail_without_a_crash(number, name):
    assert Sheet(number).check(name, ...).status == "blank"
    assert not any(Sheet(number).check(name, answer) for answer in NONSENSE)
