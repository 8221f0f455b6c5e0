"""What running a notebook shows."""

from dataclasses import dataclass
from typing import NamedTuple

from hrcourse.course.exercise import BLANK, RIGHT, WRONG, Verdict

# Beside a check's own verdicts: an error came first, a limit was reached, or nothing was found.
FAILED, STOPPED, MISSING = "failed", "stopped", "missing"
# From the least telling to the most.
STATUSES = (MISSING, BLANK, FAILED, WRONG, STOPPED, RIGHT)


class Result(NamedTuple):
    """`problems` tells of each cell that did not run to its end."""

    verdicts: dict[str, Verdict]
    problems: list[str]

    @property
    def is_final(self) -> bool:
        """Whether another day or a larger limit could not change it."""
        return all(verdict.status != STOPPED for verdict in self.verdicts.values())


@dataclass(frozen=True)
class Limits:
    """The time is for one statement, or for all the calls that one check makes to a function."""

    seconds: float = 30
    megabytes: int = 1000
