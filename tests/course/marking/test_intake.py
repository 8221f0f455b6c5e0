import json

import pytest

from hrcourse.course import sheets
from hrcourse.course.marking import papers
from hrcourse.course.marking.intake import files, notebooks, written
from hrcourse.course.marking.intake.submissions import gather
from tests.course.marking.making import answer, lay_out, notebook, published, zipped

THREE, FIVE = notebook(answer("goals", 75)), notebook(answer("middle_chance", 1))
ATTEMPT = "_attempt_2026-03-01-10-00-00"


def taken(folder, content):
    found, unread = gather(lay_out(folder, content), {}, lambda folder: False)
    return found, {file.path.split("/")[-1]: file.why for file in unread}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            {
                "leeann_4071_88123_03-zero-sum-1.ipynb": THREE,
                "wubo_LATE_12_88124_x_1_2.ipynb": FIVE,
            },
            ["leeann (4071) 03", "wubo (12) 05"],
        ),
        (
            {
                "Zoë Lee_71_assignsubmission_file_/work.zip": zipped({"a/b.ipynb": THREE}),
                "Bo Wu_72_assignsubmission_file/05.ipynb": FIVE,
                "Bo Wu_73_assignsubmission_file_05.ipynb": FIVE,
            },
            ["Bo Wu (72) 05", "Bo Wu (73) 05", "Zoë Lee (71) 03"],
        ),
        (
            {
                f"Sheet_3_a_lee{ATTEMPT}_mine.ipynb": THREE,
                f"Sheet_3_bwu{ATTEMPT}_mine.ipynb": THREE,
                f"Sheet_3_bwu{ATTEMPT}.txt": b"Name: Bo Wu (bwu)\r\nAssignment: Sheet_3",
            },
            ["Bo Wu (bwu) 03", "a_lee 03"],
        ),
        (
            {
                "Econ/ann/exercises/03-zero-sum.ipynb": THREE,
                "Econ/ann/exercises/.ipynb_checkpoints/03-zero-sum-checkpoint.ipynb": THREE,
                "Econ/ann/notebooks/05.ipynb": published("notebooks", "05"),
                "Econ/ann/notebooks/00.ipynb": published("notebooks", "00"),
                "Econ/ann/renamed.ipynb": FIVE,
                "Econ/bo.zip": zipped({"Untitled1.ipynb": THREE, "__MACOSX/._a.ipynb": b"\0"}),
            },
            ["ann 03", "ann 05", "bo 03"],
        ),
        (
            {"ann-03.ipynb": THREE, "Ann_05 (1).ipynb.txt": FIVE, "03-zero-sum_bo.json": THREE},
            ["Ann 03", "Ann 05", "bo 03"],
        ),
        (
            {f"ann/hrcourse-work/03-zero-sum{end}.ipynb": THREE for end in ("", "-updated")},
            ["ann 03", "ann 03"],
        ),
        (
            {"student-03.ipynb": THREE, "student-05.ipynb": FIVE},
            ["student-03 03", "student-05 05"],
        ),
        (
            {"red/ann.ipynb": THREE, "red/bo.ipynb": THREE, "week 5/cy final.ipynb": FIVE},
            ["cy 05", "red/ann 03", "red/bo 03"],
        ),
        (
            {"03-zero-sum.ipynb": THREE, "03-zero-sum (1).ipynb": THREE, "../../up.ipynb": FIVE},
            ["03-zero-sum (1) 03", "03-zero-sum 03", "up 05"],
        ),
        (
            {"ann/first.ipynb": THREE, "ann/again.ipynb": THREE, "bo/a.ipynb": FIVE, "cy/a": FIVE},
            ["ann 03", "ann 03", "bo 05", "cy 05"],
        ),
        (
            {
                "econ_101_2026_x/ec_3_101_ann.ipynb": THREE,
                "econ_101_2026_x/ec_3_101_bo.ipynb": THREE,
            },
            ["ec_3_101_ann 03", "ec_3_101_bo 03"],
        ),
        (
            {f"Econ/submission{n}.ipynb": THREE for n in range(5)},
            [f"Econ/submission{n} 03" for n in range(5)],
        ),
    ],
)
def test_whose_work_it_is_and_of_which_sheet(tmp_path, content, expected):
    (tmp_path / "all.zip").write_bytes(zipped(content))
    found, unread = gather(tmp_path / "all.zip", {}, lambda folder: False)
    assert sorted(f"{s.origin.student} {s.paper.name}" for s in found) == expected
    assert not unread and len([*tmp_path.rglob("*")]) == 1


def test_the_exercises_tell_the_sheet_better_than_its_label(tmp_path):
    cells = [answer(name, 1) for name in ("middle_chance", "middle_gain", "inspection")]
    both = notebook(*cells, *(answer(name, 1) for name in ("goals", "bounds", "penalty")))
    content = {"a.ipynb": notebook('sheet = Sheet("03")', *cells), "b.ipynb": both}
    found, _ = taken(tmp_path, content)
    assert [(s.path[0], s.paper.name) for s in found] == [("a", "05"), ("b", "03"), ("b", "05")]


def test_what_cannot_be_marked_is_named_and_spoils_nothing_else(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES", 100_000)
    monkeypatch.setattr(files, "MOST_INNER_BYTES", 500_000)
    nested = THREE
    for _ in range(6):
        nested = zipped({"deep.zip": nested})
    content = {
        "good.ipynb": THREE,
        "empty.ipynb": b"",
        "page.ipynb": b"<html></html>",
        "brackets.ipynb": b"[" * 50_000,
        "other.ipynb": notebook("print(1)"),
        "huge.ipynb": b" " * 200_000,
        "torn.zip": zipped({"a.ipynb": THREE})[:-30],
        "bomb.zip": zipped({f"{n}.ipynb": b" " * 90_000 for n in range(9)}),
        "nested.zip": nested,
        "leeann_1_2345_scan.pdf": b"%PDF",
        "exam.ipynb": notebook('sheet = Assessed("mock", "T-0123456789ab")'),
    }
    found, unread = taken(tmp_path, {"all.zip": zipped(content)})
    assert [s.path for s in found] == ["all.zip/good.ipynb"]
    expected = {"empty": "empty", "page": "no notebook", "brackets": "no notebook", "huge": "most"}
    expected |= {"other": "no sheet", "torn": "damaged", "bomb": "too much", "deep": "too many"}
    expected |= {"leeann_1_2345_scan": "handed in none", "exam": "--key"}
    assert len(unread) == len(expected)
    assert all(expected[name.split(".")[0]] in why for name, why in unread.items())


def test_somebody_who_hands_in_no_sheet_is_not_passed_over_in_silence(tmp_path):
    content = {
        "ann.ipynb": notebook("import tools", answer("goals", 75)),
        "ann.pdf": b"%PDF",
        "tools.py": b"half = 0.5",
        "bo/a.ipynb": THREE,
        "bo/scans/1.png": b"",
        "cy.pdf": b"%PDF",
        "di/a.rar": b"",
        "di/b.rar": b"",
        "ed.ipynb": published("notebooks", "03"),
    }
    assert sorted(taken(tmp_path, content)[1]) == ["cy.pdf", "di", "ed.ipynb"]


def test_a_damaged_notebook_gives_up_its_whole_cells():
    content = published("solutions", "03")
    whole = [cell.source for cell in notebooks.read(content).cells]
    cut = notebooks.read(content[: len(content) // 2])
    assert cut.is_damaged and [c.source for c in cut.cells] == whole[: len(cut.cells)] != []
    merged = notebooks.read(content.replace(b'"metadata"', b'<<<<<<< HEAD\n"metadata"', 3))
    assert [cell.source for cell in merged.cells] == whole
    for encoding in ("utf-16", "utf-8-sig"):
        assert notebooks.read(content.decode().encode(encoding)) == notebooks.read(content)


@pytest.mark.parametrize("how", ["after", "over", "below", "instead", "not"])
def test_a_written_answer_is_found_wherever_it_was_typed(how):
    paper, whole = papers.sheets()["03"], json.loads(published("exercises", "03"))
    cells = whole["cells"]
    (place,) = [n for n, cell in enumerate(cells) if "Your answer" in "".join(cell["source"])]
    words = "My heading\n\nand my reasons."
    typed = {"cell_type": "markdown", "source": words}
    cells[place : place + 1] = {
        "after": [typed | {"source": f"**Your answer to `announce`:** {words}"}],
        "over": [cells[place] | typed],
        "below": [cells[place], typed],
        "instead": [typed | {"cell_type": "code"}],
        "not": [cells[place]],
    }[how]
    found = written.answer(notebooks.read(json.dumps(whole).encode()), paper, paper.tasks[-1])
    assert found == words * (how != "not")


def test_each_paper_asks_what_its_sheet_checks():
    for number, paper in papers.sheets().items():
        asked = [(task.name, task.title, task.is_written) for task in paper.tasks]
        assert asked == [(e.name, e.title, not e.judge) for e in sheets.exercises(number).values()]
        assert all(task.marks > 1 and task.rubric for task in paper.tasks if task.is_written)
