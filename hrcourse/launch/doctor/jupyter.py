"""Checks the kernel that the lessons get, and the extensions that draw their widgets."""

import json
import subprocess
import sys
from ast import literal_eval
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hrcourse.launch.doctor import packages
from hrcourse.launch.doctor.diagnosis import FAULT, FINE, Diagnosis, last_line

KERNEL, MAX_START_SECONDS = "python3", 60
# Each extension, and the package that brings it.
EXTENSIONS = {"anywidget": "anywidget", "@jupyter-widgets/jupyterlab-manager": "jupyterlab_widgets"}
PAGES = {
    "lab/static/index.html": "jupyterlab",
    "voila/templates/lab/index.html.j2": "voila",
    "voila/labextensions/@voila-dashboards/widgets-manager8/package.json": "voila",
}


def kernel() -> Iterator[Diagnosis]:
    """Start the kernel that a lesson would get, and ask where it lives."""
    from jupyter_client.kernelspec import KernelSpecManager

    if not (place := KernelSpecManager().find_kernel_specs().get(KERNEL)):
        yield Diagnosis(FAULT, f"there is none called {KERNEL}", packages.reinstall("ipykernel"))
        return
    remedy = f"Rename or delete {place}. Jupyter will then use the course's own Python."
    try:
        prefix = _prefix_of_kernel()
    except Exception as error:
        if _is_ours(Path(place)):
            remedy = "See that Python may connect to 127.0.0.1, and write to Jupyter's folder.\n"
            remedy += packages.reinstall("ipykernel")
        yield Diagnosis(FAULT, f"{KERNEL} does not start: {last_line(error)}", remedy)
        return
    if prefix.resolve() == Path(sys.prefix).resolve():
        yield Diagnosis(FINE, f"{KERNEL} starts, and runs this Python")
    else:
        yield Diagnosis(FAULT, f"{KERNEL} runs another Python, the one in {prefix}", remedy)


def _is_ours(place: Path) -> bool:
    """Whether a kernel's description leaves the choice of Python to Jupyter, or names this one."""
    if place.name != KERNEL:  # ipykernel's built-in one
        return True
    try:
        return _json(place / "kernel.json")["argv"][0] in ("python", "python3", sys.executable)
    except (LookupError, TypeError):
        return False


def _prefix_of_kernel() -> Path:
    from jupyter_client.manager import KernelManager

    manager = KernelManager(kernel_name=KERNEL)
    manager.log.disabled = True
    manager.start_kernel(stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    client = manager.client()
    try:
        client.start_channels()
        client.wait_for_ready(timeout=MAX_START_SECONDS)
        asked = {"prefix": "__import__('sys').prefix"}
        reply = client.execute_interactive(
            "", silent=True, user_expressions=asked, timeout=MAX_START_SECONDS
        )
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    return Path(literal_eval(reply["content"]["user_expressions"]["prefix"]["data"]["text/plain"]))


def extensions() -> Iterator[Diagnosis]:
    from jupyter_core.paths import jupyter_path

    faults = [
        Diagnosis(FAULT, f"Jupyter's file {page} is missing", packages.reinstall(package))
        for page, package in PAGES.items()
        if not any(Path(folder, page).is_file() for folder in jupyter_path())
    ]
    for name, package in EXTENSIONS.items():
        faults += _extension(name, package)
    yield from faults or [Diagnosis(FINE, "JupyterLab and Voila have their extensions")]


def _extension(name: str, package: str) -> Iterator[Diagnosis]:
    from jupyter_core.paths import jupyter_config_path, jupyter_path

    places = (Path(folder, name) for folder in jupyter_path("labextensions"))
    versions = {p: v for p in places if (v := _json(p / "package.json").get("version"))}
    used, own = next(iter(versions), None), Path(sys.prefix, "share/jupyter/labextensions", name)
    if used is None:
        text = f"the extension {name} is missing, so no game can be shown"
        yield Diagnosis(FAULT, text, packages.reinstall(package))
    elif versions.get(own, versions[used]) != versions[used]:
        text = f"a stray {name} {versions[used]} hides the course's {versions[own]}"
        yield Diagnosis(FAULT, text, f"Rename or delete {used}")
    for folder in jupyter_config_path():  # the first that mentions it decides
        settings = Path(folder, "labconfig", "page_config.json")
        disabled = _json(settings).get("disabledExtensions", {})
        if name in disabled:
            if not isinstance(disabled, dict) or disabled[name]:
                remedy = f"Remove it from disabledExtensions in {settings}"
                yield Diagnosis(FAULT, f"the extension {name} is switched off", remedy)
            break


def _json(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
