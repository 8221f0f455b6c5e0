"""Sharing the games among workers, with the result that playing them in order would give."""

import os
import tempfile
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Self

from hrcourse.play.tournament import parcels, referee
from hrcourse.play.tournament.entrants import Entrant
from hrcourse.play.tournament.faults import Fault
from hrcourse.play.tournament.process import Inbox, Worker
from hrcourse.play.tournament.progress import Progress
from hrcourse.play.tournament.referee import Played, Terms
from hrcourse.play.tournament.schedule import Batch, Lineup

POLL_SECONDS = 0.1
GAMES_WORTH_A_WORKER, SLOW_GAMES_WORTH_A_WORKER = 200, 4


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def _fatal(played: Sequence[Played]) -> Fault | None:
    fault = played[-1].fault if played else None
    return fault if fault and fault.fatal else None


class Pool:
    """Starts workers as they are needed. Leaving its `with` block ends them all."""

    def __init__(self, terms: Terms, field: Sequence[Entrant], jobs: int | None) -> None:
        self._terms = terms
        self._own = {entrant.name: entrant.parcel for entrant in field if entrant.parcel}
        share = SLOW_GAMES_WORTH_A_WORKER if terms.game.slow_bots else GAMES_WORTH_A_WORKER
        worthwhile = 1 + len(field) ** 2 * terms.games // share
        self._jobs = jobs or min(cores(), worthwhile)
        self._inbox: Inbox = SimpleQueue()
        self._started: list[Worker] = []
        self._idle: list[Worker] = []
        self._busy: dict[Worker, int] = {}
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        self._check_at = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for worker in self._started:
            worker.end()
        if self._folder:
            self._folder.cleanup()

    def audition(self) -> dict[str, Fault]:
        """The user's bots that cannot even be loaded."""
        batches = [Batch((name,), range(0)) for name in self._own]
        return {
            batch.lineup[0]: fault
            for batch, played in self._in_order(batches, set())
            if (fault := _fatal(played))
        }

    def play(
        self, batches: Sequence[Batch], progress: Progress
    ) -> tuple[dict[Lineup, list[Played]], dict[str, tuple[Lineup, Fault]]]:
        """Each line-up's games, and the bots that were withdrawn, with the game that did it."""
        games: dict[Lineup, list[Played]] = {}
        withdrawn: dict[str, tuple[Lineup, Fault]] = {}
        out: set[str] = set()
        done, total = 0, sum(len(batch.games) for batch in batches)
        for batch, played in self._in_order(batches, out):
            games.setdefault(batch.lineup, []).extend(played)
            if fault := _fatal(played):
                withdrawn[batch.lineup[fault.seat]] = batch.lineup, fault
                out.update(withdrawn)
            progress(done := done + len(batch.games), total)
        return games, withdrawn

    def _in_order(
        self, batches: Sequence[Batch], out: set[str]
    ) -> Iterator[tuple[Batch, list[Played]]]:
        """Each batch with its games, or with none if one of its bots is out by then.

        Workers run ahead, but what they find counts only when its turn comes. So who is withdrawn
        cannot depend on which of them was quickest.
        """
        if self._jobs == 1 and not self._own:
            yield from ((batch, referee.play_stock(self._terms, batch)) for batch in batches)
            return
        ahead = deque(range(len(batches)))
        finished: dict[int, list[Played]] = {}
        suspects: set[str] = set()
        retried: set[int] = set()
        for due, batch in enumerate(batches):
            while due not in finished and out.isdisjoint(batch.lineup):
                if due not in self._busy.values() and len(self._busy) < self._jobs:
                    self._send(due, batch)
                while ahead and len(self._busy) < self._jobs:
                    later = ahead.popleft()
                    if later > due and suspects.isdisjoint(batches[later].lineup):
                        self._send(later, batches[later])
                for number, played in self._receive(retried):
                    finished[number] = played
                    if fault := _fatal(played):
                        suspects.add(batches[number].lineup[fault.seat])
            played = finished.pop(due, [])
            yield batch, played if out.isdisjoint(batch.lineup) else []

    def _send(self, number: int, batch: Batch) -> None:
        worker = self._idle.pop() if self._idle else self._start()
        self._busy[worker] = number
        worker.send(batch)

    def _start(self) -> Worker:
        if self._folder is None:
            self._folder = tempfile.TemporaryDirectory(
                prefix="hrcourse-", ignore_cleanup_errors=True
            )
            Path(self._folder.name, "terms").write_bytes(parcels.pack((self._terms, self._own)))
        stem = Path(self._folder.name, str(len(self._started)))
        self._started.append(Worker(stem, self._inbox, self._terms.seconds))
        return self._started[-1]

    def _receive(self, retried: set[int]) -> list[tuple[int, list[Played]]]:
        """The next batch to finish, if one does soon."""
        if time.monotonic() >= self._check_at:
            self._check_at = time.monotonic() + POLL_SECONDS
            for busy in self._busy:
                busy.check()
        try:
            worker, played = self._inbox.get(timeout=POLL_SECONDS)
        except Empty:
            return []
        number = self._busy.pop(worker, None)
        if number is None:
            with suppress(ValueError):
                self._idle.remove(worker)
            return []
        if played is not None:
            self._idle.append(worker)
            return [(number, played)]
        if fault := worker.inquest():
            return [(number, [Played(None, fault)])]
        # No bot is to blame, so the batch is sent again when its turn comes, but only once.
        if number in retried:
            raise RuntimeError(f"a tournament's worker failed: {worker.last_words()}")
        retried.add(number)
        return []
