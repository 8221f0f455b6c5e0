"""What a hub starts for a student: JupyterLab on their own copy of the course, with the apps."""

import os
import sys
from importlib import import_module
from pathlib import Path

from hrcourse.launch import hub, lab, material

SETTINGS = Path(hub.__file__).parent / "settings"


def main() -> None:
    os.umask(0o077)  # classmates share this machine
    folder = lab.own_folder()
    lab.prepare(folder, update=True)
    os.environ.setdefault("JUPYTERHUB_DEFAULT_URL", f"/lab/tree/{material.FIRST_LESSON}")
    others = os.environ.get("JUPYTER_CONFIG_PATH")
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, [str(SETTINGS), others]))
    import_module("jupyterhub.singleuser").main([*lab.options(folder), *sys.argv[1:]])


if __name__ == "__main__":
    main()
