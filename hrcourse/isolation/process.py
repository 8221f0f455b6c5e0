"""Starts a process that answers messages, and ends it if it passes a limit."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from hrcourse.common.words import printable
from hrcourse.isolation import frames, usage
from hrcourse.isolation.frames import Frame

# A new interpreter, and not multiprocessing: that would fork, or run the user's script again.
START = "from hrcourse.isolation.child import main; main()"
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # or each process would order a set of strings in its own way
    "PYTHONIOENCODING": "utf-8:replace",
    "PYTHONBREAKPOINT": "0",
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
# Nothing else of the instructor's environment is passed on, since it may hold passwords.
INHERITED = ("PATH", "SYSTEMROOT", "WINDIR", "PYTHONHOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
FOLDERS = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP", "HRCOURSE_HOME", "IPYTHONDIR")
DENIED = re.compile(r"Permission denied|Operation not permitted")
START_SECONDS, LOOK_SECONDS, IDLE_LOOKS = 120, 0.2, 10
MAX_PROCESSES, MAX_FILES, MAX_DISK_MEGABYTES, MAX_DENIALS = 32, 1000, 500, 3
KEPT_CHARACTERS = 50_000
TIME, MEMORY, CROWD, DISK, DEATH = "time", "memory", "crowd", "disk", "death"


class Policy(NamedTuple):
    """How students' code is run. Each process gets a scratch folder inside `folder`."""

    folder: Path
    imports: list[str]
    readable: list[str] | None  # None if the instructor has asked for no confinement


class Ended(Exception):
    """The process has gone, for one of the causes above."""

    def __init__(self, cause: str) -> None:
        self.cause = cause


class CannotStart(RuntimeError):
    def __init__(self, last_words: str) -> None:
        super().__init__(f"a process could not be started: {last_words}")
        self.last_words = last_words


class Cancelled(Exception):
    """The whole run has been called off."""


class Process:
    """Runs a module's `serve`. With no policy the code is the user's own, and has their rights."""

    def __init__(
        self,
        module: str,
        policy: Policy | None,
        *,
        files: Mapping[str, bytes] = {},
        megabytes: int | None = None,
        stop: threading.Event | None = None,
    ) -> None:
        self.scratch = _scratch(policy.folder, files) if policy else None
        self.denials: list[str] = []  # complete once it has been closed
        self.stderr = ""  # its end, which holds the stack after a crash or an overrun
        self._megabytes, self._stop = megabytes, stop or threading.Event()
        self._max_bytes = frames.MAX_BYTES if policy else float("inf")
        imports = policy.imports if policy else [str(Path(path).resolve()) for path in sys.path]
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-c", START],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=self.scratch,
            env=_environment(self.scratch) | {"PYTHONPATH": os.pathsep.join(imports)},
            start_new_session=True,
        )
        self._leader = self._worker = psutil.Process(self._popen.pid)
        self._descendants: set[psutil.Process] = set()
        self._cause, self._is_asked, self._is_over = "", False, threading.Event()
        self._ending = threading.Lock()
        self._timer = usage.Timer(self._worker, (), START_SECONDS)
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()
        threading.Thread(target=self._supervise, daemon=True).start()
        first = {"module": module, "imports": imports, "megabytes": megabytes}
        first |= {"readable": policy and policy.readable, "scratch": str(self.scratch or "")}
        try:
            # On Windows, a virtual environment's python.exe only starts the real one, and waits.
            self._worker = psutil.Process(self.ask(Frame(first)).head["pid"])
        except (Ended, psutil.Error):
            self.close()
            raise CannotStart(self.last_words) from None

    def ask(self, request: Frame) -> Frame:
        """`seconds` in its head is the time from now on, and `more_seconds` adds to that."""
        assert self._popen.stdin and self._popen.stdout
        if "seconds" in request.head:
            self._timer = usage.Timer(self._worker, self._descendants, request.head["seconds"])
        self._timer.seconds += request.head.get("more_seconds", 0)
        reply, self._is_asked = None, True
        try:
            with suppress(OSError, ValueError):  # it has gone, or has been closed
                frames.write(self._popen.stdin, request)
                reply = frames.read(self._popen.stdout, self._max_bytes)
        finally:
            self._is_asked = False
            if reply is None:
                self.close()
        if reply is None:
            raise Cancelled if self._stop.is_set() else Ended(self._cause)
        return reply

    def megabytes(self) -> float:
        return usage.megabytes(self._worker)

    @property
    def last_words(self) -> str:
        return printable(self.stderr.strip().rpartition("\n")[2], 300) or "it was stopped"

    def close(self) -> None:
        """End the process and those that it has started, and delete what they wrote."""
        self._end(DEATH)
        self._listener.join(timeout=5)
        for pipe in filter(None, (self._popen.stdin, self._popen.stdout)):
            with suppress(OSError):
                pipe.close()
        if self.scratch:
            shutil.rmtree(self.scratch, ignore_errors=True)

    def _listen(self) -> None:
        assert self._popen.stderr
        with self._popen.stderr as pipe:
            while text := os.read(pipe.fileno(), 65_536).decode(errors="replace"):
                # A line may arrive in pieces, so the unfinished one is read again.
                lines = self.stderr.rpartition("\n")[2] + text
                self.stderr = (self.stderr + text)[-KEPT_CHARACTERS:]
                if len(self.denials) < MAX_DENIALS and DENIED.search(lines):
                    told = (printable(x, 200) for x in lines.split("\n") if DENIED.search(x))
                    self.denials = [*dict.fromkeys([*self.denials, *told])][:MAX_DENIALS]

    def _supervise(self) -> None:
        looks = 0
        while not self._is_over.wait(LOOK_SECONDS):
            looks += 1
            if self._stop.is_set() or self._popen.poll() is not None:
                self._end(DEATH)
            elif (self._is_asked or looks % IDLE_LOOKS == 0) and (cause := self._breach()):
                self._end(cause)

    def _breach(self) -> str | None:
        timer, is_asked, family = self._timer, self._is_asked, self._family()
        if self._megabytes:
            if len(family) > MAX_PROCESSES:
                return CROWD
            if sum(map(usage.megabytes, family)) > self._megabytes:
                return MEMORY
        if self.scratch and usage.is_overfull(self.scratch, MAX_FILES, MAX_DISK_MEGABYTES):
            return DISK
        is_late = is_asked and timer.is_up(LOOK_SECONDS, family)
        return TIME if is_late and timer is self._timer else None

    def _family(self) -> set[psutil.Process]:
        known = self._descendants | usage.descendants(self._leader)
        self._descendants = {process for process in known if process.is_running()}
        return self._descendants | {self._leader}

    def _end(self, cause: str) -> None:
        with self._ending:
            if self._is_over.is_set():
                return
            self._cause, family = cause, self._family()
            if cause == TIME and sys.platform != "win32":
                with suppress(OSError, subprocess.TimeoutExpired):
                    self._popen.send_signal(signal.SIGABRT)  # at which it writes its stack
                    self._popen.wait(1)
            for process in family:
                if sys.platform != "win32":
                    with suppress(OSError):
                        os.killpg(process.pid, signal.SIGKILL)
                with suppress(*usage.UNSEEN):
                    process.kill()
            # Inside confinement on an older kernel, it cannot be killed, and ends with its pipes.
            with suppress(OSError):
                self._popen.kill()
                self._popen.wait()
            self._is_over.set()


def describe(cause: str, megabytes: int) -> str:
    """What a process did that ended it."""
    return {
        TIME: "ran out of time",
        MEMORY: f"needed more than {megabytes} MB of memory",
        CROWD: f"started more than {MAX_PROCESSES} processes",
        DISK: f"wrote more than {MAX_FILES:,} files or {MAX_DISK_MEGABYTES} MB",
        DEATH: "crashed or ended its process",
    }[cause]


def _scratch(parent: Path, files: Mapping[str, bytes]) -> Path:
    folder = Path(tempfile.mkdtemp(dir=parent))
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def _environment(scratch: Path | None) -> dict[str, str]:
    if scratch is None:
        return os.environ | ENVIRONMENT
    inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
    tidy = {"PYTHONUTF8": "1", "PYTHONDONTWRITEBYTECODE": "1"}
    return inherited | ENVIRONMENT | tidy | dict.fromkeys(FOLDERS, str(scratch))
