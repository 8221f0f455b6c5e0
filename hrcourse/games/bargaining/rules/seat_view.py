"""What one seat knows. Its properties name states by their codes, for bots written by students."""

from collections.abc import Iterable
from dataclasses import dataclass

from hrcourse.games.bargaining.rules.board import Region
from hrcourse.games.bargaining.rules.limits import Limits, limits
from hrcourse.games.bargaining.rules.moves import Event
from hrcourse.games.bargaining.rules.position import Position, others
from hrcourse.games.bargaining.rules.settings import Settings
from hrcourse.games.bargaining.rules.turns import Note, written

AGREED, OUT_OF_TURNS = "agreed", "out of turns"


@dataclass(frozen=True, repr=False)
class View:
    """`known` has each side's prizes, or None. `notes` has one for each event, blank if secret."""

    settings: Settings
    seat: int | None
    position: Position
    history: tuple[Event, ...]
    known: tuple[Region | None, ...]
    notes: tuple[Note, ...]
    proposal: tuple[Region, ...]
    mover: int
    offered: bool
    ending: str | None

    @property
    def me(self) -> int:
        assert self.seat is not None, "an onlooker has no side"
        return self.seat

    @property
    def limits(self) -> Limits:
        return limits(self.settings, self.position, self.me)

    @property
    def turn(self) -> int:
        """The number of the mover's turn, from 1."""
        return len(self.history) // self.settings.players + 1

    @property
    def home(self) -> str:
        return self.settings.board.codes[self.settings.homes[self.me]]

    @property
    def prizes(self) -> frozenset[str]:
        return self._named(self.known[self.me] or 0)

    @property
    def area(self) -> frozenset[str]:
        return self._named(self.position.areas[self.me])

    @property
    def possessed(self) -> frozenset[str]:
        """The part of the area that would be paid for."""
        return self._named(self.position.possessed(self.settings, self.me))

    @property
    def their_area(self) -> frozenset[str]:
        return self._named(others(self.position.areas, self.me))

    @property
    def may_place(self) -> frozenset[str]:
        return self._named(self.limits.allowed("place", self.settings.board.whole))

    @property
    def my_chips(self) -> dict[str, int]:
        return self._chips([self.me])

    @property
    def their_chips(self) -> dict[str, int]:
        return self._chips(self.settings.rivals(self.me))

    @property
    def in_hand(self) -> int:
        return self.position.in_hand(self.settings, self.me)

    @property
    def theirs(self) -> tuple[str, ...]:
        """The other players' turns so far, as they are written."""
        board = self.settings.board
        return tuple(written(e.turn, board) for e in self.history if e.seat != self.seat)

    def boundary(self, states: str | Iterable[str]) -> frozenset[str]:
        """Those of some states that must be held in order to wall them all in."""
        board = self.settings.board
        return self._named(board.boundary(board.region(states)))

    def _named(self, region: Region) -> frozenset[str]:
        return frozenset(self.settings.board.listed(region))

    def _chips(self, sides: list[int]) -> dict[str, int]:
        cells = zip(self.settings.board.codes, self.position.cells, strict=True)
        return {code: n for code, cell in cells if (n := sum(cell.chips[side] for side in sides))}

    def __repr__(self) -> str:
        return f"<View of seat {self.seat} after {len(self.history)} turns>"
