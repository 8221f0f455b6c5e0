"""Saves a class's students and moves in SQLite. No page is told of them until `commit` returns."""

import json
import sqlite3
from collections import defaultdict
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from hrcourse.common.errors import InputError
from hrcourse.play.protocol import Json
from hrcourse.play.record import BOT, PERSON, Entry, Record

APPLICATION, VERSION = 0x68726373, 1
SCHEMA = f"""
BEGIN;
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {VERSION};
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE students (
    pseudonym TEXT PRIMARY KEY, token_hash TEXT NOT NULL UNIQUE, nickname TEXT NOT NULL,
    treatment TEXT NOT NULL, removed INTEGER NOT NULL);
CREATE TABLE tables (
    id INTEGER PRIMARY KEY, number INTEGER NOT NULL, treatment TEXT NOT NULL, record TEXT NOT NULL);
CREATE TABLE moves (
    table_id INTEGER NOT NULL, position INTEGER NOT NULL, seat INTEGER NOT NULL, move TEXT NOT NULL,
    why TEXT NOT NULL, seconds REAL NOT NULL, PRIMARY KEY (table_id, position)) WITHOUT ROWID;
CREATE TABLE answers (
    pseudonym TEXT NOT NULL, number INTEGER NOT NULL, position INTEGER NOT NULL,
    question TEXT NOT NULL, answer TEXT NOT NULL, PRIMARY KEY (pseudonym, number, position));
COMMIT;
"""
# EXTRA syncs the journal's removal, which is the commit. On macOS only fullfsync reaches the disk.
DURABLE = "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON"
# Why a move was made as it was. In the last three, a bot stood in for a person.
CHOSEN, BOTS_SEAT, TIMEOUT, AWAY, MOVED_ON = "chosen", "bot's seat", "timeout", "away", "moved on"


@dataclass
class Student:
    pseudonym: str
    token_hash: str
    nickname: str
    treatment: str = ""
    removed: bool = False


class SavedTable(NamedTuple):
    """One table's game, the class's `number`th. `notes` has (why, seconds taken) for each move."""

    id: int
    number: int
    treatment: str
    record: Record
    notes: list[tuple[str, float]]


class Answer(NamedTuple):
    student: str
    number: int
    question: str
    answer: str


class Database:
    """Without `writing` it is a copy of one moment, since a reader's lock would hold up play."""

    def __init__(self, path: Path, writing: bool = False) -> None:
        self.path = path
        if not writing and not path.is_file():
            raise InputError(f"cannot open the class {path.name}: there is no such file")
        try:
            with ExitStack() as stack:
                # By path, since SQLite refuses a URI that names a server, as a UNC path's does.
                self._db = file = stack.enter_context(closing(sqlite3.connect(path)))
                file.executescript(DURABLE)
                if writing:
                    self._prepare()
                    stack.pop_all()
                else:
                    file.execute("BEGIN")
                    self._check()
                    self._db = sqlite3.connect(":memory:")
                    file.backup(self._db)
        except sqlite3.Error as error:
            raise InputError(f"cannot open the class {path.name}: {error}") from None

    def _pragma(self, name: str) -> object:
        return self._db.execute(f"PRAGMA {name}").fetchone()[0]

    def _prepare(self) -> None:
        if self._pragma("schema_version") == 0:
            self._db.executescript(SCHEMA)
        self._check()
        # A write-ahead log needs shared memory, which a network drive cannot give.
        self._pragma("journal_mode = DELETE")

    def _check(self) -> None:
        if self._pragma("application_id") != APPLICATION:
            raise InputError(f"{self.path.name} is no class")
        if (version := self._pragma("user_version")) != VERSION:
            raise InputError(f"{self.path.name} has format version {version}; update hrcourse")

    def commit(self) -> None:
        self._db.commit()

    def rollback(self) -> None:
        self._db.rollback()

    def close(self) -> None:
        self._db.close()

    def note(self, name: str, value: Json) -> None:
        self._db.execute("REPLACE INTO facts VALUES (?, ?)", (name, json.dumps(value)))

    def facts(self) -> dict[str, Json]:
        return {name: json.loads(value) for name, value in self._db.execute("SELECT * FROM facts")}

    def save_student(self, s: Student) -> None:
        values = s.pseudonym, s.token_hash, s.nickname, s.treatment, s.removed
        self._db.execute("REPLACE INTO students VALUES (?, ?, ?, ?, ?)", values)

    def students(self) -> list[Student]:
        rows = self._db.execute("SELECT * FROM students ORDER BY pseudonym")
        return [Student(*row) for row in rows]

    def add_table(self, number: int, treatment: str, record: Record) -> int:
        values = number, treatment, record.to_json()
        return self._db.execute("INSERT INTO tables VALUES (NULL, ?, ?, ?)", values).lastrowid or 0

    def add_move(self, table: int, position: int, entry: Entry, why: str, seconds: float) -> None:
        values = table, position, entry.seat, json.dumps(entry.move), why, round(seconds, 2)
        self._db.execute("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)", values)

    def groups(self) -> list[list[str]]:
        """The students at each table so far, in order."""
        heads = self._db.execute("SELECT record FROM tables ORDER BY id")
        seated = (json.loads(head)["players"] for (head,) in heads)
        return [[p["name"] for p in players if p["kind"] == PERSON] for players in seated]

    def tables(self, number: int | None = None, only: int | None = None) -> list[SavedTable]:
        """Those of one game, or only one, or all."""
        chosen = "FROM tables WHERE number = coalesce(?, number) AND id = coalesce(?, id)"
        moves, notes = defaultdict(list), defaultdict(list)
        query = f"SELECT * FROM moves WHERE table_id IN (SELECT id {chosen}) ORDER BY 1, 2"
        for table, _, seat, move, why, seconds in self._db.execute(query, [number, only]):
            moves[table].append(Entry(seat, json.loads(move), PERSON if why == CHOSEN else BOT))
            notes[table].append((why, seconds))
        return [
            SavedTable(
                k, n, treatment, replace(Record.from_json(head), moves=tuple(moves[k])), notes[k]
            )
            for k, n, treatment, head in self._db.execute(
                f"SELECT * {chosen} ORDER BY id", [number, only]
            )
        ]

    def save_answers(self, answers: list[Answer]) -> None:
        rows = [(a.student, a.number, k, a.question, a.answer) for k, a in enumerate(answers)]
        self._db.executemany("INSERT INTO answers VALUES (?, ?, ?, ?, ?)", rows)

    def answers(self) -> list[Answer]:
        query = "SELECT pseudonym, number, question, answer FROM answers ORDER BY 2, 1, position"
        return [Answer(*row) for row in self._db.execute(query)]
