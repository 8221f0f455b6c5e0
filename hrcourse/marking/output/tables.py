"""The table with a row for each answer."""

from collections.abc import Sequence

from hrcourse.common import tabular
from hrcourse.marking.scores import Script, shown


def details(scripts: Sequence[Script]) -> str:
    head = ["Student", "Sheet", "Exercise", "Status", "Mark", "Out of", "Remark", "File", "Version"]
    rows = [
        [
            *(str(script.student), script.paper.title, line.task.name, line.verdict.status),
            *(shown(line.mark), line.task.marks, line.verdict.message, line.file, line.version),
        ]
        for script in scripts
        for line in script.lines
    ]
    return "\ufeff" + tabular.to_csv([head, *rows])  # without the mark, Excel garbles names
