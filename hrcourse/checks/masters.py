"""Makes the students' blank sheets in exercises/ from the worked masters in solutions/.

A cell tagged "solution" is left out. In a code cell, the lines from "# BEGIN SOLUTION" to
"# END SOLUTION" become `return ...` inside a function, and otherwise `name = ...` for the
exercise that the cell checks.
"""

import json
import re
from pathlib import Path
from typing import Any

from hrcourse.checks.course import Course
from hrcourse.common.errors import InputError

SOLUTION = re.compile(r"^( *)# BEGIN SOLUTION\n.*?^ *# END SOLUTION$", re.MULTILINE | re.DOTALL)
CHECK = re.compile(r'sheet\.check\(\s*"(\w+)"')
ONLY_WHEN_WORKED = (", worked=True", ": solutions")


def paths(course: Course) -> list[Path]:
    return sorted((course.material / "solutions").glob("[0-9][0-9]-*.ipynb"))


def is_solution(cell: dict[str, Any]) -> bool:
    return "solution" in cell.get("metadata", {}).get("tags", [])


def student_sheet(master: Path) -> str:
    notebook = json.loads(master.read_text(encoding="utf-8"))
    notebook["cells"] = [
        _blanked(cell, master) for cell in notebook["cells"] if not is_solution(cell)
    ]
    return json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True) + "\n"


def _blanked(cell: dict[str, Any], master: Path) -> dict[str, Any]:
    source = "".join(cell["source"])
    checked = CHECK.search(source)
    if checked:
        name = checked[1]
        source = SOLUTION.sub(lambda m: f"{m[1]}return ..." if m[1] else f"{name} = ...", source)
    if "SOLUTION" in source:
        raise InputError(f"{master.name}: cell {cell['id']} needs both markers, and a sheet.check")
    for words in ONLY_WHEN_WORKED:
        source = source.replace(words, "")
    return cell | {"source": source.splitlines(keepends=True)}


def write_student_sheets(course: Course) -> None:
    for master in paths(course):
        target = course.material / "exercises" / master.name
        target.parent.mkdir(exist_ok=True)
        target.write_text(student_sheet(master), encoding="utf-8", newline="\n")
        print(f"wrote exercises/{master.name}")
