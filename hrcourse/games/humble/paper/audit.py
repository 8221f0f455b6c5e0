"""Scoring a typed-up sheet by the rules."""

import dataclasses
import re
from dataclasses import dataclass
from os import PathLike
from typing import Any

from hrcourse.common import tabular
from hrcourse.common.errors import InputError
from hrcourse.common.words import counted
from hrcourse.games.humble import records
from hrcourse.games.humble.paper import entries, sheet
from hrcourse.games.humble.rules import BANKRUPT, INVALID, PLAYING, Score, Settings
from hrcourse.play import settings as settings_of
from hrcourse.play.record import Record

TOTALS = ("status", "rounds", "points", "capital", "rewards", "payout")


@dataclass(frozen=True, repr=False)
class Audit:
    """The game as the rules score it, each wrong entry, and anything else worth knowing."""

    record: Record
    score: Score
    slips: list[entries.Slip]
    notes: list[str]

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self.score, name) for name in TOTALS}

    def remarks(self) -> list[str]:
        count = f"{len(self.slips)} {'entry is' if len(self.slips) == 1 else 'entries are'} wrong:"
        listed = [count, *(f"  {slip}" for slip in self.slips)] if self.slips else []
        return [*self.notes, *listed]

    def __repr__(self) -> str:
        return "\n".join([repr(self.score), *([""] * bool(self.remarks())), *self.remarks()])


def audit(source: str | bytes | PathLike[str], /, **settings: Any) -> Audit:
    """Score a CSV, TSV or xlsx file, or pasted text, with the columns round, i, j or A, B."""
    chosen = settings_of.build(Settings, settings)
    return tabular.parsed(source, re.compile("\n"), lambda content: _audited(content, chosen))


def _audited(content: str | bytes, s: Settings) -> Audit:
    rounds, totals, notes = sheet.read(content)
    shown, trouble = _legible(rounds, s)
    match = records.played(shown, dataclasses.asdict(s))
    score = match.state.score
    if trouble and score.status == PLAYING:
        raise InputError(trouble)
    notes += _ending(score, len(rounds))
    notes += [f"Later entries were not checked: {trouble}."] * bool(trouble)
    slips = entries.slips(rounds[: len(shown)], totals, [s.table[i][j] for i, j in shown], score)
    record = dataclasses.replace(match.record, note="Played on paper.")
    return Audit(record, score, slips, notes)


def _legible(rounds: list[sheet.Line], s: Settings) -> tuple[list[tuple[int, int]], str]:
    """The moves as far as they can be read, and what is wrong with the round after those."""
    shown: list[tuple[int, int]] = []
    for expected, line in enumerate(rounds, 1):
        if expected < len(rounds) and rounds[expected].number == line.number:
            rows = f"rows {line.row + 1} and {rounds[expected].row + 1}"
            return shown, f"round {line.number} is entered twice, in {rows}"
        if line.number != expected:
            return shown, f"round {expected} is missing, or has no moves"
        pair = []
        for letter, player in [("i", "A"), ("j", "B")]:
            if (cell := line.cells.get(letter)) is None:
                return shown, f"round {expected} (row {line.row + 1}) has no move for {player}"
            if (tokens := sheet.whole(cell)) is None or tokens not in s.moves:
                why = cell.trouble or f"a move is a whole number from 0 to {s.tokens}"
                return shown, f"round {expected}, {cell}: {why}"
            pair.append(tokens)
        shown.append((pair[0], pair[1]))
    return shown, ""


def _ending(score: Score, entered: int) -> list[str]:
    s, n = score.settings, score.rounds
    if score.status == PLAYING:
        return [
            f"The sheet stops after {n} of {counted(s.rounds, 'round')}, with the game unfinished."
        ]
    reason = f"it has {counted(s.rounds, 'round')}"
    if score.status == BANKRUPT:
        broke = [
            f"{p}'s capital is {c}" for p, c in zip("AB", score.capital, strict=True) if c <= 0
        ]
        reason = " and ".join(broke)
    elif score.status == INVALID:
        count = score.lucky if score.lucky > s.lucky_limit else score.streak
        reason = f"{count} rounds {'in all' if count == score.lucky else 'in a row'} were lucky"
    elif entered == n:
        return []
    rest = (
        f"That leaves {counted(entered - n, 'round')} unscored. Later entries are checked as if "
        "play had gone on."
    )
    return [f"The rules stop the game after round {n}: {reason}.", *[rest] * (entered > n)]
