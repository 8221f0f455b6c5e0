"""Starts an app's kernel. Nobody types into it, so it does without a debugger and completion."""

import sys

UNUSED = ("debugpy", "jedi")

if __name__ == "__main__":
    # None in sys.modules makes an import fail, and both are optional. They cost a third of the
    # kernel's memory.
    sys.modules.update(dict.fromkeys(UNUSED))  # type: ignore[arg-type]

    from ipykernel.kernelapp import launch_new_instance

    launch_new_instance()
