"""The report's data files, and its tables set beside the players' own sheets."""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from hrcourse.games.dilemma.rules.cards import TRACKS

UNKNOWN = "?"
LETTERS = {
    "track": dict(zip("PGS", TRACKS, strict=True)),
    "card": {"P": "meeting", "D": "deadline", "C": "chicken", "A": "apathy", "-": "none"},
}
COLUMNS = "project", "game_track", "slack"


def rows(name: str) -> list[dict[str, Any]]:
    lines = Path(__file__).with_name(f"{name}.csv").read_text(encoding="utf-8").splitlines()
    return [
        {column: int(x) if x.lstrip("-").isdecimal() else x for column, x in row.items()}
        for row in csv.DictReader(line for line in lines if not line.startswith("#"))
    ]


class Pair(NamedTuple):
    game: str
    player: str
    what: str
    table: object
    sheet: object


def compared() -> Iterator[Pair]:
    """Each entry that both a table and a sheet give."""
    turns = {(row["game"], row["player"], row["turn"]): row for row in rows("turns")}
    finals = {(row["game"], row["player"]): row for row in rows("results")}
    for sheet in rows("sheets"):
        who = game, player = sheet["game"], sheet["player"]
        for what, names in LETTERS.items():
            for turn, letter in enumerate(sheet[f"{what}s"], 1):
                if letter != UNKNOWN:
                    printed = turns[game, player, turn][what]
                    yield Pair(game, player, f"{what} in turn {turn}", printed, names[letter])
        for track, column, noted in zip(TRACKS, COLUMNS, sheet["final"].split(), strict=False):
            if noted != UNKNOWN:
                yield Pair(game, player, f"final {track}", finals[who][column], int(noted))
