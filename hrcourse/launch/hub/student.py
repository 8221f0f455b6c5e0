"""Starts a student's JupyterLab on a hub, on their own copy of the course and with the apps."""

import os
import sys
from importlib import import_module
from pathlib import Path

from hrcourse.checks.course import Course
from hrcourse.launch import lab

SETTINGS = Path(__file__).parent / "settings"


def run(course: Course) -> None:
    os.umask(0o077)  # classmates share this machine
    folder = lab.own_folder()
    lab.prepare(course, folder, update=True)
    os.environ.setdefault("JUPYTERHUB_DEFAULT_URL", f"/lab/tree/{course.first_lesson}")
    os.environ["HRCOURSE_COURSE"] = course.package  # for the settings, which start the apps
    others = os.environ.get("JUPYTER_CONFIG_PATH")
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, [str(SETTINGS), others]))
    import_module("jupyterhub.singleuser").main([*lab.options(course, folder), *sys.argv[1:]])
