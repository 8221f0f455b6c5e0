"""Who is connected, and who has stopped answering. None of this outlives the server."""

from collections import Counter
from collections.abc import Callable

GRACE_SECONDS = 15  # for a reload, or a phone that changes network
RESTART_GRACE_SECONDS = 45
TIMEOUTS_UNTIL_AWAY = 2


class Presence:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.connected: dict[str, float] = {}  # and since when
        self._expected_by: dict[str, float] = {}
        self._all_expected_by = clock() + RESTART_GRACE_SECONDS
        self._timeouts: Counter[str] = Counter()

    def arrives(self, student: str) -> None:
        self.connected.setdefault(student, self._clock())
        self.is_back(student)

    def leaves(self, student: str) -> None:
        self.connected.pop(student, None)
        self._expected_by[student] = self._clock() + GRACE_SECONDS

    def is_back(self, student: str) -> None:
        del self._timeouts[student]

    def times_out(self, student: str) -> None:
        self._timeouts[student] += 1

    def forget_timeouts(self) -> None:
        self._timeouts.clear()

    def timeouts(self, student: str) -> int:
        """How many of their moves in a row have run out of time."""
        return self._timeouts[student]

    def is_away(self, student: str) -> bool:
        if self._timeouts[student] >= TIMEOUTS_UNTIL_AWAY:
            return True
        expected = self._expected_by.get(student, self._all_expected_by)
        return student not in self.connected and self._clock() >= expected
