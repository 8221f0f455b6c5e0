"""The parent's hold on one worker: starting it, hearing from it, and ending it."""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import TypeAlias

from hrcourse.play.tournament import faults
from hrcourse.play.tournament.faults import Fault
from hrcourse.play.tournament.referee import Played
from hrcourse.play.tournament.schedule import Batch
from hrcourse.play.tournament.watch import IDLE, LOADING_SECONDS, Traces

# A new interpreter, and not multiprocessing: that would fork, or run the user's script again.
START = (
    "import sys; sys.path[:] = sys.argv[2:]; "
    "from hrcourse.play.tournament.worker import main; main(sys.argv[1])"
)
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # or each worker would order a set of strings in its own way
    "PYTHONIOENCODING": "utf-8:replace",
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
}
GRACE_SECONDS = 3.0
Inbox: TypeAlias = "SimpleQueue[tuple[Worker, list[Played] | None]]"


class Worker:
    """Puts each reply in the inbox, and None once its process has ended."""

    def __init__(self, stem: Path, inbox: Inbox, seconds: float) -> None:
        self._traces, self._seconds = Traces(stem), seconds
        self._seen, self._since, self._stuck = IDLE, 0.0, False
        self._errors = stem.with_suffix(".err")
        with self._errors.open("wb") as errors:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", START, str(stem), *map(str, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                env=os.environ | ENVIRONMENT,
                start_new_session=True,
            )
        threading.Thread(target=self._listen, args=[inbox], daemon=True).start()

    def _listen(self, inbox: Inbox) -> None:
        assert self._process.stdout
        with suppress(Exception), self._process.stdout as replies:
            while True:
                inbox.put((self, pickle.load(replies)))
        inbox.put((self, None))

    def send(self, batch: Batch) -> None:
        assert self._process.stdin
        self._seen = IDLE
        with suppress(OSError):  # its end is reported through the inbox
            self._process.stdin.write(pickle.dumps(batch))
            self._process.stdin.flush()

    def _allowed(self, round: int) -> float:
        return self._seconds if round else max(LOADING_SECONDS, self._seconds)

    def check(self) -> None:
        """End a worker whose own alarm has failed to."""
        position, now = self._traces.position(), time.monotonic()
        if position != self._seen or position == IDLE:
            self._seen, self._since = position, now
        elif now - self._since > self._allowed(position.round) + GRACE_SECONDS:
            self._stuck = True
            self.end()

    def inquest(self) -> Fault | None:
        """Why the process ended, if a bot was running in it."""
        self.end()
        _, seat, round = self._traces.position()
        dump = self._traces.dump()
        if seat < 0:
            return None
        late = self._stuck or "Timeout (" in dump
        cause = faults.overdue(self._allowed(round)) if late else "it crashed or ended its process"
        return Fault(seat, round, cause, faults.dumped(dump), fatal=True)

    def last_words(self) -> str:
        lines = self._errors.read_text(encoding="utf-8", errors="replace").splitlines()
        return faults.printable(lines[-1], 300) if lines else "it was stopped from outside"

    def end(self) -> None:
        """End the process, and any that a bot has started from it."""
        if self._process.returncode is not None:
            return
        if sys.platform == "win32":
            import psutil

            with suppress(psutil.Error):
                for child in psutil.Process(self._process.pid).children(recursive=True):
                    with suppress(psutil.Error):
                        child.kill()
        else:
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
