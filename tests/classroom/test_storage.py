"""A class's database on disk: how it is opened, and deleting it."""

import re
import shlex
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from hrcourse import classroom, cli
from hrcourse.classroom import saved_classes
from hrcourse.classroom.database import Database
from tests.classroom.test_data import DATA

KILLED = """import os, pathlib, sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.execute("PRAGMA journal_mode = WAL")
database.executescript(pathlib.Path(sys.argv[2]).read_text(encoding="utf-8"))
os._exit(0)"""


@pytest.fixture
def monday(home):
    """As the first release's server left it when killed, with everything still in its log."""
    path = saved_classes.path_of("monday")
    path.parent.mkdir(parents=True)
    subprocess.run([sys.executable, "-c", KILLED, path, DATA / "class-v1.sql"], check=True)
    assert Path(f"{path}-wal").stat().st_size > path.stat().st_size
    return path


def moves_in(path, writing=False):
    with closing(Database(path, writing)) as store:
        return sum(len(table.record.moves) for table in store.tables())


@pytest.mark.parametrize("writing", [False, True])
def test_a_class_left_in_a_log_opens_whole(monday, writing):
    assert moves_in(monday, writing) == 14


def test_the_journal_is_safe_on_any_drive_and_a_reader_holds_up_no_commit(monday):
    with closing(Database(monday, writing=True)) as server, closing(Database(monday)) as reader:
        names = "journal_mode", "synchronous", "fullfsync"
        assert [server._db.execute(f"PRAGMA {n}").fetchone()[0] for n in names] == ["delete", 3, 1]
        before = reader.facts()
        server.note("used", 7)
        server.commit()
        assert reader.facts() == before and saved_classes.listed()[0].used == 7
        assert list(monday.parent.iterdir()) == [monday]


def test_a_class_on_a_server_s_share_can_be_read(monday, monkeypatch):
    monkeypatch.setattr(Path, "as_uri", lambda path: f"file://server/share{path}")
    with pytest.raises(sqlite3.Error, match="authority"):
        sqlite3.connect(monday.as_uri(), uri=True)
    assert moves_in(monday) == 14


def run(capsys, *arguments, status=0):
    assert cli.main(["class", *arguments]) == status
    return "".join(capsys.readouterr())


def test_a_deleted_class_comes_back_by_the_printed_command_though_its_name_is_reused(
    monday, capsys
):
    def delete():
        return shlex.split(
            re.search("hrcourse class (.*--restore)", run(capsys, "monday", "--delete"))[1]
        )

    first = delete()
    assert saved_classes.listed() == []
    Database(monday, writing=True).close()
    second = delete()
    deleted = run(capsys, "--list").partition("Deleted")[2]
    assert re.search(r"monday  .*3 students", deleted) and re.search(r"\(2\) .*0 students", deleted)
    assert "as monday." in run(capsys, *second) and moves_in(monday) == 0
    assert (
        "as monday-2." in run(capsys, *first) and moves_in(saved_classes.path_of("monday-2")) == 14
    )
    assert "Deleted" not in run(capsys, "--list")


def test_a_class_that_nobody_has_joined_is_listed_with_its_date(home):
    saved_classes.folder().mkdir(parents=True)
    Database(saved_classes.path_of("empty"), writing=True).close()
    (entry,) = saved_classes.listed()
    assert entry.used == saved_classes.path_of("empty").stat().st_mtime


def test_only_a_deleted_class_can_be_erased(monday, home, capsys):
    assert "no deleted class" in run(capsys, "monday", "--erase", status=2)
    assert "cannot be combined" in run(capsys, "monday", "--export", "a.zip", "--delete", status=2)
    assert len(classroom.records("monday")) == 4
    run(capsys, "monday", "--delete")
    assert "the deleted ones are monday" in run(capsys, "../monday", "--erase", status=2)
    run(capsys, "monday", "--erase")
    assert not [path for path in home.rglob("*") if path.is_file()]
