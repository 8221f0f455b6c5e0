import json

import nbformat
import pytest

from hrcourse.course import COURSE
from hrcourse.marking import schemes
from hrcourse.marking.intake import files, notebooks, written_answers
from hrcourse.marking.intake.submissions import gather
from tests.marking.making import answer, lay_out, notebook, published, zipped

THREE, FIVE = notebook(answer("goals", 75)), notebook(answer("middle_chance", 1))
ATTEMPT = "_attempt_2026-03-01-10-00-00"


def taken(folder, content):
    found, unread = gather(COURSE, lay_out(folder, content), {}, lambda folder: False)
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
        (
            {"team_1_4071_88123_work.ipynb": THREE, "3amigos_4073_88124_work.ipynb": THREE},
            ["3amigos (4073) 03", "team_1 (4071) 03"],
        ),
        ({"team_1_4071_88123_work.ipynb": THREE}, ["team_1 (4071) 03"]),
        (
            {
                "leeann_4071_88123_12345678_a.ipynb": THREE,
                "room_101_4072_88124_a.ipynb": THREE,
                "team_2_LATE_4073_88125_300_a.ipynb": THREE,
                "李安_4074_88126_2026_a.ipynb": THREE,
            },
            ["leeann (4071) 03", "room_101 (4072) 03", "team_2 (4073) 03", "李安 (4074) 03"],
        ),
        ({"room_101_4072_88124_a.ipynb": THREE}, ["room_101_4072 03"]),
        (
            {"leeann_41_901_a.ipynb": THREE, "wubo_42_901_a.ipynb": THREE},
            ["leeann (41) 03", "wubo (42) 03"],
        ),
        (
            {"anon_12345_901_a.ipynb": THREE, "LATE_anon_aB3dE_902_a.ipynb": THREE},
            ["anon_12345 03", "anon_aB3dE 03"],
        ),
        (
            {
                "Default group_assignsubmission_file/a.ipynb": THREE,
                "Group 1_12_assignsubmission_file_Bo_7_assignsubmission_file_a.ipynb": THREE,
            },
            ["Default group 03", "Group 1 (12) 03"],
        ),
        (
            {
                "Hoja 3_a_lee_intento_2026-03-01-10-00-00_a.ipynb": THREE,
                "Hoja 3_a_lee_intento_2026-03-01-10-00-00.txt": "Nombre: Añn (a_lee)".encode(),
            },
            ["Añn (a_lee) 03"],
        ),
        (
            {
                "51001-7700 - Ann Lee - Mar 2, 2026 1141 PM/a.ipynb": THREE,
                "51001-7700 - Ann Lee - Mar 3, 2026 941 AM - a - b.ipynb": THREE,
                "88-7700 - Group 1 - Bo Wu - 2 mars 2026 23 h 41/a.ipynb": THREE,
                "88-7700 - Group 1 - Cy Ng - 3 mars 2026 9 h 41/a.ipynb": THREE,
                "index.html": b"<html>",
            },
            ["Ann Lee (51001) 03"] * 2 + ["Group 1 (88) 03"] * 2,
        ),
        (
            {
                f"econ/{folder}/ps1/a.ipynb": THREE
                for folder in (
                    "source",
                    "release",
                    "submitted/ann",
                    "submitted/bo",
                    "autograded/bo",
                )
            },
            ["ann 03", "bo 03"],
        ),
        (
            {"ann/ps1/a.ipynb": THREE, "ann/ps1/timestamp.txt": b"2026"}
            | {"bo+ps1+2026-03-01 10:00:00.123456 UTC+aB-3_x/a.ipynb": THREE},
            ["ann 03", "bo 03"],
        ),
        (
            {f"submitted/ps1/{name}/a.ipynb": THREE for name in ("ann", "bo")},
            ["ann 03", "bo 03"],
        ),
        (
            {f"zero-submissions/zero-{name}/work/a.ipynb": THREE for name in ("ann", "ann-v2")},
            ["ann 03", "ann-v2 03"],
        ),
        (
            {
                f"{name}/03-zero-sum_2026_03_0{n}T10_00_00_123456.zip": zipped({"a.ipynb": THREE})
                for name, n in [("ann", 1), ("ann", 2), ("bo", 1)]
            },
            ["ann 03", "ann 03", "bo 03"],
        ),
        (
            {
                "assignment_7_export/submission_81/a.ipynb": THREE,
                "assignment_7_export/submission_metadata.yml": b"submission_81:\n  :submitters:\n"
                b"  - :name: Ann Lee\n    :sid: '007'\n    :email: a@example.org\n"
                b"  - :name: Bo Wu\n    :sid:\n    :email: b@example.org\n",
            },
            ["Ann Lee (007) 03", "Bo Wu (b@example.org) 03"],
        ),
    ],
)
def test_whose_work_it_is_and_of_which_sheet(tmp_path, content, expected):
    (tmp_path / "all.zip").write_bytes(zipped(content))
    found, unread = gather(COURSE, tmp_path / "all.zip", {}, lambda folder: False)
    assert sorted(f"{s.origin.student} {s.scheme.name}" for s in found) == expected
    assert not unread and len([*tmp_path.rglob("*")]) == 1


def test_the_exercises_tell_the_sheet_better_than_its_label(tmp_path):
    cells = [answer(name, 1) for name in ("middle_chance", "middle_gain", "inspection")]
    both = notebook(*cells, *(answer(name, 1) for name in ("goals", "bounds", "penalty")))
    content = {"a.ipynb": notebook('sheet = Sheet("03")', *cells), "b.ipynb": both}
    found, _ = taken(tmp_path, content)
    assert [(s.path[0], s.scheme.name) for s in found] == [("a", "05"), ("b", "03"), ("b", "05")]


def test_what_cannot_be_marked_is_named_and_spoils_nothing_else(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 100_000)
    monkeypatch.setattr(files, "MAX_INNER_BYTES", 500_000)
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


def test_a_notebook_of_format_3_reads_as_one_of_format_4():
    new = nbformat.reads(published("exercises", "03").decode(), 4)
    new.cells[1].execution_count = 2
    new.cells.append(nbformat.v4.new_markdown_cell("### 12. A heading"))
    expected = notebooks.read(nbformat.writes(new).encode())
    old = notebooks.read(nbformat.writes(new, version=3).encode())
    assert not old.is_damaged
    assert [cell._replace(id="") for cell in expected.cells] == old.cells


def test_names_in_a_zip_that_does_not_state_its_encoding(tmp_path):
    content = zipped({"Zo??.ipynb": THREE, "L?w.ipynb": THREE})
    content = content.replace(b"Zo??", "Zoë".encode()).replace(b"L?w", "Löw".encode("cp437"))
    found, _ = taken(tmp_path, {"all.zip": content})
    assert [str(s.origin.student) for s in found] == ["Löw", "Zoë"]


@pytest.mark.parametrize("how", ["after", "over", "below", "instead", "not"])
def test_a_written_answer_is_found_wherever_it_was_typed(how):
    scheme, whole = schemes.sheets(COURSE)["03"], json.loads(published("exercises", "03"))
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
    found = written_answers.text(
        notebooks.read(json.dumps(whole).encode()), scheme, scheme.tasks[-1]
    )
    assert found == words * (how != "not")


def test_each_scheme_asks_what_its_sheet_checks():
    for number, scheme in schemes.sheets(COURSE).items():
        asked = [(task.name, task.title, task.is_written) for task in scheme.tasks]
        assert asked == [(e.name, e.title, not e.judge) for e in COURSE.exercises(number).values()]
        assert all(task.marks > 1 and task.rubric for task in scheme.tasks if task.is_written)
