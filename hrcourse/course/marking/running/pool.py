"""Running many notebooks at once."""

import hashlib
import json
import tempfile
import threading
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple

import psutil

from hrcourse.course.marking.intake.notebooks import Cell
from hrcourse.course.marking.papers import Paper
from hrcourse.course.marking.result import Limits, Result
from hrcourse.course.marking.running.bench import Bench
from hrcourse.course.marking.running.child import Cancelled
from hrcourse.course.marking.running.session import Session
from hrcourse.course.marking.running.sitting import sit

TRIES = 2


class Job(NamedTuple):
    paper: Paper
    cells: Sequence[Cell]
    files: Mapping[str, bytes]

    @property
    def fingerprint(self) -> str:
        """The same for two notebooks that must get the same result."""
        files = {name: hashlib.sha256(content).hexdigest() for name, content in self.files.items()}
        cells = [(cell.source, cell.turn) for cell in self.cells]
        parts = [self.paper.name, self.paper.numbers, cells, files]
        return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def usual_jobs(limits: Limits) -> int:
    """One for each core, if there is memory for each to reach its limit."""
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count()
    return max(1, min(cores or 1, psutil.virtual_memory().total // (limits.megabytes * 15 * 10**5)))


def results(
    jobs: Mapping[str, Job], limits: Limits, at_once: int
) -> Generator[tuple[str, Result | Exception], None, None]:
    """Each result as it comes, or the error that kept the notebook from being marked."""
    stop = threading.Event()
    idle: SimpleQueue[Bench] = SimpleQueue()
    with tempfile.TemporaryDirectory(prefix="hrcourse-", ignore_cleanup_errors=True) as scratch:
        (Path(scratch) / "fonts").mkdir()

        def work(job: Job) -> Result | Exception:
            bench = idle.get()
            try:
                return _result(job, limits, bench, Path(scratch), stop)
            finally:
                idle.put(bench)

        for _ in range(at_once):
            idle.put(Bench(limits, Path(scratch), stop))
        threads = ThreadPoolExecutor(at_once)
        try:
            pending = {threads.submit(work, job): key for key, job in jobs.items()}
            while pending:  # Windows hears Ctrl-C only between waits
                for done in wait(pending, timeout=0.5, return_when=FIRST_COMPLETED).done:
                    yield pending.pop(done), done.result()
        finally:
            stop.set()
            threads.shutdown(cancel_futures=True)
            while not idle.empty():
                idle.get().close()


def _result(
    job: Job, limits: Limits, bench: Bench, scratch: Path, stop: threading.Event
) -> Result | Exception:
    failure: Exception = Cancelled()
    for _ in range(TRIES):
        if stop.is_set():
            break
        try:
            with closing(Session(job.paper.checked, job.files, limits, scratch, stop)) as session:
                return sit(job.paper, job.cells, session, bench)
        except Exception as error:  # whatever one notebook brings about, the rest are marked
            bench.close()
            failure = error
    return failure
