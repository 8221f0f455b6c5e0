"""A table of our own for the decision module, since the source's Tables 5 to 7 are missing."""

from fractions import Fraction

from hrcourse.games.military_chess.analysis import Decision, decide

RARE, RUIN, DANGER = Fraction(1, 10), -40, 30


def example(chance: Fraction = RARE, ruin: int = RUIN, danger: int | None = DANGER) -> Decision:
    """B pays `ruin` in the condition b. The chance that b leaves is shared 5 to 4 by a and c."""
    table = {"A": [10, 10, 10], "B": [24, ruin, 15], "C": [0, -10, 20]}
    return decide(table, [(1 - chance) * 5 / 9, chance, (1 - chance) * 4 / 9], danger)
