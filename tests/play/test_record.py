import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hrcourse import InputError
from hrcourse.games import humble
from hrcourse.play import Record

VERSION_1 = Path(__file__).parents[1] / "data/record-v1.json"
TEXT = VERSION_1.read_text()


def test_version_1_opens_whole():
    """This file stands for what users have saved. It must never be edited."""
    record = Record.read(VERSION_1)
    assert [player.name for player in record.players] == ["Zoë", "escalator"]
    assert [entry.by for entry in record.moves[:2]] == ["bot", "person"]
    score = humble.score(record)
    assert (score.status, score.points, score.payout) == ("completed", (1, 2), (110, 116))


def test_a_round_trip_through_a_file(tmp_path):
    record = humble.simulate("random", humble.mixture([1, 0, "1/2"]), 3, rounds=9)
    record.save(tmp_path / "new folder" / "game.json")
    assert Record.read(tmp_path / "new folder" / "game.json") == record
    assert "Simulated" in repr(record)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_again_by_an_editor(tmp_path, encoding):
    text = json.dumps(json.loads(TEXT), indent=4, ensure_ascii=False).replace("\n", "\r\n")
    (tmp_path / "game.json").write_bytes(text.encode(encoding))
    assert Record.read(tmp_path / "game.json") == Record.read(VERSION_1)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        (TEXT[:200], "damaged or cut short at line"),
        ("[1, 2]", "not a game record"),
        ("[" * 100_000, "too long or too deep"),
        (" " * 2_000_001, "at most 2 MB"),
        (TEXT.replace('"version": 1', '"version": 2'), "update hrcourse"),
        (TEXT.replace('"seed"', '"weed"'), 'no "seed"'),
        (TEXT.replace('"humble"', '"chess"'), "record of 'chess'"),
        (TEXT.replace('"rounds": 3', '"rounds": NaN'), "Rounds .* not nan"),
        (TEXT.replace('"rounds": 3', '"rounds": 2'), "move 5: the game is over"),
        (TEXT.replace('"move": 3', '"move": 8'), "move 3: .* from 0 to 5, not 8"),
        (TEXT.replace('"seat": 0', '"seat": 1'), "move 2: it is not that seat's turn"),
        (TEXT.replace('"by": "bot"', '"by": "cat"'), 'move 1 is damaged: "by"'),
    ],
    ids=lambda value: value[:12],
)
def test_a_damaged_record_names_its_fault_and_is_left_alone(tmp_path, content, message):
    path = tmp_path / "game.json"
    path.write_text(content)
    with pytest.raises(InputError, match=message):
        humble.score(path)
    assert path.read_text() == content


@given(st.data())
def test_no_damage_gets_past_the_error_message(data):
    fields = json.loads(TEXT)
    owner = data.draw(
        st.sampled_from([fields, fields["settings"], *fields["players"], *fields["moves"]])
    )
    owner[data.draw(st.sampled_from(sorted(owner)))] = data.draw(
        st.none()
        | st.booleans()
        | st.integers()
        | st.floats()
        | st.text()
        | st.just([[]])
        | st.just({})
    )
    try:
        assert humble.score(Record.from_json(json.dumps(fields))).rounds <= 3
    except InputError as error:
        assert len(str(error)) < 300


def test_missing_and_unwritable_files(tmp_path):
    with pytest.raises(InputError, match="cannot read"):
        Record.read(tmp_path / "nothing.json")
    with pytest.raises(InputError, match="cannot write"):
        Record.read(VERSION_1).save(tmp_path)
