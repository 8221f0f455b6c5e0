"""The folder of marks. Nothing is run here: an answer of 1 stands for a right one."""

import json
import shutil
from pathlib import Path

import openpyxl
import pytest

from hrcourse.cli import main
from tests.marking.making import SHEET_03, answer, lay_out, notebook, published, rows, zipped

pytestmark = pytest.mark.usefixtures("runs")
ESSAY = "md:**Your answer to `announce`:** "
ANN = notebook(answer("goals", 1), answer("bounds", 1), ESSAY + "<script>alert(1)</script>")
BO = notebook(answer("goals", 1), answer("bounds", "slow()"), ESSAY + "Because.")
RENAMED = {
    "team_1_4071_88123_a.ipynb": "One.",
    "3amigos_4073_88124_a.ipynb": "Two.",
    "51001-7700 - Ann Lee - Mar 2, 2026 941 PM/a.ipynb": "Three.",
    "51001-7700 - Ann Lee - Mar 2, 2026 1141 PM/a.ipynb": "Four.",
    "Group A_12_assignsubmission_file/a.ipynb": "Five.",
    "cy+ps1+2026-03-01 100000.1 UTC/a.ipynb": "A half.",
}


@pytest.fixture
def folder(tmp_path):
    return lay_out(tmp_path / "in", {"=Zoë.ipynb": ANN, "007.ipynb": BO})


def grade(folder, *more):
    assert main(["grade", str(folder), *more]) == 0
    return {row["Student"]: row["Sheet 03"] for row in rows(folder / "marks/gradebook.csv")}


def test_hand_marks_reach_the_gradebook_and_are_never_overwritten(folder, capsys):
    assert grade(folder) == {"007": "1", "'=Zoë": "2"}
    assert "007, Sheet 03: look at bounds" in capsys.readouterr().out
    table = folder / "marks/by-hand-sheet-03.csv"
    lines = table.read_text(encoding="utf-8-sig").splitlines()
    # As a European Excel saves it, with the zeros gone from the name.
    text = "\r\n".join(lines).replace(",", ";").replace("007", "7").replace("bounds;", "bounds;1")
    entered = text.replace("announce;;5;", "announce;3,5;5;Très <b>").encode("cp1252")
    table.write_bytes(entered)

    lay_out(folder, {"cy.ipynb": BO, "=Zoë.ipynb": ANN.replace(b"alert", b"other")})
    assert grade(folder) == {"007": "5.5", "'=Zoë": "5.5", "cy": "1"}
    said = capsys.readouterr().out
    assert "announce has changed since" in said and "007, Sheet 03: look" not in said
    assert table.read_bytes() == entered
    assert {row["Student"] for row in rows(folder / "marks/by-hand-sheet-03-2.csv")} == {"cy"}
    for name in ("feedback/_Zoë.html", "written.html"):
        page = (folder / "marks" / name).read_text(encoding="utf-8")
        assert "Très &lt;b&gt;" in page and "&lt;script" in page and "<script" not in page


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("007,3,announce,good", "cell D2 ('good') is not a mark"),
        ("007,3,announce,3,5,v0123ab", "row 2 has too many cells"),
        ("007,3,announce,6", "row 2: 6 is more than the 5"),
        ("007,3,announce,2\n007,03,announce,3", "mark one answer differently"),
    ],
)
def test_a_slip_in_a_table_is_named(folder, capsys, row, words):
    grade(folder)
    (folder / "marks/by-hand-mine.csv").write_text(f"Student,Sheet,Exercise,Mark\n{row}")
    assert main(["grade", str(folder)]) == 2
    assert words in capsys.readouterr().err


def test_a_written_answer_counts_though_another_file_has_the_better_mark(folder, capsys):
    lay_out(folder, {"007 (1).ipynb": notebook(answer("goals", 1), answer("bounds", 1))})
    lay_out(folder, {"marks/by-hand.csv": b"Student,Sheet,Exercise,Mark\n007,3,announce,4"})
    assert grade(folder)["007"] == "6"
    assert "announce is taken from 007.ipynb" in capsys.readouterr().out
    assert "Because." in (folder / "marks/written.html").read_text(encoding="utf-8")


def test_a_student_who_is_renamed_or_split_leaves_no_mark_astray_unseen(folder, capsys):
    grade(folder)
    marks = b"Student,Sheet,Exercise,Mark\n007,3,announce,4\n007,5,other,1"
    lay_out(folder, {"marks/by-hand.csv": marks, "bo/a.ipynb": BO, "bo/old/a.ipynb": ANN})
    (folder / "007.ipynb").unlink()
    grade(folder, "--sheet", "3")
    said = capsys.readouterr().out
    assert "row 2 does not count" in said and "row 3" not in said
    assert "bo and bo/old count as two students" in said
    assert {page.stem for page in folder.glob("marks/feedback/*")} == {"_Zoë", "bo", "bo_old"}
    assert (folder / "marks/details.csv").read_bytes().startswith("\ufeff".encode())


def test_marks_typed_into_the_gradebook_itself_are_kept(folder, capsys):
    grade(folder)
    (folder / "marks/gradebook.csv").write_text("Student,Sheet 03\n007,15\n")
    grade(folder)
    assert rows(folder / "marks/gradebook-edited-1.csv") == [{"Student": "007", "Sheet 03": "15"}]
    assert "gradebook-edited-1.csv" in capsys.readouterr().out


def test_only_what_was_stopped_or_is_new_is_run_again(folder, runs):
    grade(folder)
    runs.clear()
    grade(folder)
    assert len(runs) == 1 and "slow" in runs[0]
    grade(folder, "--seconds", "60")
    assert len(runs) == 3
    state = json.loads((folder / "marks/marking.json").read_text())
    assert (state["format"], state["version"]) == ("hrcourse-marking", 1)


def test_work_that_was_not_marked_is_no_zero(folder):
    (folder / "class list.pdf").touch()
    lay_out(folder, {"cy.ipynb": b"{", "di.ipynb": notebook(answer("goals", "unlucky"))})
    assert grade(folder) == {"007": "1", "'=Zoë": "2", "cy": "", "di": ""}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            {"leeann_41_901_a.ipynb": ANN, "leeann_41_902_b.ipynb": BO},
            "Student,ID,SIS User ID,SIS Login ID,Section,Sheet 03\n"
            f"Points Possible,,,,,{SHEET_03.marks}\nleeann,41,,,,2\n",
        ),
        (
            {
                "HW_alee_attempt_2026-03-01-10-00-00_a.ipynb": ANN,
                "HW_alee_attempt_2026-03-02-10-00-00_a.ipynb": BO,
            },
            "Username,Sheet 03\nalee,1\n",
        ),
    ],
    ids=["canvas-best", "blackboard-latest"],
)
def test_the_gradebook_has_its_platforms_columns(tmp_path, content, expected):
    lay_out(tmp_path, {"all.zip": zipped(content)})
    assert main(["grade", str(tmp_path / "all.zip")]) == 0
    assert (tmp_path / "all-marks/gradebook.csv").read_text() == expected


@pytest.mark.parametrize("typed", ["80%", "80 %", '"80,0%"', "4"])
def test_a_percentage_is_a_share_of_what_the_exercise_is_worth(folder, typed):
    grade(folder)
    table = f"Student,Sheet,Exercise,Mark\n007,3,announce,{typed}\n007,3,announce,4"
    (folder / "marks/by-hand-mine.csv").write_text(table)
    assert grade(folder)["007"] == "5"


def test_a_mark_that_a_workbook_formats_as_a_percentage(folder):
    grade(folder)
    book = openpyxl.Workbook()
    book.active.append(["Student", "Sheet", "Exercise", "Mark"])
    book.active.append([7, "Sheet 03", "announce", 0.8])
    book.active["D2"].number_format = "0%"
    book.save(folder / "marks/by-hand.xlsx")
    assert grade(folder)["007"] == "5"


def test_work_that_cannot_be_read_is_marked_by_hand(folder, capsys):
    sheet = answer("goals", 1).encode()
    lay_out(folder, {"cy.py": sheet, "di.ipynb": b"", "ed.pdf": b"%PDF", "class list.pdf": b""})
    assert grade(folder) == {"007": "1", "'=Zoë": "2", "cy": "", "di": ""}
    assert "add rows for ed to" in capsys.readouterr().out
    table = folder / "marks/by-hand-sheet-03.csv"
    worth = [int(row["Out of"]) for row in rows(table) if row["Student"] == "cy"]
    assert sum(worth) == SHEET_03.marks
    entered = table.read_text(encoding="utf-8").replace("cy,Sheet 03,goals,", "cy,Sheet 03,goals,1")
    table.write_text(f"{entered}ed,3,announce,2\n", encoding="utf-8")
    assert grade(folder) == {"007": "1", "'=Zoë": "2", "cy": "1", "di": "", "ed": "2"}
    assert f"1 of {SHEET_03.marks} so far" in (folder / "marks/feedback/cy.html").read_text("utf-8")


def test_a_python_file_shows_its_own_sheet(tmp_path):
    lay_out(
        tmp_path, {"cy/a.py": answer("goals", 1).encode(), "di/b.py": answer("goals", 2).encode()}
    )
    assert grade(tmp_path) == {"cy": "", "di": ""}
    assert len(rows(tmp_path / "marks/by-hand-sheet-03.csv")) == 2 * len(SHEET_03.tasks)


@pytest.mark.parametrize("kind", ["markdown", "raw"])
@pytest.mark.parametrize("form", ["{}", "```python\n{}\n```", "## {}"])
def test_an_answer_in_a_text_cell_is_run_and_remarked_on(tmp_path, capsys, kind, form):
    cells = notebook("md:" + form.format(answer("goals", 1)))
    lay_out(tmp_path, {"cy.ipynb": cells.replace(b"markdown", kind.encode())})
    assert grade(tmp_path) == {"cy": "1"}
    assert "code for goals was in a Markdown or raw cell" in capsys.readouterr().out


def test_answers_beside_a_blank_sheet_are_not_lost(tmp_path, capsys):
    blank = json.loads(published("exercises", "03"))
    typed = {"cell_type": "markdown", "source": answer("goals", 1)}
    content = {
        "cy/a.ipynb": json.dumps(blank | {"cells": [*blank["cells"], typed]}).encode(),
        "di/a.ipynb": json.dumps(blank).encode(),
        "di/answers.py": answer("goals", 1).encode(),
    }
    assert grade(lay_out(tmp_path, content)) == {"cy": "1", "di": "0"}
    assert "di/answers.py was not marked" in capsys.readouterr().out


def test_text_never_replaces_an_answer_in_code(tmp_path, capsys, runs):
    cells = [answer("goals", "twice(2)"), "md:goals = 1", "md:def twice(n): return 2 * n"]
    lay_out(tmp_path, {"cy.ipynb": notebook(*cells, "md:I think that\nbounds = 1")})
    assert grade(tmp_path) == {"cy": "0"}
    assert "def twice" in runs[0]
    assert {row["Exercise"] for row in rows(tmp_path / "marks/by-hand-sheet-03.csv")} == {
        "goals",
        "bounds",
    }


def test_hand_marks_of_version_1_follow_students_who_are_renamed(tmp_path, capsys):
    """The folder was written by release 0.1.0 from these files, and its tables then filled in."""
    lay_out(tmp_path, {path: notebook(ESSAY + text) for path, text in RENAMED.items()})
    shutil.copytree(Path(__file__).parents[1] / "data/marks-v1", tmp_path / "marks")
    expected = {"team_1 (4071)": "1", "3amigos (4073)": "2", "Ann Lee (51001)": "4"}
    expected |= {"Group A (12)": "5", "cy": "0.5"}
    for _ in range(2):
        assert main(["grade", str(tmp_path)]) == 0
        found = [r for r in rows(tmp_path / "marks/details.csv") if r["Exercise"] == "announce"]
        assert {row["Student"]: row["Mark"] for row in found} == expected
        said = capsys.readouterr().out
        assert not any(words in said for words in ("not count", "has changed", "edited"))
    (tmp_path / "3amigos_4073_88124_a.ipynb").rename(tmp_path / "3amigos_4073_88125_a.ipynb")
    (tmp_path / "team_1_4071_88123_a.ipynb").rename(tmp_path / "team_1_4071_88126_a.ipynb")
    assert main(["grade", str(tmp_path)]) == 0
    found = {(r["Student"], r["Exercise"]): r["Mark"] for r in rows(tmp_path / "marks/details.csv")}
    assert found["team_1 (4071)", "announce"] == "1"


def test_bad_arguments_name_their_cause(folder, tmp_path, capsys):
    (tmp_path / "void").mkdir()
    for arguments, words in [
        ([tmp_path / "nowhere"], "there is no folder"),
        ([tmp_path / "void"], "found no exercise sheet"),
        ([folder, "--sheet", "5"], "nobody handed in '05'; there is 03"),
        ([folder, "--out", folder], "holds submissions"),
        ([folder, "--key", folder / "007.ipynb"], "is not a key.json"),
    ]:
        assert main(["grade", *map(str, arguments)]) == 2
        assert words in capsys.readouterr().err
    assert not (folder / "marks").exists()
