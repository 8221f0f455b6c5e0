"""Checks a set-up, and says what is wrong with it and what to do.

It must run where nothing else does, so these modules import only the standard library at the top.
A check that needs a package runs only once that package has loaded in another process.
"""

import textwrap
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from hrcourse.checks.course import Course
from hrcourse.common.words import counted
from hrcourse.launch import lab
from hrcourse.launch.doctor import jupyter, lessons, machine, packages
from hrcourse.launch.doctor.diagnosis import FAULT, NOTE, Diagnosis, last_line

Check = Callable[[], Iterable[Diagnosis]]


def examine(course: Course, folder: Path | None) -> Iterator[tuple[str, Diagnosis]]:
    """Each diagnosis, with its subject."""
    work = lab.chosen_folder(course, folder)
    broken = packages.broken()
    checks: list[tuple[str, Check, list[str]]] = [
        ("Python", packages.python, []),
        ("Packages", partial(packages.diagnoses, broken), []),
        ("Kernel", jupyter.kernel, ["jupyterlab"]),
        ("Widgets", jupyter.extensions, ["jupyterlab"]),
        ("Lessons", partial(lessons.originals, course), []),
        ("Your copy", partial(lessons.copies, course, work), []),
        ("Storage", machine.storage, ["platformdirs", "jupyterlab"]),
        ("Open files", machine.open_files, ["psutil", "voila"]),
        ("Confinement", machine.confinement, ["platformdirs", "psutil"]),
        ("Network", machine.network, ["psutil"]),
    ]
    for subject, check, needs in checks:
        if lacking := [name for name in needs if name in broken or packages.COURSE in broken]:
            yield subject, Diagnosis(NOTE, f"not checked, for want of {' and '.join(lacking)}")
            continue
        try:
            yield from ((subject, diagnosis) for diagnosis in check())
        except Exception as error:  # whatever is wrong, the other checks must still be heard
            text = f"could not be checked: {last_line(error)}"
            yield subject, Diagnosis(FAULT, text, packages.reinstall())


def report(course: Course, folder: Path | None) -> bool:
    """Print the diagnoses as they come, and return whether there was no fault."""
    warnings.simplefilter("ignore")  # Jupyter's would only repeat the diagnoses, less clearly
    faults = 0
    for subject, (level, text, remedy) in examine(course, folder):
        print(f"{level:6}{subject}: {text}", flush=True)
        if remedy:
            print(textwrap.indent(remedy, " " * 8), flush=True)
        faults += level == FAULT
    print(f"\n{counted(faults, 'fault')} to mend." if faults else "\nNo faults found.")
    return not faults
