"""The gallery. Records refer to these games by name, so their tables must never change."""

import re
from typing import NamedTuple

from hrcourse.common.errors import InputError, quoted
from hrcourse.games.matrix.rules.board import Action, Board


class Classic(NamedTuple):
    """`side` is the one that the first seat takes: 0 for the rows, 1 for the columns."""

    title: str
    story: str
    board: Board
    side: int = 0


def _zero_sum(A: list[list[int]], actions: list[Action], players: list[str]) -> Board:
    return Board.of(A, [[-payoff for payoff in row] for row in A], actions, actions, players)


def _symmetric(A: list[list[int]], actions: list[Action]) -> Board:
    B = [list(column) for column in zip(*A, strict=True)]
    return Board.of(A, B, actions, actions, ["Row", "Column"])


# Table 1 of the Military Chess text. The words favour neither plan, since a class is tested on it.
COORDINATION = (
    "Two partners each pick a plan, with no chance to talk. The table comes from a paper on "
    "Military Chess, which credits an experiment by Paul Straub."
)

GALLERY = {
    "segal": Classic(
        "Segal's game",
        "Michael Segal wrote this game for the HP-67 calculator. The human wins if the two digits "
        "match, and the calculator if they differ.",
        _zero_sum([[-2, 1], [2, -1]], [0, 1], ["Calculator", "Human"]),
        side=1,
    ),
    "matching-pennies": Classic(
        "Matching pennies",
        "Each lays down a coin. The matcher takes both if they show the same face, and the "
        "mismatcher if they do not.",
        _zero_sum([[1, -1], [-1, 1]], ["heads", "tails"], ["Matcher", "Mismatcher"]),
    ),
    "rock-paper-scissors": Classic(
        "Rock, paper, scissors",
        "Rock blunts scissors, scissors cut paper, and paper wraps rock.",
        _zero_sum(
            [[0, -1, 1], [1, 0, -1], [-1, 1, 0]], ["rock", "paper", "scissors"], ["Row", "Column"]
        ),
    ),
    "prisoners-dilemma": Classic(
        "The prisoner's dilemma",
        "Either of you can gain a little by costing the other a lot.",
        _symmetric([[3, 0], [5, 1]], ["cooperate", "defect"]),
    ),
    "stag-hunt": Classic(
        "The stag hunt",
        "A stag feeds you best, but it takes two to catch one. Anybody can catch a hare.",
        _symmetric([[4, 0], [3, 3]], ["stag", "hare"]),
    ),
    "chicken": Classic(
        "Chicken",
        "Two drivers head for each other. Whoever swerves alone loses face. If neither does, "
        "both lose far more.",
        _symmetric([[0, -1], [1, -10]], ["swerve", "straight"]),
    ),
    "battle-of-the-sexes": Classic(
        "The battle of the sexes",
        "You both want an evening together, but one of you likes opera and the other football.",
        Board.of(
            [[3, 0], [0, 2]],
            [[2, 0], [0, 3]],
            ["opera", "football"],
            ["opera", "football"],
            ["Opera lover", "Football fan"],
        ),
    ),
    "coordination-1": Classic(
        "Coordination game 1", COORDINATION, _symmetric([[8, 4], [3, 6]], ["A", "B"])
    ),
    "coordination-2": Classic(
        "Coordination game 2", COORDINATION, _symmetric([[8, 0], [4, 6]], ["A", "B"])
    ),
}


def key_of(name: str) -> str:
    """The gallery's name for a game, however its name or title was typed."""
    for key, classic in GALLERY.items():
        if _letters(name) in (_letters(key), _letters(classic.title)):
            return key
    raise InputError(f"there is no game called {quoted(name)}; there are {', '.join(GALLERY)}")


def _letters(name: str) -> str:
    return re.sub(r"^the |[\W_]", "", name.strip().lower())
