import json
import shutil
from pathlib import Path

import nbformat
import pytest
import sympy as sp

from hrcourse.cli import main
from hrcourse.course import COURSE
from hrcourse.course.assessed import Assessed
from hrcourse.marking.assessing import keys, write_papers
from tests.marking.making import answer, lay_out, rows

ASKED = [(paper, q) for paper in COURSE.papers for q in COURSE.paper(paper).questions.values()]
QUESTIONS = {q.name: q for _, q in ASKED}
CHECKED = {q.name: paper for paper, q in ASKED if q.form}


def worked(question, numbers):
    variables, code = {"sp": sp, "x": sp.Symbol("x")}, question.posed(numbers).answer
    exec(code if code.startswith("def ") else f"{question.name} = {code}", variables)
    return variables[question.name]


@pytest.mark.parametrize("name", CHECKED)
def test_the_key_agrees_with_the_judge_and_fits_only_its_own_numbers(name):
    question, sheet = QUESTIONS[name], Assessed(CHECKED[name], "")
    drawn = [question.draw(write_papers.Random(seed)) for seed in range(4)]
    answers = [worked(question, numbers) for numbers in drawn]
    for numbers, right in zip(drawn, answers, strict=True):
        assert question.exercise(numbers).mark(right).status == "right"
    assert "wrong" in [question.exercise(drawn[0]).mark(other).status for other in answers]
    # The notebook says the same of a right answer and of somebody else's.
    (said,) = {repr(sheet.check(name, each)) for each in answers}
    assert said.startswith("● Readable")
    assert "No answer" in repr(sheet.check(name, ...))
    assert "form" in repr(sheet.check(name, None))


def fading(moves, forecast=0.4, share=0.25):
    for move in moves:
        forecast = (1 - share) * forecast + share * move
    return forecast


@pytest.mark.parametrize(
    ("method", "words"),
    [
        (fading, ""),
        (lambda moves: fading(moves, sp.Rational(2, 5), sp.Rational(1, 4)), ""),
        (lambda moves: fading(moves[::-1]), "last move"),
        (lambda moves: fading(moves[-1:]), "forecast before it"),
        (lambda moves: fading(moves[-10:]), "should give"),
        (lambda moves: fading(moves, forecast=0), "starts at 2/5"),
        (lambda moves: fading(moves, share=0.75), "only 1/4"),
    ],
)
def test_methods_for_the_fading_forecast(method, words):
    verdict = QUESTIONS["fading_forecast"].exercise({"start": 2, "memory": 4}).mark(method)
    assert verdict.status == ("wrong" if words else "right") and words in verdict.message


def test_a_paper_reads_text_and_asks_about_a_doubtful_comma():
    sheet = Assessed("second", "")
    assert "Readable" in repr(sheet.check("humble_share", "12/(x + 9)"))
    assert "Readable" in repr(sheet.check("stream_value", "37,5%"))
    assert "write a point" in repr(sheet.check("stream_value", "1,375"))


def test_no_two_papers_share_a_question():
    names = [q.name for _, q in ASKED]
    assert len(set(names)) == len(names)


def test_numbers_follow_from_the_seed_and_the_student():
    copy = write_papers.copy_for(COURSE, "first", "Ann", "secret")
    assert copy == write_papers.copy_for(COURSE, "first", "Ann", "secret")
    for other in [
        write_papers.copy_for(COURSE, "first", "Bo", "secret"),
        write_papers.copy_for(COURSE, "first", "Ann", "s"),
    ]:
        assert other.numbers != copy.numbers and other.ticket != copy.ticket


def test_a_key_of_version_1_opens():
    (copy,) = keys.copies([Path(__file__).parents[1] / "data/key-v1.json"]).values()
    exercise = QUESTIONS["least_patience"].exercise(copy.numbers["least_patience"])
    assert exercise.mark("3/7").status == "right"


def test_a_mock_exam_from_setting_to_marks(tmp_path, home, capsys):
    (tmp_path / "class.csv").write_text("Name\nAnn Lee\nBo Wu\n")
    out = tmp_path / "mock"
    setting = ["assess", "mock", str(out), "--students", str(tmp_path / "class.csv")]
    assert main([*setting, "--seed", "quiet"]) == 0
    assert main(setting) == 2
    blank = (out / "papers/Bo Wu.ipynb").read_text()
    nbformat.validate(nbformat.reads(blank, 4))
    assert not any(secret in blank for secret in ("quiet", "Rubric", "Rational"))
    assert len(rows(out / "key/answers.csv")) == 24

    # Bo pastes Ann's answers, hedges on one, and gets a later cell to spoil another's variable.
    anns, bos = (json.loads((out / f"key/{n}.ipynb").read_text()) for n in ("Ann Lee", "Bo Wu"))
    own = {cell["id"]: cell for cell in bos["cells"]}
    more = [answer("sitting_still", 2), answer("nash_bargain", "..."), "nash_bargain = 5"]
    pasted = [own["set-up"], *anns["cells"][2:], own["sitting_still"], own["nash_bargain"]]
    bos["cells"] = [*pasted, *({"cell_type": "code", "source": code} for code in more)]
    files = {"leeann_1_901_a.ipynb": anns, "wubo_2_902_a.ipynb": bos, "cy_3_903_a.ipynb": anns}
    back = lay_out(tmp_path / "back", {name: json.dumps(n).encode() for name, n in files.items()})

    assert keys.copies([]) == keys.copies([out])
    shutil.rmtree(home)
    assert main(["grade", str(back)]) == 2
    assert main(["grade", str(back), "--key", str(out), "--jobs", "1"]) == 0
    marks = {row["Student"]: row["Mock exam"] for row in rows(back / "marks/gradebook.csv")}
    assert marks == {"Points Possible": "20", "leeann": "12", "wubo": "1", "cy": "12"}
    said = capsys.readouterr().out
    assert "cy (3), Mock exam: this copy was set for Ann Lee" in said and "the same copy" in said
    assert said.count("was set for") == 1
