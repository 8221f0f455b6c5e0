"""What any format is read into, and the limits that they share."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from hrcourse.common.errors import InputError, quoted

MAX_ACTIONS = 50
MAX_CELLS = 225
MAX_NAME = 100
PLAYERS = ("Row", "Column")

Name = int | str


class Reading(NamedTuple):
    """A game as a file gives it. `notes` say how anything doubtful was taken."""

    A: list[list[Fraction]]
    B: list[list[Fraction]]
    rows: list[Name]
    cols: list[Name]
    players: Sequence[str] = PLAYERS
    notes: Sequence[str] = ()

    @property
    def parts(self) -> tuple[object, object, list[Name], list[Name], Sequence[str]]:
        """The arguments for a Game."""
        return self.A, self.B, self.rows, self.cols, self.players


def check_size(m: int, n: int) -> None:
    if max(m, n) > MAX_ACTIONS or m * n > MAX_CELLS:
        raise InputError(
            f"the game is {m}×{n}, past the limit of {MAX_CELLS} cells "
            f"and {MAX_ACTIONS} actions for a player"
        )


def names(labels: Sequence[str]) -> list[Name]:
    """Distinct names. A missing one is its position, and a repeat is numbered: "up (2)"."""
    given: list[Name] = []
    for position, label in enumerate(labels):
        if len(label) > MAX_NAME:
            raise InputError(f"the name {quoted(label)} has more than {MAX_NAME} characters")
        label = label or str(position)
        name: Name = int(label) if re.fullmatch("0|-?[1-9][0-9]{0,8}", label) else label
        repeats = 1
        while name in given:
            name = f"{label} ({(repeats := repeats + 1)})"
        given.append(name)
    return given
