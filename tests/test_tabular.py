import io

import openpyxl
import pytest

from hrcourse.common import tabular


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"])
def test_bytes_become_text_with_plain_line_ends(encoding):
    assert tabular.decoded("Löw €\r\n2\r3".encode(encoding)) == "Löw €\n2\n3"


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [(0.8, "0%", "80%"), (1, "0%", "100%"), (0.575, "0.0%", "57.5%"), (0.8, '0.0"%"', "0.8")],
)
def test_a_percentage_in_a_workbook_keeps_its_sign(value, number_format, text):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.cell(1, 1, value).number_format = number_format
    book.save(content)
    assert tabular.grid_of(content.getvalue(), lambda grid: (1,)).rows[0][0].text == text
