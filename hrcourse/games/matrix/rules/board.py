"""A payoff table as the rules hold it, in plain fractions, and each player's side of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeAlias

from hrcourse.common.errors import InputError, quoted
from hrcourse.common.exact import fraction
from hrcourse.theory.game import bimatrix
from hrcourse.theory.game.formats.reading import MAX_NAME, check_size

Action: TypeAlias = int | str
Table: TypeAlias = tuple[tuple[Fraction, ...], ...]
MAX_DIGITS = 18
MAX_ACTIONS_SEARCHED = 14


@dataclass(frozen=True)
class Role:
    """One player's side. Both tables have a row for each of this player's actions."""

    name: str
    actions: tuple[Action, ...]
    others: tuple[Action, ...]
    mine: Table
    theirs: Table

    def payoff(self, action: Action, against: Action) -> Fraction:
        return self.mine[self.actions.index(action)][self.others.index(against)]

    @cached_property
    def maximin(self) -> tuple[Fraction, bimatrix.Chances]:
        return bimatrix.maximin(self.mine)

    @cached_property
    def is_opposed(self) -> bool:
        """Whether the payoffs add up to the same in every cell."""
        rows = zip(self.mine, self.theirs, strict=True)
        return len({a + b for row in rows for a, b in zip(*row, strict=True)}) == 1

    @property
    def is_zero_sum(self) -> bool:
        return self.is_opposed and self.mine[0][0] + self.theirs[0][0] == 0

    @property
    def is_symmetric(self) -> bool:
        return self.actions == self.others and self.mine == transposed(self.theirs)


@dataclass(frozen=True)
class Board:
    """The row player's role and the column player's."""

    roles: tuple[Role, Role]

    @classmethod
    def of(cls, A: Any, B: Any, rows: Any, cols: Any, players: Any) -> "Board":
        rows, cols, players = (
            _names(*n) for n in [(rows, "rows"), (cols, "cols"), (players, "players")]
        )
        check_size(len(rows), len(cols))
        if len(players) != 2:
            raise InputError(f"a game has two players, not {len(players)}")
        A, B = (_table(payoffs, len(rows), len(cols)) for payoffs in (A, B))
        first = Role(str(players[0]), rows, cols, A, B)
        return cls((first, Role(str(players[1]), cols, rows, transposed(B), transposed(A))))

    @classmethod
    def read(cls, game: Any) -> "Board":
        """From a Game, or from the JSON in which a record holds one."""
        parts = "A", "B", "rows", "cols", "players"
        if isinstance(game, Mapping) and set(game) == set(parts):
            return cls.of(**game)
        if all(hasattr(game, part) for part in parts):
            return cls.of(*(getattr(game, part) for part in parts))
        raise InputError(f"expected a Game or the name of one, not {quoted(game)}")

    def to_json(self) -> dict[str, Any]:
        row, col = self.roles
        return {
            "A": [list(map(str, line)) for line in row.mine],
            "B": [list(map(str, line)) for line in row.theirs],
            "rows": list(row.actions),
            "cols": list(col.actions),
            "players": [row.name, col.name],
        }

    @cached_property
    def equilibrium(self) -> tuple[bimatrix.Chances, bimatrix.Chances]:
        """One equilibrium: the one that uses most actions, unless finding it would take long."""
        row, col = self.roles
        if row.is_opposed:
            return row.maximin[1], col.maximin[1]
        if len(row.actions) + len(col.actions) > MAX_ACTIONS_SEARCHED:
            return bimatrix.one_equilibrium(row.mine, col.mine)
        x, y = bimatrix.extreme_pairs(row.mine, col.mine)[-1]
        return bimatrix.chances(x), bimatrix.chances(y)


def transposed(table: Table) -> Table:
    return tuple(zip(*table, strict=True))


def _names(given: object, what: str) -> tuple[Action, ...]:
    names = tuple(given) if isinstance(given, list | tuple) else ()
    if not names or not all(type(n) in (int, str) and len(str(n)) <= MAX_NAME for n in names):
        raise InputError(f"the game's {what} must be names of at most {MAX_NAME} characters")
    if len(set(names)) < len(names):
        raise InputError(f"the game's {what} have a name twice")
    return names


def _table(payoffs: Any, m: int, n: int) -> Table:
    rows = payoffs.tolist() if hasattr(payoffs, "tolist") else payoffs
    shape = [len(r) if isinstance(r, list) else 0 for r in rows] if isinstance(rows, list) else []
    if shape != [n] * m:
        raise InputError(f"the game needs {m} rows of {n} payoffs for each player")
    try:
        table = tuple(tuple(map(fraction, row)) for row in rows)
    except InputError as error:
        raise InputError(f"a game can be played only for numbers, and {error}") from None
    if max(max(abs(x.numerator), x.denominator) for row in table for x in row) >= 10**MAX_DIGITS:
        raise InputError(f"a game can be played only if no payoff has over {MAX_DIGITS} digits")
    return table
