"""An answer gets the same verdict from the marker as from the check in the notebook."""

import json
import pickle
from collections import Counter, namedtuple
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from importlib import import_module
from random import Random

import numpy as np
import pandas as pd
import pytest
import sympy as sp

from hrcourse import Game
from hrcourse.course import COURSE
from hrcourse.isolation.frames import Frame
from hrcourse.marking.running.answer_transport import Receiver, Sender


def carried(value):
    sender = Sender()

    def ask(request):
        try:
            return Frame({}, sender.serve(request))
        except Exception as error:
            return Frame({"error": type(error).__name__, "message": str(error)})

    return Receiver(ask).unpack(sender.pack(value))


@pytest.mark.parametrize("number", COURSE.sheets)
def test_every_form_of_answer_survives_the_journey(number):
    for name, (right, *mistakes) in import_module(
        f"tests.course.cases.sheet{number}"
    ).CASES.items():
        mark = COURSE.exercises(number)[name].mark
        for answer in right:
            assert mark(carried(answer)).status == "right", (name, answer)
        for answer, words in mistakes:
            assert words.lower() in mark(carried(answer)).message.lower(), (name, answer)


def test_data_of_the_libraries_is_copied():
    for value in [
        np.int64(3),
        np.bool_(True),
        sp.Rational(3, 7),
        sp.log(2),
        sp.Interval(0, 1),
        ...,
        10**5000,
        sp.Float("0.1", 30),
        sp.Float(0),
        sp.Piecewise((sp.pi, sp.Symbol("p", positive=True) > 1), (sp.oo, True)),
        sp.Matrix([[1, sp.sqrt(2)]]),
        sp.Union(sp.Interval.open(0, 1), sp.FiniteSet(2)),
        sp.S.Reals,
        sp.Min(sp.Symbol("x"), 3),
        Counter("aab"),
        {(1, 2): frozenset([Fraction(1, 3)]), None: range(3)},
        Game.symmetric([[1, 0], [0, 2]]).equilibria(),
    ]:
        assert carried(value) == value and type(carried(value)) is type(value)
    assert carried(np.eye(2)).tolist() == [[1, 0], [0, 1]]
    table = pd.DataFrame({"pair": ["a", "b"], "rate": [0.5, 0.25]})
    for value in (table, table.groupby("pair").rate.mean()):
        assert carried(value).equals(value)
    assert carried(namedtuple("Own", "p q")(1, 2)).q == 2
    assert carried({"a": 1}.values()) == [1]


def test_the_students_own_things_are_worked_where_they_are():
    @dataclass(frozen=True)
    class Mood:
        anger: int

    sulk, calm = carried((cache(lambda mood: Mood(min(mood.anger + 1, 1))), Mood(0)))
    assert sulk(calm).anger == 1 and len({calm, sulk(calm), sulk(sulk(calm))}) == 2
    with pytest.raises(ZeroDivisionError, match="by zero"):
        carried(partial(divmod, 1))(0)


def test_a_generator_that_is_lent_comes_back_moved_on():
    draw, lent, kept = carried(lambda rng: rng.random()), Random(1), Random(1)
    assert [draw(lent), draw(rng=lent), lent.random()] == [kept.random() for _ in range(3)]


@pytest.mark.parametrize(
    "data",
    [
        ["eval", "1"],
        ["course", "os", "getcwd", None, ["dict"]],
        ["course", "hrcourse.games.humble", "play", None, ["dict"]],
        ["course", "hrcourse.marking.running.answer_transport", "Sender", None, ["dict"]],
        ["sympy", "sympy.core.sympify", "sympify", ["Rational", 1, 1]],
        ["sympy", "sympy.core.add", "Add", "print(1)", "2"],
        ["Matrix", 1, 1, "print(1)"],
        ["Symbol", "print(1)", ["dict"]],
    ],
)
def test_an_answer_cannot_name_code_for_the_judge_to_run(data):
    with pytest.raises(ValueError, match="may not hold"):
        Receiver(None).unpack(json.dumps(data).encode())


def test_a_pickle_is_never_opened():
    with pytest.raises(ValueError, match="decode"):
        Receiver(None).unpack(pickle.dumps(sp.Rational(3, 7)))
