"""Backward induction against a machine: the best move in each state, from the last round back.

An invalid game forfeits all that was won. So when luck is beyond the player's control, how much
risk to run depends on the *haul* so far, and values are kept for a grid of hauls. They are exact if
the grid has every whole number. Otherwise they are read off between its points, which can only
overstate them, since the best of several plans is a convex function of the haul.
"""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

import numpy as np

from hrcourse.common.errors import InputError, quoted
from hrcourse.games.humble.bots.machines import Machine, chances_of
from hrcourse.games.humble.dynamic.space import TOO_MANY, Array, Space, numbered
from hrcourse.games.humble.rules import Round, Score, Settings

POINTS, MONEY = AIMS = "points", "money"
MAX_MINDS, MIN_HAULS = 50, 6
AIMED_WORK, MAX_WORK = 25_000_000, 400_000_000  # states times hauls times rounds
NEVER = -1e9  # what an invalid game is worth when it can be avoided for certain


class Stage(NamedTuple):
    """What each move is worth in one round and state of mind: worth[move, purse, luck, haul]."""

    played: int
    mind: int
    worth: Array


class Induction:
    """The player is A, and the machine B."""

    def __init__(self, machine: Machine, aim: str, s: Settings, hauls: int | None = None) -> None:
        if aim not in AIMS:
            raise InputError(f'the aim is "{POINTS}" or "{MONEY}", not {quoted(aim)}')
        self.machine, self.aim, self.settings = machine, aim, s
        try:
            self.minds = numbered(
                machine.start,
                lambda mind: (
                    machine.after(mind, j, i) for j in self._chances(mind) for i in s.moves
                ),
                s.rounds,
                MAX_MINDS,
                f"a partner may have at most {MAX_MINDS} states",
            )
            self._mixtures = {mind: self._chances(mind) for mind in self.minds}
        except (LookupError, TypeError) as error:
            raise InputError(f"the partner's functions raised {error!r}") from error
        rounds = [played for row in s.table for played in row]
        self.space = Space(s, rounds)
        work = len(self.space) * len(self.minds) * s.rounds
        if 2 * work > MAX_WORK:
            raise InputError(TOO_MANY)
        self.is_certain = all(len(chances) == 1 for chances in self._mixtures.values())
        self._void = NEVER if self.is_certain else 0.0
        self._first = s.capital if aim == MONEY else 0
        self._steps = min(map(self._won, rounds)), max(map(self._won, rounds))
        self._hauls = 2 if self.is_certain else hauls or max(MIN_HAULS, AIMED_WORK // work)

    def _chances(self, mind: Hashable) -> dict[int, float]:
        return {j: float(p) for j, p in chances_of(self.machine.move(mind), self.settings).items()}

    def _won(self, played: Round) -> int:
        return played.gain[0] if self.aim == MONEY else played.points[0]

    def grid(self, played: int) -> Array:
        """Hauls from the least to the most that is possible after so many rounds."""
        low, high = (self._first + played * step for step in self._steps)
        s = self.settings
        if self.aim == MONEY and s.bankruptcy:
            bonuses = min(played, s.lucky_limit) * max(s.lucky_winner, s.lucky_loser)
            most = 2 * s.capital + played * s.tokens * s.token_reward + bonuses
            low, high = max(low, 0), min(high, most)
        high = max(high, low + 1)
        return np.linspace(low, high, min(self._hauls, high - low + 1))

    @property
    def is_exact(self) -> bool:
        widest = self.grid(self.settings.rounds - 1)
        return self.is_certain or bool(widest[1] - widest[0] == 1)

    def stages(self) -> Iterator[Stage]:
        """From the last round back to the first."""
        space, s = self.space, self.settings
        values: list[Array] = []
        for played in reversed(range(s.rounds)):
            here, ahead = self.grid(played), self.grid(played + 1)
            if not values:
                values = [
                    np.broadcast_to(ahead, (len(space.purses), len(space.lucks), len(ahead)))
                ] * len(self.minds)
            later = [self._with_stops(value, ahead) for value in values]
            values = []
            for mind, number in self.minds.items():
                worth = np.stack([self._worth(i, mind, later, here, ahead) for i in s.moves])
                values.append(worth.max(axis=0))
                yield Stage(played, number, worth)

    def _with_stops(self, value: Array, hauls: Array) -> Array:
        """Values with one more purse, the bankrupt one, and one more luck, the invalid one."""
        padded = np.empty((value.shape[0] + 1, value.shape[1] + 1, len(hauls)))
        padded[:-1, :-1], padded[-1], padded[:, -1] = value, hauls, self._void
        return padded

    def _worth(
        self, i: int, mind: Hashable, later: list[Array], here: Array, ahead: Array
    ) -> Array:
        space = self.space
        plain = np.zeros((len(space.purses), space.calm, len(here)))
        lucky: Array | float = 0.0
        for j, chance in self._mixtures[mind].items():
            played = self.settings.table[i][j]
            value = later[self.minds.get(self.machine.after(mind, j, i), 0)]
            purses, reading = (
                space.after_paying[played.capital],
                chance * between(ahead, here + self._won(played)),
            )
            if played.lucky:  # with just one of the other's moves
                lucky = value.take(purses, axis=0).take(space.after_lucky, axis=1) @ reading
            else:
                plain += value[purses, : space.calm] @ reading
        return plain[:, space.after_plain] + lucky

    def haul(self, score: Score, seat: int) -> int:
        return (score.payout if self.aim == MONEY else score.points)[seat]

    def mind(self, score: Score, seat: int) -> int | None:
        """The machine's state, or None if it has not played as it should."""
        shown = [[played[:2][k] for played in score.history] for k in (1 - seat, seat)]
        return self.minds.get(self.machine.state(*shown))

    def worths(self, stage: Stage, score: Score, seat: int) -> list[float]:
        """What each move is worth to a seat, with the game at this score."""
        purse, luck = self.space.find(score, seat)
        reading = between(self.grid(stage.played), np.array([self.haul(score, seat)]))
        worths = (stage.worth[:, purse, luck] @ reading)[:, 0]
        return [0.0 if worth < NEVER / 2 else round(float(worth), 4) for worth in worths]


def between(grid: Array, wanted: Array) -> Array:
    """The matrix that reads values at `wanted` off those on an even grid, along straight lines."""
    place = (wanted - grid[0]) / (grid[1] - grid[0])
    below = np.clip(np.floor(place).astype(int), 0, len(grid) - 2)
    reading, columns = np.zeros((len(grid), len(wanted))), np.arange(len(wanted))
    reading[below, columns], reading[below + 1, columns] = 1 - (place - below), place - below
    return reading
