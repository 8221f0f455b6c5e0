"""Random generators that are cheap to make, since a bot gets a new one for every move.

Each is made from a key, which holds the game's seed. Seeding a `Random` takes longer than a whole
round of a simple game.
"""

from hashlib import blake2s
from random import Random
from struct import Struct
from typing import Any

_first_number = Struct("<I").unpack_from


class Deferred(Random):
    """Draws what Random(key) would, but is seeded only if it is used."""

    gauss_next = None

    def __init__(self, key: str | None = None) -> None:
        self._key = key

    def _seeded(self) -> "Deferred":
        if self._key is not None:
            self.seed(self._key)
        return self

    def seed(self, *args: Any, **kwargs: Any) -> None:
        self._key = None
        Random.seed(self, *args, **kwargs)

    def random(self) -> float:
        return Random.random(self._seeded())

    def getrandbits(self, k: int, /) -> int:
        return Random.getrandbits(self._seeded(), k)

    def getstate(self) -> tuple[Any, ...]:
        return Random.getstate(self._seeded())

    def setstate(self, state: tuple[Any, ...]) -> None:
        self._key = None
        Random.setstate(self, state)


class Hashed:
    """Draws by hashing its key. It is for a quick bot that calls nothing but `rng.random()`."""

    __slots__ = ("_state",)

    def __init__(self, key: str) -> None:
        self._state = key.encode()

    def random(self) -> float:
        self._state = digest = blake2s(self._state).digest()
        return _first_number(digest)[0] / 2**32
