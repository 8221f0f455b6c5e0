"""Checks the machine: where things are stored, its limits, and its network."""

import ipaddress
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from hrcourse.launch.doctor.diagnosis import FAULT, FINE, NOTE, Diagnosis

MIN_FREE_MB = 100
USUAL_PAGES = 30


def _nearest(folder: Path) -> Path:
    folder = folder.absolute()
    return next(place for place in (folder, *folder.parents) if os.path.lexists(place))


def unwritable(folder: Path) -> str:
    """Why a folder cannot be written to, or made, if it cannot. Nothing is left behind."""
    try:
        with tempfile.TemporaryFile(dir=_nearest(folder), buffering=0) as trial:
            trial.write(b"trial")
    except OSError as error:
        return f"cannot write to {folder}: {error.strerror}"
    return ""


def storage() -> Iterator[Diagnosis]:
    from jupyter_core.paths import jupyter_runtime_dir

    from hrcourse.common.storage import home

    if failure := unwritable(home()):
        remedy = "Make it writable, or set HRCOURSE_HOME to a folder that is."
        yield Diagnosis(FAULT, f"games, progress and classes cannot be saved; {failure}", remedy)
    elif (free := shutil.disk_usage(_nearest(home())).free // 10**6) < MIN_FREE_MB:
        remedy = "Make room, or set HRCOURSE_HOME to a folder on another disk."
        yield Diagnosis(NOTE, f"only {free} MB are free for {home()}", remedy)
    else:
        yield Diagnosis(FINE, f"games, progress and classes are kept in {home()}")
    if failure := unwritable(Path(jupyter_runtime_dir())):
        remedy = "Make it writable, or set JUPYTER_RUNTIME_DIR to a folder that is."
        yield Diagnosis(FAULT, f"JupyterLab cannot start; {failure}", remedy)


def open_files() -> Iterator[Diagnosis]:
    from hrcourse.common.errors import InputError
    from hrcourse.launch.apps.kernels import make_room_for

    try:
        make_room_for(USUAL_PAGES)
    except InputError as error:
        remedy = "A class needs one for each student too. On Linux, raise nofile in limits.conf."
        yield Diagnosis(NOTE, f"hrcourse apps would not start: {error}", remedy)
    else:
        yield Diagnosis(FINE, f"the limit allows {USUAL_PAGES} open apps")


def confinement() -> Iterator[Diagnosis]:
    from hrcourse.isolation import policy

    try:
        with policy.for_students():
            pass
    except policy.CannotConfine as error:
        text = f"grade and tournament --bots will not run students' code: {error.cause}"
        yield Diagnosis(NOTE, text, f"{policy.REMEDY}.")
    else:
        yield Diagnosis(FINE, "students' code runs confined, in marking and in tournaments")


def network() -> Iterator[Diagnosis]:
    from hrcourse.common.network import local_addresses

    usable = [a for a in local_addresses() if not ipaddress.ip_address(a).is_link_local]
    if usable:
        yield Diagnosis(FINE, f"--share would give out {usable[0]}; try it from a phone beforehand")
    else:
        remedy = "To share a class or the apps, join a network or start a hotspot."
        yield Diagnosis(NOTE, "this machine has no address that others could reach", remedy)
