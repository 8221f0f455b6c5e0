"""The apps on offer: those of the course, and a plain one for each game that has none."""

import json
import re
import shutil
from pathlib import Path
from typing import NamedTuple

import nbformat

from hrcourse import games
from hrcourse.checks.course import Course
from hrcourse.play.protocol import Definition

AFTER_THE_OTHERS = 1000


class App(NamedTuple):
    """A notebook in the apps folder, described by its own metadata."""

    order: int
    file: str
    title: str
    about: str
    action: str
    picture: str


def gather(course: Course, folder: Path) -> list[App]:
    """Put every app's notebook in an empty folder, to be served from there."""
    code = []
    for path in (course.material / "notebooks" / "apps").glob("*.ipynb"):
        shutil.copyfile(path, folder / path.name)
        cells = json.loads(path.read_bytes())["cells"]
        code += ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    for game in games.definitions():
        package = game.name.replace("-", "_")
        if not re.search(rf"hrcourse\.games\b.*\b{package}\b", "\n".join(code)):
            _write_plain(game, package, folder)
    return sorted(map(_described, folder.glob("*.ipynb")))


def _write_plain(game: Definition, package: str, folder: Path) -> None:
    cell = nbformat.v4.new_code_cell(f"from hrcourse.games import {package}\n{package}.play()")
    card = {"about": game.tagline, "action": "Play", "picture": "token.svg"}
    metadata = {
        "title": game.title,
        "hrcourse": card | {"order": AFTER_THE_OTHERS},
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    }
    notebook = nbformat.v4.new_notebook(cells=[cell], metadata=metadata)
    nbformat.write(notebook, folder / f"play-{game.name}.ipynb")


def _described(path: Path) -> App:
    metadata = json.loads(path.read_bytes())["metadata"]
    return App(file=path.name, title=metadata["title"], **metadata["hrcourse"])
