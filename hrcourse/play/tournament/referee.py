"""One game between bots, move for move as a Match plays it, but with less bookkeeping."""

import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from hrcourse.play.match import plain
from hrcourse.play.protocol import Definition, IllegalMove, Outcome
from hrcourse.play.record import BOT, Entry
from hrcourse.play.tournament import faults
from hrcourse.play.tournament.faults import Fault
from hrcourse.play.tournament.schedule import Lineup, seed_of

ILLEGAL = "it made an illegal move"


@dataclass(frozen=True)
class Terms:
    game: Definition
    settings: Any
    games: int
    seed: int
    seconds: float
    handed_in: frozenset[str] = frozenset()
    secret: str = ""  # mixed into the seeds of their games, so that they cannot work those out

    def seed_of(self, lineup: Lineup, game: int) -> int:
        is_secret = self.secret and not self.handed_in.isdisjoint(lineup)
        return seed_of(f"{self.seed}/{self.secret}" if is_secret else self.seed, lineup, game)

    def stock(self, name: str) -> "Seated":
        return Seated(self.game.bots.find(name).choose)

    @property
    def seats(self) -> int:
        return len(self.game.rules.seats(self.settings))


class Played(NamedTuple):
    """A game has an outcome or a fault. Its moves are pickled, since there may be millions."""

    outcome: Outcome | None
    fault: Fault | None = None
    packed: bytes = b""

    @property
    def is_fatal(self) -> bool:
        return bool(self.fault and self.fault.fatal)

    @property
    def moves(self) -> tuple[Entry, ...]:
        seats, moves = pickle.loads(self.packed) if self.packed else ((), ())
        return tuple(Entry(seat, move, BOT) for seat, move in zip(seats, moves, strict=True))


class Deferred(Random):
    """Draws what Random(key) would, but is seeded only if it is used: seeding outweighs a move.

    It holds the game's seed, so it must never reach a user's code.
    """

    gauss_next = None

    def __init__(self, key: str | None = None) -> None:
        self._key = key

    def seed(self, *args: Any, **kwargs: Any) -> None:
        self._key = None
        Random.seed(self, *args, **kwargs)

    def random(self) -> float:
        if self._key is not None:
            Random.seed(self, self._key)
            self._key = None
        return Random.random(self)

    def getrandbits(self, k: int, /) -> int:
        if self._key is not None:
            Random.seed(self, self._key)
            self._key = None
        return Random.getrandbits(self, k)

    def getstate(self) -> tuple[Any, ...]:
        if self._key is not None:
            Random.seed(self, self._key)
            self._key = None
        return Random.getstate(self)

    def setstate(self, state: tuple[Any, ...]) -> None:
        self._key = None
        Random.setstate(self, state)


class Seated(NamedTuple):
    """`generator` makes what `choose` draws from, out of a key that holds the game's seed."""

    choose: Callable[[Any, Any], Any]
    generator: Callable[[str], object] = Deferred


class Forfeit(Exception):
    """Raised in place of a move, by whatever watches a bot."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


def play(terms: Terms, players: Sequence[Seated], seed: int) -> Played:
    rules = terms.game.rules
    to_act, view, apply = rules.to_act, rules.view, rules.apply
    state = rules.start(terms.settings, seed)
    keys = [f"{seed}/{seat}/" for seat in range(len(players))]
    turns = [0] * len(players)
    seats, moves, fault = bytearray(), [], None
    while waiting := to_act(state):
        seat = waiting[0]
        choose, generator = players[seat]
        turn = turns[seat]
        try:
            move = choose(view(state, seat), generator(f"{keys[seat]}{turn}"))
            if type(move) is not int:
                move = plain(move)
            state = apply(state, seat, move)
        except IllegalMove as error:
            fault = Fault(seat, turn + 1, f"{ILLEGAL}: {error}")
            break
        except Forfeit as forfeit:
            fault = forfeit.fault
            break
        except Exception as error:
            fault = faults.raised(error, seat, turn + 1)
            break
        turns[seat] = turn + 1
        seats.append(seat)
        moves.append(move)
    return Played(None if fault else rules.outcome(state), fault, pickle.dumps((seats, moves)))
