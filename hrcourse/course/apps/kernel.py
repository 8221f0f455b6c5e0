"""Starts an app's kernel. Nobody types into it, so it saves the memory of the debugger."""

import sys

UNUSED = ("debugpy", "jedi")

if __name__ == "__main__":
    # None in sys.modules makes an import fail, and both of these are optional.
    sys.modules.update(dict.fromkeys(UNUSED))  # type: ignore[arg-type]

    from ipykernel.kernelapp import launch_new_instance

    launch_new_instance()
