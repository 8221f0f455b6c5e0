import pytest

from hrcourse.checks.exercise import Verdict
from hrcourse.marking.running import pool
from hrcourse.marking.verdicts import NotebookRun


@pytest.fixture
def runs(monkeypatch):
    """Nothing is run: an answer of 1 stands for a right one. Gives each job's code."""
    seen = []

    def result(job):
        code = "\n".join(cell.source for cell in job.cells)
        seen.append(code)
        if "unlucky" in code:
            return OSError("too many open files")
        statuses = {"1": "right", "slow()": "stopped"}
        found = {
            name: next((s for text, s in statuses.items() if f"{name} = {text}" in code), "wrong")
            for name in job.scheme.checked
        }
        return NotebookRun({name: Verdict(status, "Said.") for name, status in found.items()}, [])

    def results(jobs, *_, **__):
        yield from ((key, result(job)) for key, job in jobs.items())

    monkeypatch.setattr(pool, "results", results)
    return seen
