"""Makes details.csv, which has a row for each answer."""

from collections.abc import Sequence

from hrcourse.common import tabular
from hrcourse.marking.scores import MarkedSheet, shown


def table(marked_sheets: Sequence[MarkedSheet]) -> str:
    head = ["Student", "Sheet", "Exercise", "Status", "Mark", "Out of", "Remark", "File", "Version"]
    rows = [
        [
            *(str(marked.student), marked.scheme.title, answer.task.name, answer.verdict.status),
            *(
                shown(answer.mark),
                answer.task.marks,
                answer.verdict.message,
                answer.file,
                answer.version,
            ),
        ]
        for marked in marked_sheets
        for answer in marked.answers
    ]
    return "\ufeff" + tabular.to_csv([head, *rows])  # without the mark, Excel garbles names
