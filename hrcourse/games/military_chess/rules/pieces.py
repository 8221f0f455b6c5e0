"""The ranks, and what happens when two of them meet.

A rank is a small number, so that a set of ranks can be a mask with one bit for each. From the
marshal onwards, a lower number is stronger.
"""

from functools import cache

RANKS = range(1, 13)
FLAG, MINE, BOMB, MARSHAL, GENERAL, MAJOR_GENERAL, BRIGADIER = RANKS[:7]
COLONEL, MAJOR, CAPTAIN, LIEUTENANT, ENGINEER = RANKS[7:]
UNKNOWN = 13

NAMES = {
    MARSHAL: "marshal",
    GENERAL: "general",
    MAJOR_GENERAL: "major general",
    BRIGADIER: "brigadier",
    COLONEL: "colonel",
    MAJOR: "major",
    CAPTAIN: "captain",
    LIEUTENANT: "lieutenant",
    ENGINEER: "engineer",
    BOMB: "bomb",
    MINE: "mine",
    FLAG: "flag",
}
_SHORT = "Mshl", "Gen", "MGen", "Brig", "Col", "Maj", "Capt", "Lt", "Eng", "Bomb", "Mine", "Flag"
SHORT_NAMES = dict(zip(NAMES, _SHORT, strict=True))
BY_NAME = {name: rank for rank, name in NAMES.items()}
# What the bots take each piece to be worth. It is no part of the rules.
VALUES = dict(zip(NAMES, (100, 70, 55, 40, 30, 20, 15, 10, 20, 50, 25, 1000), strict=True))

WINS, LOSES, BOTH_FALL = "wins", "loses", "both fall"
FIXED = 1 << FLAG | 1 << MINE


def fight(attacker: int, defender: int) -> str:
    """How an attack ends for the attacker."""
    if BOMB in (attacker, defender):
        return BOTH_FALL
    if defender == FLAG:
        return WINS
    if defender == MINE:
        return WINS if attacker == ENGINEER else LOSES
    if attacker == defender:
        return BOTH_FALL
    return WINS if attacker < defender else LOSES


@cache
def ranks_in(mask: int) -> tuple[int, ...]:
    return tuple(rank for rank in RANKS if mask >> rank & 1)
