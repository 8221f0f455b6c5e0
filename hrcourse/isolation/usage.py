"""Measures what a process and those that it has started use: time, memory and the disk."""

import os
import sys
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import psutil

IDLE_SECONDS, IDLE_SHARE = 0.9, 0.02
GRACE_SECONDS = 0.5  # the process's own alarm comes first, since that keeps its variables
# A process that is itself confined may not look at any other, even its own children.
UNSEEN = (psutil.Error, OSError)


class Timer:
    """Time is the processor's, plus that spent asleep. Waiting for a busy machine is free."""

    def __init__(
        self, worker: psutil.Process, bystanders: Collection[psutil.Process], seconds: float
    ) -> None:
        self.seconds = seconds
        self._bystanders = set(bystanders) - {worker}
        self._used = {worker: _cpu(worker)}
        self._at_start = self._used[worker]
        self._asleep = self._span = self._recent = 0.0

    def is_up(self, wait: float, family: set[psutil.Process]) -> bool:
        """Call it after each wait. They are added up, since a clock runs while a laptop is shut."""
        working = family - self._bystanders
        self._used |= {p: max(_cpu(p), self._used.get(p, 0)) for p in working}
        used = sum(self._used.values()) - self._at_start
        self._span += wait
        if self._span >= IDLE_SECONDS:
            if used - self._recent < IDLE_SHARE * self._span and not any(map(_is_queuing, working)):
                self._asleep += self._span
            self._span, self._recent = 0.0, used
        return used + self._asleep > self.seconds + GRACE_SECONDS


def descendants(leader: psutil.Process) -> set[psutil.Process]:
    found = set()
    with suppress(*UNSEEN):
        found.update(leader.children(recursive=True))
        for pid in psutil.pids() if sys.platform != "win32" else ():
            with suppress(*UNSEEN):  # one whose parent has ended is still in the session
                if pid != leader.pid == os.getsid(pid):
                    found.add(psutil.Process(pid))
    return found


def megabytes(process: psutil.Process) -> float:
    with suppress(*UNSEEN):
        return process.memory_info().rss / 1e6
    return 0


def is_overfull(folder: Path, max_files: int, max_megabytes: int) -> bool:
    count = size = 0
    for parent, folders, files in os.walk(folder):
        if (count := count + len(folders) + len(files)) > max_files:
            return True
        with suppress(OSError):
            size += sum(Path(parent, name).lstat().st_size for name in files)
    return size > max_megabytes * 10**6


def _cpu(process: psutil.Process) -> float:
    with suppress(*UNSEEN):
        return sum(process.cpu_times()[:2])
    return 0.0


def _is_queuing(process: psutil.Process) -> bool:
    """Whether it waits for a core or the disk. Other systems call every process running."""
    with suppress(*UNSEEN):
        waiting = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        return psutil.LINUX and process.status() in waiting
    return False
