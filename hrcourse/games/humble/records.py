"""Games of Humble that have been played: scoring them, and where to get one."""

import csv
import dataclasses
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from hrcourse.common.errors import InputError, quoted
from hrcourse.games.humble.definition import GAME
from hrcourse.games.humble.rules import Score
from hrcourse.play import settings as settings_of
from hrcourse.play.match import Match, RecordOrPath, simulated
from hrcourse.play.record import PERSON, Player, Record
from hrcourse.play.saved_games import SavedGames, stand_in

SAMPLE_SEED = 21
# Against these, a sample shows what the lesson expects a student to try.
STAND_INS = {"learner": "teacher", "always-3": "always-5"}
APPENDIX_SHEET = Path(__file__).with_name("appendix.csv")
APPENDIX = "Two graduate students' game, from the appendix of Wierzbicki (1992)."


def score(game: RecordOrPath | Iterable[Sequence[int]], **settings: Any) -> Score:
    """Score a record, or a list of rounds (i, j) up to where the rules stop the game."""
    if not isinstance(game, Record | str | PathLike):
        return played(game, settings).state.score
    if settings:
        raise InputError("a record has its own settings")
    return Match.open(GAME, game).state.score


def simulate(a: object, b: object, seed: int | None = None, **settings: Any) -> Record:
    """A simulated game between two bots, each given by name, as a Bot or as a function."""
    return simulated(GAME, [a, b], settings, seed)


def latest(opponent: str | None = None, **settings: Any) -> Record:
    """Your last game here, against this bot and with these settings if any are given.

    A finished game is preferred. If you have played none, the result is a simulated one.
    """
    wanted = settings_of.build(GAME.settings, settings)

    def suits(match: Match) -> bool:
        same = not settings or match.settings == wanted
        return same and opponent in (None, match.players[1].name) and match.state.score.rounds > 0

    player = STAND_INS.get(opponent or "", "random")
    return SavedGames(GAME).latest(suits) or stand_in(
        simulate(player, opponent or "table-7-joint", seed=SAMPLE_SEED, **settings)
    )


def appendix(**settings: Any) -> Record:
    """The game in the paper's appendix. With bankruptcy=False, all 50 rounds of it."""
    rounds = [
        (row["i"], row["j"]) for n, row in appendix_as_printed().items() if isinstance(n, int)
    ]
    return dataclasses.replace(played(rounds, settings).record, note=APPENDIX)


def appendix_as_printed() -> dict[int | str, dict[str, Any]]:
    """Each row of the appendix, under its round's number or the label of its total."""
    lines = APPENDIX_SHEET.read_text(encoding="utf-8").splitlines()
    rows = [
        {name: int(x) if x.lstrip("-").isdecimal() else x for name, x in row.items()}
        for row in csv.DictReader(line for line in lines if not line.startswith("#"))
    ]
    return {row["round"]: row for row in rows}


def played(rounds: Iterable[Sequence[int]], settings: dict[str, Any]) -> Match:
    if not isinstance(rounds, Iterable):
        raise InputError(f"expected a record or a list of rounds (i, j), not {quoted(rounds)}")
    match = Match.new(GAME, [Player(PERSON), Player(PERSON)], settings, seed=0)
    for number, shown in enumerate(rounds, 1):
        if match.outcome:
            break
        try:
            i, j = shown
        except (TypeError, ValueError):
            raise InputError(f"round {number} must be a pair (i, j), not {quoted(shown)}") from None
        try:
            match.play(0, i)
            match.play(1, j)
        except InputError as error:
            raise InputError(f"round {number}: {error}") from None
    return match
