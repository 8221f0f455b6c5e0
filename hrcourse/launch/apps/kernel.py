"""Starts an app's kernel. Nobody types into it, so it saves the memory of the debugger."""

import os
import sys

UNUSED = ("debugpy", "jedi")
ONE_USER = "HRCOURSE_APPS_HAVE_ONE_USER"

if __name__ == "__main__":
    # None in sys.modules makes an import fail, and both of these are optional.
    sys.modules.update(dict.fromkeys(UNUSED))  # type: ignore[arg-type]
    if ONE_USER in os.environ:
        # Games then go with the account, as in a notebook, and not with each browser.
        os.environ.pop("VOILA_REQUEST_URL", None)

    from ipykernel.kernelapp import launch_new_instance

    launch_new_instance()
