"""A process that answers messages within limits on time and memory."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

import psutil

import hrcourse
from hrcourse.course.marking.running import frames
from hrcourse.course.marking.running.frames import Frame

START = (
    "import sys, importlib; sys.path[:] = sys.argv[2:]; importlib.import_module(sys.argv[1]).main()"
)
# Nothing else of the instructor's environment is passed on, since it may hold passwords.
INHERITED = ("PATH", "SYSTEMROOT", "WINDIR", "PYTHONHOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONBREAKPOINT": "0",
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
FOLDERS = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP", "HRCOURSE_HOME", "IPYTHONDIR")
LOOK_SECONDS, IDLE_LOOKS, IDLE_SHARE = 0.2, 5, 0.02
MOST_PROCESSES = 32
TIME, MEMORY, CROWD, DEATH = "time", "memory", "crowd", "death"


class Ended(Exception):
    """The process has gone, for one of the causes above."""

    def __init__(self, cause: str) -> None:
        self.cause = cause


class Cancelled(Exception):
    """The whole marking has been called off."""


class Child:
    """Time is the processor's, plus that spent asleep. Waiting for a busy machine is free."""

    def __init__(self, module: str, folder: Path, megabytes: int, stop: threading.Event) -> None:
        self._megabytes, self._stop, self._is_over = megabytes, stop, False
        environment = {name: os.environ[name] for name in INHERITED if name in os.environ}
        environment |= ENVIRONMENT | dict.fromkeys(FOLDERS, str(folder))
        environment["MPLCONFIGDIR"] = str(folder.parent / "fonts")  # slow to list, so shared
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-c", START, f"{__package__}.{module}", *_import_paths()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            env=environment,
            start_new_session=True,
        )
        self._process = self._worker = psutil.Process(self._popen.pid)
        self._descendants: set[psutil.Process] = set()
        self._outbox: SimpleQueue[Frame | None] = SimpleQueue()
        self._inbox: SimpleQueue[Frame | None] = SimpleQueue()
        threading.Thread(target=self._carry, daemon=True).start()
        self.allow(0)

    def _carry(self) -> None:
        """In a thread, since a process that is stuck can block a write as well as a read."""
        assert self._popen.stdin and self._popen.stdout
        with suppress(OSError), self._popen.stdin as requests, self._popen.stdout as replies:
            while frame := self._outbox.get():
                frames.write(requests, frame)
                self._inbox.put(frames.read(replies))
        self._inbox.put(None)

    def begin(self, frame: Frame, seconds: float) -> None:
        """Send the first message, to which the process replies with its id."""
        self.allow(seconds)
        # On Windows, a virtual environment's python.exe only starts the real one, and waits.
        with suppress(psutil.Error):
            self._worker = psutil.Process(self.ask(frame).head["pid"])

    def allow(self, seconds: float) -> None:
        """Set the time for all the messages from now on."""
        self._seconds, self._asleep, self._looks, self._recent = seconds, 0.0, 0, 0.0
        self._used = {self._worker: _cpu(self._worker)}
        self._at_start = self._used[self._worker]
        self._bystanders = self._descendants - {self._worker}
        self._next_look = time.monotonic() + LOOK_SECONDS

    def ask(self, frame: Frame) -> Frame:
        self._outbox.put(frame)
        while True:
            if time.monotonic() >= self._next_look:
                self._look()
            try:
                reply = self._inbox.get(timeout=LOOK_SECONDS)
            except Empty:
                self._looks += 1
                continue
            if reply is None:
                raise self._ended(DEATH)
            return reply

    def megabytes(self) -> float:
        return _resident(self._worker) / 1e6

    def _look(self) -> None:
        if self._stop.is_set():
            self.end()
            raise Cancelled
        self._next_look = time.monotonic() + LOOK_SECONDS
        family = self._family()
        if self._popen.poll() is not None:
            raise self._ended(DEATH)
        if len(family) > MOST_PROCESSES:
            raise self._ended(CROWD)
        if sum(map(_resident, family)) > self._megabytes * 1e6:
            raise self._ended(MEMORY)
        working = family - self._bystanders
        self._used |= {p: max(_cpu(p), self._used.get(p, 0)) for p in working}
        used = sum(self._used.values()) - self._at_start
        # Sleep is counted in looks and not by the clock, which runs on while a laptop is shut.
        if self._looks >= IDLE_LOOKS:
            span = self._looks * LOOK_SECONDS
            if used - self._recent < IDLE_SHARE * span and not any(map(_is_queuing, working)):
                self._asleep += span
            self._looks, self._recent = 0, used
        if used + self._asleep > self._seconds:
            raise self._ended(TIME)

    def _family(self) -> set[psutil.Process]:
        with suppress(psutil.Error):
            self._descendants |= set(self._process.children(recursive=True))
        self._descendants = {process for process in self._descendants if process.is_running()}
        return self._descendants | {self._process}

    def _ended(self, cause: str) -> Ended:
        self.end()
        return Ended(cause)

    def end(self) -> None:
        """End the process, and those that it has started."""
        if self._is_over:
            return
        self._is_over = True
        family = self._family()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._popen.pid, signal.SIGKILL)
        for process in family:
            with suppress(psutil.Error):
                process.kill()
        self._popen.wait()
        self._outbox.put(None)


def _import_paths() -> list[str]:
    """Ours, but not the current folder, which may be full of students' files."""
    package = Path(hrcourse.__file__).resolve().parents[1]
    paths = [*(Path(path).resolve() for path in sys.path), package]
    return [str(path) for path in dict.fromkeys(paths) if path == package or path != Path.cwd()]


def _cpu(process: psutil.Process) -> float:
    try:
        return sum(process.cpu_times()[:2])
    except psutil.Error:
        return 0.0


def _resident(process: psutil.Process) -> int:
    try:
        return process.memory_info().rss
    except psutil.Error:
        return 0


def _is_queuing(process: psutil.Process) -> bool:
    """Whether it waits for a core or the disk. Other systems call every process running."""
    with suppress(psutil.Error):
        waiting = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        return psutil.LINUX and process.status() in waiting
    return False
