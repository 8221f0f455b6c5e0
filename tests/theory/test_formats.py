import csv
import datetime
import io
import re
import zipfile
from fractions import Fraction

import openpyxl
import pytest
import sympy as sp
from hypothesis import given

from hrcourse import Game, InputError
from hrcourse.theory.game import formats
from tests.theory.strategies import games

pytestmark = pytest.mark.filterwarnings("ignore:this was left out")
ENTRY = Game([[3, "-1/2"], [0, 2]], [[1, 0], ["2.5", -4]], ["café", "stay out"], ["L", "R"])
CLEAN = ',L,R\ncafé,"3,1","-1/2,0"\nstay out,"0,2.5","2,-4"\n'
SEGAL = Game.zero_sum([[2, -1], [-2, 1]])


def workbook(*sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for k, rows in enumerate(sheets):
        sheet = book.create_sheet() if k else book.active
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def opening(content):
    """A case's name. A zip's bytes hold the time, and parallel workers must agree on names."""
    return "workbook" if content[:2] == b"PK" else repr(content[:20])


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        f"\ufeff{CLEAN}".encode("utf-16-be"),
        CLEAN.encode("utf-32"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        f"```csv\n{CLEAN}```",
        CLEAN.replace("-", "−").replace("é", "e\u0301"),
        f"Entry, 2026,\nWeek 3\n,,\n{CLEAN}\n,,\nSource: our class\n",
        "sep=;\n;L;R\ncafé;3,1;-1/2,0\n\nstay out;0,2.5;2,-4",
        ';L;R\ncafé;"3;1";"-0,5;0"\nstay out;"0;2,5";"2;-4"',
        "L\tR\n café \t( 3, 1 )\t- 1/2 , 0\nstay\u00a0out\t[0, 2.5]\t2;-4\t\t",
        ",L,R\ncafé,(3, 1),(-.5, 0)\nstay out,(0, 25E-1),(+2, -4)",
        "| | L | R |\n|---|:-:|---|\n| café | 3, 1 | -1/2, 0 |\n| stay out | 0, 5/2 | 2, -4 |",
        "             L       R\ncafé      3, 1  -1/2, 0\nstay out  0, 2.5  2, -4",
        ',,Bob,\n,,L,R\nAnn,café,"3,1","-1/2,0"\n,stay out,"0,2.5","2,-4"',
        workbook([["A title"], [], *([None, *row] for row in csv.reader(io.StringIO(CLEAN)))]),
    ],
    ids=opening,
)
def test_a_table_reads_the_same_however_it_was_saved(content, tmp_path):
    (tmp_path / "game.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
    assert Game.read(content) == Game.read(tmp_path / "game.txt") == ENTRY


@pytest.mark.parametrize(
    "text",
    [
        "2,-1\n-2,1",
        "2;-1\n-2;1",
        "2 -1\n-2 1",
        ",0,1\n0,2,-1\n1,-2,1",
        "0 1\n0 2 -1\n1 -2 1",
        "2;-2,-1;1\n-2;2,1;-1",
        "Segal's own game\n2,-2 -1,1\n-2,2 1,-1",
    ],
)
def test_names_are_optional_and_may_be_numbers(text):
    assert Game.read(text) == SEGAL


def test_a_workbooks_numbers_are_read_as_they_were_meant():
    with pytest.warns(match="the sheet 'Sheet1' was read"):
        game = Game.read(workbook([["Notes"]], [[1 / 3, 0.1 + 0.2], [0.333333333333333, 1e-7]]))
    assert list(game.A) == [Fraction(1, 3), Fraction(3, 10), Fraction(1, 3), Fraction(1, 10**7)]


@pytest.mark.parametrize(
    ("cover", "rows"), [([["Year", 2026]], [[1, 2]]), ([["Notes"]], [[1], [2]])]
)
def test_a_cover_sheet_is_passed_over(cover, rows):
    assert Game(*formats.parse(workbook(cover, rows)).parts) == Game.zero_sum(rows)


def test_a_comma_is_settled_by_the_other_cells_or_by_the_user():
    assert Game.read("1,5;2\n3;4,25") == Game.zero_sum([["3/2", 2], [3, "17/4"]])
    assert Game.read("1,05\t2,5\n3,5\t4,5").A[0, 0] == Fraction(21, 20)
    assert Game.read("3,2\t1,1\n1,1\t2,3")[0, 0] == (3, 2)
    with pytest.warns(match="A1.*read as a pair"):
        assert Game.read("3,3;0,5\n5,0;1,1") == Game.symmetric([[3, 0], [5, 1]])
    for doubtful in ["1,5;2,7\n3,1;4,2", "1,5\t2,5\n3,5\t0,5", '"1,5",2\n3,4']:
        with pytest.raises(InputError, match=r"A1 \('1,5'\) is ambiguous.*\(1, 5\).*1\.5"):
            Game.read(doubtful)
        assert Game.read(doubtful, comma="decimal")[0, 0] == (Fraction(3, 2), -Fraction(3, 2))
    assert Game.read("1,5;2,7\n3,1;4,2", comma="pair")[0, 0] == (1, 5)


def swollen():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("xl/sharedStrings.xml", " " * 10**7)
    return content.getvalue()


NFG = 'NFG 1 R "t" { "a" "b" } { 2 2 }\n'


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n", "empty"),
        ("hello\n", "no payoffs"),
        ("1,2\n3,4,5", "cell C1 is empty"),
        (",L,R\nT,1,\nB,2,", "cell C2 is empty"),
        (",L,R\nT,1,2\nB,,", "cell B3 is empty"),
        ("nan,1\n2,3", "cell A1 ('nan')"),
        ("L,R\n1,2\nx,4", "cell A3 ('x')"),
        (",L,R\nT,x,y\nB,1,2", "cell B2 ('x')"),
        ("1,2\n3,__import__('os')", "cell B2"),
        ("1,2\n3,1/0", "divides by zero"),
        ("1,2\n3,1e9999", "cell B2"),
        ("(1, 2),3\n4,5", "B1 ('3') is one number"),
        ('2.5,-1\n-2,"1,000"', "could mark thousands"),
        ('"(1, 2)","1,000"\n', "B1 ('1,000') is not a pair"),
        ("(1),3\n4,5", "one number in brackets"),
        ("(1, 2, 3)\t(3, 4)\n", "is not a pair"),
        (workbook([[1, datetime.date(2026, 1, 2)], [3, 4]]), "B1 ('2026-01-02'): the spreadsheet"),
        (workbook([[1, 2]])[:-200], "damaged"),
        (swollen(), "unpack"),
        (b"\xd0\xcf\x11\xe0 old", ".xls"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither text"),
        (("1," * 16 + "\n") * 16, "16×16, past the limit"),
        ("1,2\n" * 51, "51×2, past the limit"),
        ("1,2\n" * 300_000, "at most 1 MB"),
        (NFG + "1 2 3", "ends where a payoff"),
        (NFG + "1 2 3 4\n5 6 x 8", "line 3 has 'x'"),
        (NFG + "1 " * 9, "the end of a 2×2 game"),
        (NFG + '{ { "" 1, 2 } } 1 1 1 2', "from 0 to 1"),
        (NFG.replace("2 2", "99999 99999"), "past the limit"),
        (NFG.replace('"b"', '"b" "c"'), "3 players"),
        ('EFG 2 R "tree"\n', "game tree"),
    ],
    ids=opening,
)
def test_a_bad_file_is_refused_with_its_cause(content, message):
    with pytest.raises(InputError, match=re.escape(message)):
        Game.read(content)


@pytest.mark.parametrize("header", ["", ",L,R\n", "Move,L,R\n"])
def test_a_slash_in_the_first_name_does_not_make_its_row_a_header(header):
    assert Game.read(f"{header}buy/hold,1,2\nsell,3,4").rows == ("buy/hold", "sell")


def test_both_forms_of_nfg():
    assert Game.read(NFG + "1 2 3 4 5 6 7/2 .8") == Game(
        [[1, 5], [3, "7/2"]], [[2, 6], [4, "4/5"]], players=["a", "b"]
    )
    game = Game.read(
        'nfg 1 D "" { "P" "P" } { { "up" "up" } { "say \\"hi\\"" "" } } "two\nlines"\n'
        '{ { "win" 1, -1 } { "lose" -1 1 } } 1 0 2 1'
    )
    assert (game.players, game.rows, game.cols) == (
        ("P", "P (2)"),
        ("up", "up (2)"),
        ('say "hi"', 1),
    )
    assert game.A.tolist() == [[1, -1], [0, 1]]


@given(games())
def test_writing_and_reading_gives_the_same_game(game):
    game = Game(game.A / 7, game.B)
    assert Game.read(game.to_csv()) == Game.read(game.to_nfg()) == game
    assert Game.from_nashpy(game.to_nashpy()) == game


def test_names_stay_text(tmp_path):
    rows, cols = ["=SUM(A1)", "3,1"], ["@x", 'żółw "50%" \\']
    game = Game(SEGAL.A, SEGAL.B, rows, cols, ["+me", "you/them"])
    for name in ["game.csv", "game.NFG"]:
        game.write(tmp_path / name)
        assert Game.read(tmp_path / name) == game
    cells = [cell for row in csv.reader(io.StringIO(game.to_csv())) for cell in row]
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    assert r'"50\%" \textbackslash{}' in game.to_latex()
    with pytest.raises(InputError, match=r"not as \.doc"):
        game.write(tmp_path / "game.doc")


def test_latex_keeps_symbols_and_fractions():
    game = Game.zero_sum([[sp.Symbol("lambda"), "1/2"]], ["top"])
    assert r"top & $\lambda, - \lambda$ & $\frac{1}{2}, - \frac{1}{2}$ \\" in game.to_latex()
