"""Asks a user's bot for its moves, in its own process. A timeout or a crash is a forfeit."""

import hashlib
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import cloudpickle

from hrcourse.isolation.frames import Frame
from hrcourse.isolation.process import TIME, Ended, Policy, Process, describe
from hrcourse.play.protocol import IllegalMove, Json
from hrcourse.play.tournament import faults, user_code, view_stream
from hrcourse.play.tournament.faults import Fault, Place
from hrcourse.play.tournament.referee import Forfeit, Terms

LOADING_SECONDS, MEGABYTES = 10.0, 2000
# Receiving a view is not thinking. This is generous, so that a long game costs a bot nothing.
SECONDS_A_MOVE, SECONDS_A_BYTE = 1e-4, 1e-7


class TimedBot:
    """Nothing that the process says is unpickled, and its word is taken only about itself."""

    def __init__(self, terms: Terms, source: user_code.UserCode, policy: Policy | None) -> None:
        self._terms, self._source = terms, source
        self._script = source if isinstance(source, user_code.Script) else None
        self.process = Process(
            f"{__package__}.bot_process",
            policy if self._script else None,
            files=self._script.files if self._script else {},
            megabytes=MEGABYTES,
        )
        self.is_sound, self._is_loaded = True, False
        self.returned_at: Place | None = None

    def start_game(self, seat: int, key: str, traced: int = 0) -> Callable[[Any, Any], Any]:
        """A function of a view and a key. In the `traced` round, the bot notes where it returns."""
        if not self._is_loaded:
            body = cloudpickle.dumps((self._source, type(self._terms.settings)))
            seconds = max(LOADING_SECONDS, self._terms.seconds)
            self._begin(Frame({"do": "load", "key": ""}, body), seat, seconds)
            self._is_loaded = True
        # Loading counts as thinking, since it is repeated for every game.
        self._begin(Frame({"do": "start", "key": self._masked(key)}), seat, self._terms.seconds)
        round, views = 0, view_stream.Writer()

        def choose(view: Any, key: str) -> Any:
            nonlocal round
            round += 1
            body = views.dumps(view)
            head = {"do": "move", "key": self._masked(key), "traced": round == traced}
            head["more_seconds"] = SECONDS_A_MOVE + SECONDS_A_BYTE * len(body)
            reply = self._ask(Frame(head, body), seat, round)
            self.returned_at = self._place(reply.get("place"))
            if "illegal" in reply:
                raise IllegalMove(str(reply["illegal"]))
            return reply.get("move")

        return choose

    def _masked(self, key: str) -> str:
        """A key holds the game's seed, from which every secret follows."""
        return hashlib.sha256(key.encode()).hexdigest() if self._script else key

    def _begin(self, request: Frame, seat: int, seconds: float) -> None:
        self._seconds = seconds
        self._ask(Frame(request.head | {"seconds": seconds}, request.body), seat, 0)

    def _ask(self, request: Frame, seat: int, round: int) -> dict[str, Any]:
        start = time.monotonic()
        try:
            reply = self.process.ask(request).head
        except Ended as end:
            place = faults.dumped(self.process.stderr)
            cause = f"it {describe(end.cause, MEGABYTES)}"
            reply = {"cause": cause, "place": place, "fatal": True, "late": end.cause == TIME}
        if "cause" not in reply:
            return reply
        cause, is_late = str(reply["cause"]), bool(reply.get("late"))
        if is_late:
            cause = faults.overdue(self._seconds, time.monotonic() - start)
        fatal = is_late or bool(reply.get("fatal")) or not round
        self.is_sound &= not fatal
        raise Forfeit(Fault(seat, round, cause, self._place(reply.get("place")), fatal))

    def _place(self, said: Json) -> Place | None:
        """A script ran as a copy. Only its own files may be quoted in the report."""
        if said is None:
            return None
        with suppress(TypeError, ValueError, OverflowError):
            file, line, function = said
            if self._script and self.process.scratch:
                file = self._script.original(str(file), self.process.scratch)
            return Place(str(file), int(line), str(function)) if file else None
        return None
