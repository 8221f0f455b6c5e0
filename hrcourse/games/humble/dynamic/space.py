"""The states in which a game can go on, numbered so that arrays can hold a value for each.

A state has two parts, which change separately: the *purse* (both capitals) and the *luck* (lucky
rounds in all, and in a row). A part that could never stop the game is not tracked.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeAlias, TypeVar

import numpy as np

from hrcourse.common.errors import InputError
from hrcourse.games.humble.rules import Pair, Round, Score, Settings

Array: TypeAlias = np.ndarray[Any, Any]
State = TypeVar("State", bound=Hashable)
MAX_PURSES, MAX_LUCKS = 60_000, 1500
TOO_MANY = "these settings give too many states; try fewer rounds, less capital or lower limits"


def numbered(
    start: State,
    successors: Callable[[State], Iterable[State]],
    steps: int,
    most: int,
    refusal: str,
) -> dict[State, int]:
    """Every state within so many steps of the start, which is number 0."""
    numbers, frontier = {start: 0}, [start]
    for _ in range(steps):
        reached = dict.fromkeys(new for old in frontier for new in successors(old))
        frontier = [new for new in reached if new not in numbers]
        numbers |= {new: number for number, new in enumerate(frontier, len(numbers))}
        if len(numbers) > most:
            raise InputError(refusal)
    return numbers


class Space:
    """The number just past a part's last state stands for a stop: bankrupt, or invalid."""

    def __init__(self, s: Settings, possible: Iterable[Round]) -> None:
        changes = {played.capital for played in possible}
        worst = min(map(min, changes))
        self._settings = s
        self._tracks_purse = s.bankruptcy and s.capital + (s.rounds - 1) * worst <= 0
        self._tracks_lucky = s.lucky_limit < s.rounds
        self._tracks_streak = s.streak_limit < min(s.rounds, s.lucky_limit)

        def paid(purse: Pair, change: Pair) -> Pair:
            return self._purse((purse[0] + change[0], purse[1] + change[1]))

        self.purses = numbered(
            (s.capital, s.capital),
            lambda purse: (new for change in changes if min(new := paid(purse, change)) > 0),
            s.rounds - 1,
            MAX_PURSES,
            TOO_MANY,
        )
        self.after_paying = {
            change: _numbers(self.purses, (paid(purse, change) for purse in self.purses))
            for change in changes
        }

        # Those with no streak come first, since every round that is not lucky leads to one.
        counts = range(s.lucky_limit + 1 if self._tracks_lucky else 1)
        streaks = range(s.streak_limit + 1 if self._tracks_streak else 1)
        lucks = [(n, run) for run in streaks for n in counts if run <= n or not self._tracks_lucky]
        if len(lucks) > MAX_LUCKS:
            raise InputError(TOO_MANY)
        self.lucks = {luck: number for number, luck in enumerate(lucks)}
        self.calm = len(counts)
        self.after_plain = np.array([n for n, _ in lucks])
        self.after_lucky = _numbers(self.lucks, (self._luck(n + 1, run + 1) for n, run in lucks))

    def _purse(self, capital: Pair) -> Pair:
        return capital if self._tracks_purse else (self._settings.capital,) * 2

    def _luck(self, lucky: int, streak: int) -> Pair:
        return lucky * self._tracks_lucky, streak * self._tracks_streak

    def __len__(self) -> int:
        return len(self.purses) * len(self.lucks)

    def find(self, score: Score, seat: int) -> Pair:
        """The numbers of a game's purse and luck, with this seat taken as A."""
        capital = score.capital[seat], score.capital[1 - seat]
        return self.purses[self._purse(capital)], self.lucks[self._luck(score.lucky, score.streak)]


def _numbers(known: dict[Pair, int], states: Iterable[Pair]) -> Array:
    return np.array([known.get(state, len(known)) for state in states])
