"""The settings of a student's JupyterLab on a hub."""

import os
import sys
from importlib.resources import files

c = get_config()  # type: ignore[name-defined]  # noqa: F821

# Otherwise any account on the machine could listen to a kernel's code and output.
c.MappingKernelManager.transport_encryption = "required"

# The apps are at /user/NAME/apps/, behind the student's login.
launch = [sys.executable, "-P", "-m", "hrcourse.launch.hub.apps", os.environ["HRCOURSE_COURSE"]]
icon = files("hrcourse.launch.apps") / "pages" / "assets" / "token.svg"
c.ServerProxy.servers = {
    "apps": {
        "command": [*launch, "{unix_socket}", "{base_url}apps/"],
        "unix_socket": True,  # a port would be open to every other student on the machine
        "absolute_url": True,
        "timeout": 120,
        "launcher_entry": {"title": "Games", "icon_path": str(icon)},
    }
}
