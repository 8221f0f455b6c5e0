"""What the referee knows, and the part of it that a seat may see.

A piece is known by the node on which it began, which says nothing of its rank.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from hrcourse.games.military_chess.rules import movement
from hrcourse.games.military_chess.rules.board import PLANS, Board, board
from hrcourse.games.military_chess.rules.pieces import FLAG, NAMES, UNKNOWN
from hrcourse.play.settings import choice, setting, validate

READY, RESIGN = "ready", "resign"
OFFER, ACCEPT, DECLINE = "offer draw", "accept draw", "decline draw"
MOVE, CAPTURED, STUCK, RESIGNED = "move", "flag captured", "no move left", "resigned"
SETTING_UP, PLAYING = "setting up", "playing"
AGREED, QUIET, TOO_LONG = DRAWS = "draw agreed", "draw without combat", "draw at the move limit"


@dataclass(frozen=True)
class Settings:
    board: str = choice("mini", "Board", {name: plan.title for name, plan in PLANS.items()})
    quiet: int = setting(0, "Moves without combat that draw (0: 30 on mini, else 70)", 0, 200)

    def __post_init__(self) -> None:
        validate(self)

    @property
    def quiet_limit(self) -> int:
        return self.quiet or PLANS[self.board].quiet_limit


class Event(NamedTuple):
    """Something that everybody saw: a move, a word about a draw, or a seat going out."""

    kind: str
    seat: int
    piece: int = -1
    route: tuple[int, ...] = ()
    target: int | None = None  # the piece attacked
    result: str = ""
    flags: tuple[int, ...] = ()  # those shown because a marshal fell
    # If the seat had the turn and moved nothing: its pieces that had somewhere to go.
    unblocked: tuple[int, ...] = ()


class Public(NamedTuple):
    """All that an onlooker knows."""

    settings: Settings
    status: str
    ready: frozenset[int]
    at: tuple[int | None, ...]  # the piece on each node
    history: tuple[Event, ...] = ()
    turn: int = 0
    made: int = 0  # moves of pieces
    quiet: int = 0  # of those, since the last combat
    out: frozenset[int] = frozenset()
    flags: frozenset[int] = frozenset()  # those that have been shown
    asked: frozenset[int] = frozenset()  # seats that have yet to answer an offer
    offered: bool = False  # in this turn
    tag: str = ""  # tells this game from others, for a page that keeps notes on it

    @property
    def board(self) -> Board:
        return board(self.settings.board)

    @property
    def over(self) -> bool:
        return self.status not in (SETTING_UP, PLAYING)

    @property
    def awaited(self) -> list[int]:
        if self.status == SETTING_UP:
            return [seat for seat in range(self.board.plan.seats) if seat not in self.ready]
        return [] if self.over else sorted(self.asked) or [self.turn]

    @property
    def winners(self) -> list[int]:
        if not self.over or self.status in DRAWS:
            return []
        team = next(seat % 2 for seat in range(self.board.plan.seats) if seat not in self.out)
        return list(range(team, self.board.plan.seats, 2))

    def left(self, seat: int) -> int:
        """How many pieces a seat has in play."""
        owners = self.board.owners
        return 0 if seat in self.out else sum(p is not None and owners[p] == seat for p in self.at)

    def cells(self, ranks: Mapping[int, int]) -> list[int]:
        """The position as `movement` takes it, given the ranks of some pieces or all."""
        owners = self.board.owners
        return [0 if p is None else owners[p] << 4 | ranks.get(p, UNKNOWN) for p in self.at]

    def unblocked(self, seat: int) -> tuple[int, ...]:
        """A seat's pieces that can move, unless they are mines."""
        on, cells = self.board, self.cells({})
        return tuple(
            piece
            for node, piece in enumerate(self.at)
            if piece is not None and on.owners[piece] == seat
            if movement.destinations(on, cells, node)
        )


class State(NamedTuple):
    public: Public
    armies: tuple[tuple[int, ...], ...]  # each seat's ranks, in the order of its home nodes

    @property
    def ranks(self) -> dict[int, int]:
        homes = zip(self.public.board.homes, self.armies, strict=True)
        return {p: rank for home, army in homes for p, rank in zip(home, army, strict=True)}


class View(NamedTuple):
    """What a seat may know. Until it is ready, its army is the set-up that it has been dealt."""

    seat: int | None
    public: Public
    army: tuple[int, ...]
    # Every seat's army, once the game is over.
    armies: tuple[tuple[int, ...], ...] = ()

    @property
    def own(self) -> dict[int, int]:
        """The rank of each of this seat's pieces, fallen ones included."""
        home = () if self.seat is None else self.public.board.homes[self.seat]
        return dict(zip(home, self.army, strict=True))

    @property
    def known(self) -> dict[int, int]:
        """Every rank that this seat has been shown."""
        if self.armies:
            return State(self.public, self.armies).ranks
        taken = [event.piece for event in self.public.history if event.kind == CAPTURED]
        return dict.fromkeys([*self.public.flags, *taken], FLAG) | self.own

    @property
    def steps(self) -> list[tuple[int, int]]:
        """The moves of pieces that this seat may make now, as pairs of nodes."""
        public = self.public
        if public.status != PLAYING or public.asked or self.seat != public.turn:
            return []
        return movement.moves(public.board, public.cells(self.own), public.turn)

    @property
    def moves(self) -> list[str]:
        """What a bot may choose from now, at any stage of the game."""
        if self.seat not in self.public.awaited:
            return []
        if self.public.status == SETTING_UP:
            return [READY]
        if self.public.asked:
            return [DECLINE, ACCEPT]
        return [written(self.public.board, step) for step in self.steps]

    @property
    def mine(self) -> dict[str, str]:
        """This seat's pieces on the board, as {node: rank}."""
        names, own = self.public.board.names, self.own
        return {names[n]: NAMES[own[p]] for n, p in enumerate(self.public.at) if p in own}

    @property
    def theirs(self) -> list[str]:
        """The nodes on which enemy pieces stand."""
        on, team = self.public.board, (self.seat or 0) % 2
        standing = [(n, p) for n, p in enumerate(self.public.at) if p is not None]
        return [on.names[node] for node, piece in standing if on.owners[piece] % 2 != team]


def written(on: Board, step: tuple[int, int]) -> str:
    return f"{on.names[step[0]]}-{on.names[step[1]]}"
