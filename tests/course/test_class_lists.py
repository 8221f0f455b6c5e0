import pytest

from hrcourse.course.assessed import roster


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann Lee\nWu, Bo\n", ["Ann Lee", "Wu, Bo"]),
        ("Full name\r\nAnn Lee\r\n\r\nBo Wu", ["Ann Lee", "Bo Wu"]),
        ("Spring\nFirst name;Surname;ID number\nAnn;Lee;7", ["Ann Lee (7)"]),
        ('Student,ID,Section\n  Points Possible,,\n"Lee, Ann",41,A', ["Lee, Ann (41)"]),
    ],
)
def test_class_lists(tmp_path, text, expected):
    (tmp_path / "class.csv").write_text(text, encoding="utf-8-sig")
    assert roster.students(tmp_path / "class.csv") == expected
