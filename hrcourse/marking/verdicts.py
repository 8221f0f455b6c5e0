"""Defines the verdicts that running a notebook gives, and the limits under which it runs."""

from dataclasses import dataclass
from typing import NamedTuple

from hrcourse.checks.exercise import BLANK, RIGHT, WRONG, Verdict

# Beside a check's own verdicts: an error came first, a limit was reached, nothing was found, or
# the check could make nothing of it.
FAILED, STOPPED, MISSING, UNREADABLE = "failed", "stopped", "missing", "unreadable"
# From the least telling to the most.
STATUSES = (MISSING, BLANK, FAILED, UNREADABLE, WRONG, STOPPED, RIGHT)


class NotebookRun(NamedTuple):
    """`problems` tells of each cell that did not run to its end. `denials` are of access."""

    verdicts: dict[str, Verdict]
    problems: list[str]
    was_stopped: bool = False
    denials: tuple[str, ...] = ()

    @property
    def is_final(self) -> bool:
        """Whether another day, a larger limit or more rights could not change it."""
        statuses = {verdict.status for verdict in self.verdicts.values()}
        return not (self.was_stopped or self.denials or STOPPED in statuses)


@dataclass(frozen=True)
class NotebookLimits:
    """The time is for one statement, or for all the calls that one check makes to a function."""

    seconds: float = 30
    megabytes: int = 1000
