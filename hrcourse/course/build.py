"""Generates exercises/ from solutions/. Run: python -m hrcourse.course.build

A cell tagged "solution" is left out. In a code cell, the lines from "# BEGIN SOLUTION" to
"# END SOLUTION" become `return ...` inside a function, and otherwise `name = ...` for the
exercise that the cell checks.
"""

import json
import re
from pathlib import Path
from typing import Any

from hrcourse.common.errors import InputError
from hrcourse.launch import material

SOLUTION = re.compile(r"^( *)# BEGIN SOLUTION\n.*?^ *# END SOLUTION$", re.MULTILINE | re.DOTALL)
CHECK = re.compile(r'sheet\.check\(\s*"(\w+)"')
ONLY_WHEN_WORKED = (", worked=True", ": solutions")


def student_sheet(master: Path) -> str:
    notebook = json.loads(master.read_text(encoding="utf-8"))
    kept = [c for c in notebook["cells"] if "solution" not in c["metadata"].get("tags", [])]
    notebook["cells"] = [_blanked(cell, master) for cell in kept]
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


def main() -> None:
    root = material.source()
    for master in sorted((root / "solutions").glob("*.ipynb")):
        target = root / "exercises" / master.name
        target.write_text(student_sheet(master), encoding="utf-8", newline="\n")
        print(f"wrote exercises/{master.name}")


if __name__ == "__main__":
    main()
