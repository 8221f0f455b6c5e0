"""What the lessons say of their sources, and the terms and cells that they owe the reader."""

import re

import nbformat
import pytest

from hrcourse.course import COURSE


def cells(number, kind="markdown"):
    (path,) = (COURSE.material / "notebooks").glob(f"{number}-*.ipynb")
    return [c.source for c in nbformat.read(path, as_version=4).cells if c.cell_type == kind]


def prose(number):
    return "\n".join(cells(number))


def test_lesson_10_quotes_only_the_report_s_own_words():
    assert re.findall(r'"(.+?)"', prose("10")) == [
        "defection will always give the player a higher payoff than cooperation"
    ]


def test_lesson_10_says_where_its_model_departs_from_the_report():
    assert "as evidence *for* play rationality" in prose("10")
    assert "cannot tell care from weights" in prose("10")


@pytest.mark.parametrize(
    ("number", "term"),
    [("10", "knock-back"), ("10", "share explained"), ("13", "strike"), ("13", "area")],
)
def test_a_term_is_defined_where_it_is_first_used(number, term):
    assert re.search(rf"(..)\b{term}", prose(number))[1] == "**"


def test_lesson_13_shows_the_slow_tempo_on_the_48_states():
    assert any('sweep("tempo"' in cell and 'map="usa"' in cell for cell in cells("13", "code"))
