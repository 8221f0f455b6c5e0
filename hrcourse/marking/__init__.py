"""Marking submitted sheets. `grading.grade` does it all: `intake`, `running`, then `output`."""
