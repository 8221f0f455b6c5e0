"""Puts the apps behind a student's JupyterLab, at /user/NAME/apps/, and so behind their login."""

import sys
from importlib.resources import files

c = get_config()  # type: ignore[name-defined]  # noqa: F821

launch = [sys.executable, "-P", "-m", "hrcourse.course.hub.apps"]
icon = files("hrcourse.course.apps") / "pages" / "assets" / "token.svg"
c.ServerProxy.servers = {
    "apps": {
        "command": [*launch, "{unix_socket}", "{base_url}apps/"],
        "unix_socket": True,  # a port would be open to every other student on the machine
        "absolute_url": True,
        "timeout": 120,
        "launcher_entry": {"title": "Games", "icon_path": str(icon)},
    }
}
