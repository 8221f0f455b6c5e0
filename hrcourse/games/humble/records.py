"""How Humble's records are scored and sampled, and the game in the paper's appendix."""

import csv
import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from hrcourse.common.errors import InputError, quoted
from hrcourse.games.humble.definition import GAME
from hrcourse.games.humble.rules import Score, Settings
from hrcourse.play.interface import Interface
from hrcourse.play.match import Match, RecordOrPath
from hrcourse.play.record import PERSON, Player, Record

# Against these, a sample shows what the lesson expects a student to try.
STAND_INS = {"learner": "teacher", "always-3": "always-5"}
APPENDIX_SHEET = Path(__file__).with_name("appendix.csv")
APPENDIX = "Two graduate students' game, from the appendix of Wierzbicki (1992)."


class Calls(Interface[Score]):
    sample_seed = 14  # with it, the first lesson's sample lasts all its rounds

    def score(self, record: RecordOrPath | Iterable[Sequence[int]], **settings: Any) -> Score:
        """Score a record, or a list of rounds (i, j) up to where the rules stop the game."""
        if isinstance(record, Record | str | PathLike):
            return super().score(record, **settings)
        return self.score_of(played(record, settings))

    def score_of(self, match: Match) -> Score:
        return match.state.score

    def may_be_latest(self, match: Match, settings: Mapping[str, Any]) -> bool:
        """A lesson that names some settings relies on the others being standard."""
        same = not settings or match.settings == Settings(**settings)
        return same and match.state.score.rounds > 0

    def sample(self, opponent: object, seats: int) -> list[object]:
        return [STAND_INS.get(str(opponent), "random"), opponent or "table-7-joint"]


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
