"""The kinds of symmetric 2×2 game.

Call the first action cooperating and the second defecting. A player gets the *reward* R if both
cooperate, the *sucker's payoff* S for cooperating alone, the *temptation* T for defecting alone,
and the *punishment* P if both defect. Defecting gains T − R against a cooperator (*greed*) and
P − S against a defector (*fear*). The signs of these two, and of R − P, give the kind.
"""

from itertools import product
from typing import Any, NamedTuple

from hrcourse.common.errors import InputError
from hrcourse.common.words import listing
from hrcourse.theory.game.arguments import checked
from hrcourse.theory.game.game import Game

__all__ = ["Kind", "classify", "place"]

DILEMMA, STAG_HUNT, CHICKEN, HARMONY, DEADLOCK = (
    "prisoner's dilemma",
    "stag hunt",
    "chicken",
    "harmony",
    "deadlock",
)


class Kind(NamedTuple):
    """A game with ties may lie on a border. `names` then has each kind that a nudge could make."""

    names: tuple[str, ...]

    @property
    def name(self) -> str:
        return "between " * (len(self.names) > 1) + listing(self.names)

    def __repr__(self) -> str:
        return self.name


def _payoffs(game: Game) -> list[Any]:
    """R, S, T and P."""
    if checked(game).A.shape != (2, 2) or game.B != game.A.T:
        raise InputError("the game must be 2×2, and the same for both players")
    if game.A.free_symbols:
        raise InputError("the payoffs must be numbers; put values in with subs()")
    return list(game.A)


def _name(greed: bool, fear: bool, cooperation_pays: bool) -> str:
    if greed != fear:
        return CHICKEN if greed else STAG_HUNT
    # One action is dominant. The dilemma is that both would prefer the other.
    if greed == cooperation_pays:
        return DILEMMA
    return DEADLOCK if greed else HARMONY


def classify(game: Game) -> Kind:
    """Every game with two strict equilibria on the diagonal counts as a stag hunt.

    Every one with two off the diagonal counts as chicken.
    """
    R, S, T, P = _payoffs(game)
    signs = [[True, False] if gap == 0 else [bool(gap > 0)] for gap in (T - R, P - S, R - P)]
    return Kind(tuple(dict.fromkeys(_name(*each) for each in product(*signs))))


def place(game: Game) -> tuple[Any, Any] | None:
    """(T, S), once the payoffs are shifted and scaled so that R = 1 and P = 0. None if R = P.

    If R < P the actions swap names, so a deadlock lies where the harmony games do.
    """
    R, S, T, P = _payoffs(game)
    if R < P:
        R, S, T, P = P, T, S, R
    return None if R == P else ((T - P) / (R - P), (S - P) / (R - P))
