"""A simulated class, so that a lesson runs before any real one has met."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

from hrcourse import games
from hrcourse.classroom.data.archive import Archive
from hrcourse.classroom.database import BOTS_SEAT, SavedTable
from hrcourse.play import settings as settings_of
from hrcourse.play.match import simulated
from hrcourse.play.record import PERSON, Player, Record

TABLES = 12


def sample(game: str, seed: int, settings: Mapping[str, Any]) -> Archive:
    """Its students are the game's mystery bots. Its records still say that bots made the moves."""
    definition, rng = games.definition(game), Random(seed)
    chosen = settings_of.build(definition.settings, settings)
    seats, tables = range(len(definition.rules.seats(chosen))), []
    for k in range(1, TABLES + 1):
        bots = [definition.bots.mystery(chosen, seat, rng.getrandbits(32)) for seat in seats]
        record = simulated(definition, bots, settings, rng.getrandbits(32))
        tables.append(played(k, "Standard", record))
    return Archive(f"sample {seed}", tables, simulated=True)


def played(table: int, treatment: str, record: Record) -> SavedTable:
    return SavedTable(table, 1, treatment, record, [(BOTS_SEAT, 0.0)] * len(record.moves))


def as_people(archive: Archive) -> Archive:
    """For summaries, which count only people: the same class, with its bots taken for students."""
    if not archive.simulated:
        return archive
    tables = []
    for table in archive.tables:
        players = tuple(Player(PERSON, player.name) for player in table.record.players)
        moves = tuple(entry._replace(by=PERSON) for entry in table.record.moves)
        tables.append(table._replace(record=replace(table.record, players=players, moves=moves)))
    return replace(archive, tables=tables)
