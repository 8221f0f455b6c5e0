"""Marks submitted sheets. `grading.grade` does it all: `intake`, `running`, then `output`."""
