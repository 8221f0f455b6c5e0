"""What a worker leaves on disk, so that a bot which hangs or kills it can still be named."""

import faulthandler
import mmap
import os
import struct
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

LAYOUT = struct.Struct("iii")
LOADING_SECONDS = 10.0
# Setting the alarm starts a thread, which costs more than several moves do.
SLACK_SECONDS = 0.1


class Position(NamedTuple):
    """Whose code is running. Between games the seat is −1."""

    game: int
    seat: int
    round: int


IDLE = Position(0, -1, 0)


class Traces:
    """The parent's side: the worker's position, and its stack if it has ended badly."""

    def __init__(self, stem: Path) -> None:
        self._position, self._dump = stem.with_suffix(".at"), stem.with_suffix(".txt")
        self._position.write_bytes(LAYOUT.pack(*IDLE))
        self._dump.touch()

    def position(self) -> Position:
        return Position(*LAYOUT.unpack(self._position.read_bytes()))

    def dump(self) -> str:
        with self._dump.open(encoding="utf-8", errors="replace") as file:
            return file.read(100_000)


class Watch:
    """The worker's side. faulthandler's alarm needs no lock, so it goes off even inside C code."""

    def __init__(self, stem: Path) -> None:
        with stem.with_suffix(".at").open("r+b") as file:
            self._position = mmap.mmap(file.fileno(), LAYOUT.size)
        self._dump = stem.with_suffix(".txt").open("w")
        self._renew_at, self._seconds = 0.0, 0.0
        faulthandler.enable(self._dump)
        for name in "_exit", "kill":
            setattr(os, name, self._confessing(getattr(os, name)))

    def _confessing(self, end: Callable[..., Any]) -> Callable[..., Any]:
        def ending(*args: Any) -> Any:
            faulthandler.dump_traceback(self._dump)
            return end(*args)

        return ending

    def enter(self, game: int, seat: int, round: int, now: float, seconds: float) -> None:
        """End this process unless it moves on within so many seconds."""
        self._position[:] = LAYOUT.pack(game, seat, round)
        if now >= self._renew_at or seconds != self._seconds:
            self._renew_at, self._seconds = now + SLACK_SECONDS, seconds
            faulthandler.dump_traceback_later(seconds + SLACK_SECONDS, exit=True, file=self._dump)

    def rest(self) -> None:
        faulthandler.cancel_dump_traceback_later()
        self._position[:] = LAYOUT.pack(*IDLE)
        self._renew_at = 0.0
