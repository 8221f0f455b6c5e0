import openpyxl
import pytest

from hrcourse.cli import main
from hrcourse.common.errors import InputError
from hrcourse.marking import class_lists

TWO, NUMBERED = ["Ann Lee", "Bo Wu"], ["Ann Lee (1001)", "Bo Wu (1002)"]
COVER = [["Game theory"], ["Name:", "Econ 101"], ["Term:", "Spring"], ["Students", 2]]


def students(path):
    return class_lists.distinct_students(class_lists.read(path))


def saved(tmp_path, text):
    (tmp_path / "class.csv").write_text(text, encoding="utf-8-sig")
    return tmp_path / "class.csv"


def workbook(tmp_path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "class.xlsx")
    return tmp_path / "class.xlsx"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann Lee", ["Ann Lee"]),
        ("Ann Lee\nWu, Bo\n", ["Ann Lee", "Wu, Bo"]),
        ("Lee, Ann\nWu, Bo\n", ["Lee, Ann", "Wu, Bo"]),
        ('Name\n"Lee, Ann"\nWu,Bo\nAnn Lee 2', ["Lee, Ann", "Wu,Bo", "Ann Lee 2"]),
        ("Ann Lee (1001)\nBo Wu (1002)", NUMBERED),
        ("s1001\ns1002\nTotal: 2", ["s1001", "s1002"]),
        ("Group 9\nGroup 10\nTotal", ["Group 9", "Group 10"]),
        ("Full name\r\nAnn Lee\r\n\r\nBo Wu", TWO),
        ("Spring\nFirst name;Surname;ID number\nAnn;Lee;7", ["Ann Lee (7)"]),
        (
            'Student,ID,Section\n  Points Possible,,\n"Lee, Ann",41,A\n"Student, Test",9,A',
            ["Lee, Ann (41)"],
        ),
        ("Nom;Prénom\nLee;Ann\nWu;Bo", TWO),
        ("Name;Vorname;Matrikelnr.\nLee;Ann;1001\nWu;Bo;1002\nSumme;;2", NUMBERED),
        ("Nombre,Apellido(s)\nAnn,Lee\nBo,Wu", TWO),
        ("Name,First name\nAnn Lee,Ann\nBo Wu,Bo", TWO),
        ("Student,Name\n1001,Ann Lee\n1002,Bo Wu\nTotal,2", NUMBERED),
        (
            'ID,"Vollständiger Name",E-Mail-Adresse\nTeilnehmer/in501,"Anna Löw",a@example.org',
            ["Anna Löw (Teilnehmer/in501)"],
        ),
        (
            "Azonosító,Teljes név,Állapot,Pont,Legtöbb,Módosítható\nTag5,Ann Lee,Kész,,15,Igen",
            ["Ann Lee (Tag5)"],
        ),
        ("1001,Ann Lee\n1002,Bo Wu", NUMBERED),
        ("Kód\tNév\n1001\tAnn Lee\n1002\tBo Wu", NUMBERED),
        ("Econ 101, spring 2026\nAnn Lee\nBo Wu\n2 students", TWO),
        ("Game Theory\n\nName\nAnn Lee\nBo Wu\nTotal", TWO),
        ("Class list\nAnn Lee\nSection 2\nBo Wu\nPrinted 2026-03-01", TWO),
        ("Students\nName,ID\nAnn Lee,1001\nName,ID\nBo Wu,1002\n\nExported on 1 May,", NUMBERED),
        ("Name,Mark\nAnn Lee,3\nBo Wu,4\nMittelwert,3.5", TWO),
        ("Name\nSection A\nAnn Lee\nSection B\nBo Wu", TWO),
        ("Surname,Forename(s)\nLee,Ann\nWu,Bo", TWO),
        ("Name,ID\nAnn Lee,1001\nBo Wu,", ["Ann Lee (1001)", "Bo Wu"]),
    ],
)
def test_class_lists(tmp_path, text, expected):
    assert students(saved(tmp_path, text)) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Student,ID\n  Puntos posibles,\nAnn Lee,1001\nBo Wu,1002", "in row 2 a student"),
        ("Vezetéknév;Keresztnév\nLee;Ann", "which column has the names: 'Vezetéknév' or"),
        ("ID,Név,Szak\n1001,Ann Lee,Law\n1002,Bo Wu,Art", "names: 'Név' or 'Szak'"),
        ("Ann Lee\nRoom 101\nBo Wu", "'Room 101' in row 2"),
        ("Game Theory\n\nAnn Lee\nBo Wu", "'Game Theory' in row 1 a student"),
        ("Ann Lee\nann lee", "twice"),
        ("Nom,Prénom", "from 1 to"),
        ("Name", "from 1 to"),
    ],
)
def test_a_list_in_doubt_gets_a_question(tmp_path, text, words):
    with pytest.raises(InputError, match=words):
        students(saved(tmp_path, text))


def test_a_cover_sheet_lists_nobody(tmp_path):
    names = [["Ann Lee"], ["Bo Wu"]]
    assert students(workbook(tmp_path, Cover=COVER, Class=[["Name"], *names])) == TWO
    with pytest.raises(InputError, match="on sheet 'Cover' or 'Class'"):
        students(workbook(tmp_path, Cover=COVER, Class=names))
    with pytest.raises(InputError, match="on sheet 'A' or 'B'"):
        students(workbook(tmp_path, A=[["Name"], names[0]], B=[["Name"], names[1]]))


def test_the_names_that_were_read_are_shown(tmp_path, capsys):
    path = saved(tmp_path, "Econ 101\nNom;Prénom\nLee;Ann\nTotal;1")
    assert main(["assess", "first", str(tmp_path / "out"), "--students", str(path)]) == 0
    said = capsys.readouterr().out
    assert "Students: Ann Lee\nNot taken for students: Econ 101; Total 1\n" in said
    assert [paper.name for paper in tmp_path.glob("out/papers/*")] == ["Ann Lee.ipynb"]
