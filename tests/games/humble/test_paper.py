import re

import openpyxl
import pytest

from hrcourse import InputError
from hrcourse.games import humble
from hrcourse.games.humble import paper
from hrcourse.games.humble.records import APPENDIX_SHEET

ROUNDS = [(4, 1), (2, 2), (2, 3)]


def slips(text, **settings):
    return [(s.what, s.entered, s.right, s.carried) for s in paper.audit(text, **settings).slips]


def test_the_appendix_stops_at_round_34_and_has_one_slip_carried_twice():
    audit = paper.audit(APPENDIX_SHEET)
    assert audit.score == humble.score(humble.appendix()) == humble.score(audit.record)
    assert "after round 34: A's capital is -3" in audit.notes[0]
    assert slips(APPENDIX_SHEET) == [
        ("B's rewards", "187", "197", False),
        ("B's rewards", "308", "318", True),
        ("B's payout", "323", "333", True),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "round,i,j\n1,4,1\n2,2,2\n3,2,3\n",
        "A,B\n4,1\n2,2\n2,3",
        "\ufeffAnn, Bob\r\n\r\n ROUND ; J ; I ;note\r\n1;1,0;4,0;oops\r\n;;\r\n2;2;2\r\n3;3;2",
        "Round\tPlayer A\tPlayer B\n3.\t2\t3\n1.\t4\t1\n2.\t2\t2\n4.\n5.\nTotal\t8\t6",
        "round i j\n1 4 1\n2 2 2\nround i j\n3 2 3\nA won the toss",
    ],
)
def test_a_sheet_reads_the_same_however_it_was_typed(text):
    audit = paper.audit(text)
    assert audit.score == humble.score(ROUNDS) and not audit.slips
    assert "unfinished" in audit.notes[-1]


def test_the_printed_forms_own_example_has_no_slips():
    table = re.search("<table>.*?</table>", paper.forms())[0]
    rows = [re.findall("<t[hd](?: [^>]*)?>(.*?)</", row) for row in table.split("</tr>")]
    text = "\n".join(map(",".join, rows))
    assert paper.audit(text).score.payout == (118, 110)
    assert not slips(text) and len(paper.audit(text).notes) == 1
    assert slips(text.replace("118", "181")) == [("A's payout", "181", "118", False)]


def test_every_kind_of_entry_is_checked():
    text = """round,i,j,winner,lucky,points A,capital A,Capital B,B's reward
        1,4,1,A,,3,110,−10,4
        2,2,2,A,x,-,¥102,-9,3
        3,2,3,b,,0,92,+10,twelve
        total,,,,,2,,91,20"""
    assert slips(text) == [
        ("A's points", "3", "2", False),
        ("the winner", "A", "a draw", False),
        ("lucky", "x", "no", False),
        ("A's capital", "¥102", "101", False),
        ("lucky", "nothing", "yes", False),
        ("A's capital", "92", "91", True),
        ("B's rewards", "twelve", "12", False),
        ("B's rewards", "20", "19", False),
    ]


def test_nothing_after_the_end_spoils_the_score():
    audit = paper.audit("i,j\n" + "0,1\n" * 5 + "9,9\n")
    assert (audit.score.status, audit.score.rounds, audit.score.payout) == ("invalid", 5, (0, 0))
    assert "5 rounds" in audit.notes[0] and "cell A7" in audit.notes[-1]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("", "no rounds"),
        ("1,4,6", r"round 1, cell C2 \('6'\): a move is a whole number from 0 to 5"),
        ("1,2.5,1", "cell B2"),
        ("1,x,y", "cell B2"),
        ("1,4,", "no move for B"),
        ("1,4,1\n3,2,2", "round 2 is missing"),
        ("1,4,1\n1,2,2", "entered twice, in rows 2 and 3"),
        ("one,4,1", "not a round's number"),
    ],
)
def test_a_sheet_that_cannot_be_scored_says_why(rows, message):
    with pytest.raises(InputError, match=message):
        paper.audit(f"round,i,j\n{rows}")


def test_rows_that_are_left_out_are_named():
    notes = paper.audit("round,i,j,capital A\n1,4,1\nWe had lunch\n2,,,111\n3").notes
    assert notes[0] == "This was left out: row 3 ('We had lunch'); row 4, which has no moves."


def test_a_formula_without_a_value_is_neither_a_slip_nor_a_missing_round(tmp_path):
    book = openpyxl.Workbook()
    for row in [["i", "j", "capital A"], [4, 1, "=100+10"]]:
        book.active.append(row)
    book.save(tmp_path / "sheet.xlsx")
    audit = paper.audit(tmp_path / "sheet.xlsx")
    assert not audit.slips and "C2, which has no saved value" in audit.notes[0]
    book.active.append(["=A2", "=B2"])
    book.save(tmp_path / "sheet.xlsx")
    with pytest.raises(InputError, match=r"round 2, cell A3 .* no saved value"):
        paper.audit(tmp_path / "sheet.xlsx")
