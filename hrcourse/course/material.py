"""Finding the lessons and sheets, and copying them for a student to work in."""

import shutil
from importlib.util import find_spec
from pathlib import Path

from hrcourse.errors import InputError

FIRST_LESSON = "notebooks/00-start-here.ipynb"
CHECKOUT = Path(__file__).parents[2]


def holds_course(folder: Path) -> bool:
    return (folder / FIRST_LESSON).is_file()


def source() -> Path:
    """The folder that holds notebooks/, exercises/ and solutions/: a checkout, or the wheel's."""
    if holds_course(CHECKOUT):
        return CHECKOUT
    spec = find_spec("hrcourse_material")
    if spec is None or not spec.submodule_search_locations:
        raise InputError("the lessons are missing from this installation; install hrcourse again")
    return Path(next(iter(spec.submodule_search_locations)))


def copy_to(folder: Path, solutions: bool = False) -> tuple[int, int]:
    """Copy the course, never over a file. Returns how many were copied, and how many kept."""
    root, copied, kept = source(), 0, 0
    for part in ["notebooks", "exercises", *(["solutions"] if solutions else [])]:
        for original in sorted((root / part).glob("*.ipynb")):
            copy = folder / part / original.name
            if copy.exists():
                kept += 1
                continue
            try:
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(original, copy)
            except OSError as error:
                raise InputError(f"cannot write to {folder}: {error.strerror}") from None
            copied += 1
    return copied, kept
