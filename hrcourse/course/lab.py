"""Opening the course in JupyterLab."""

import os
from pathlib import Path

from hrcourse.course import material
from hrcourse.errors import InputError

WORK_FOLDER = "hrcourse-work"


def course_folder(given: Path | None) -> Path:
    """The folder named, else this one or the checkout, else a copy made here to work in."""
    if given is not None:
        if not material.holds_course(given):
            raise InputError(f"{given} holds no course; make one with: hrcourse init {given}")
        return given
    for folder in (Path.cwd(), material.CHECKOUT):
        if material.holds_course(folder):
            return folder
    material.copy_to(Path(WORK_FOLDER))
    return Path(WORK_FOLDER)


def run(folder: Path | None, port: int | None, open_browser: bool) -> None:
    arguments = [
        f"--ServerApp.root_dir={course_folder(folder).resolve()}",
        f"--LabApp.default_url=/lab/tree/{material.FIRST_LESSON}",
        # A lecture hall may have no network, so JupyterLab must not wait for one.
        f"--LabApp.app_settings_dir={Path(__file__).parent / 'lab-settings'}",
        "--LabApp.extension_manager=readonly",
    ]
    if port is not None:
        arguments += [f"--port={port}", "--ServerApp.port_retries=0"]
    if not open_browser:
        arguments.append("--no-browser")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        arguments.append("--allow-root")

    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(arguments)
