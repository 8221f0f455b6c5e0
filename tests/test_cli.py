import json
import socket

import pytest

from hrcourse import cli
from hrcourse.course import lab, material


def test_claims_finds_exactly_the_known_errors(capsys):
    assert cli.main(["claims", "--json"]) == 0
    claims = json.loads(capsys.readouterr().out)
    assert all(
        list(c) == ["id", "source", "where", "printed", "derived", "verdict"] for c in claims
    )
    assert len({c["id"] for c in claims}) == len(claims)

    def having(verdict):
        return {c["id"]: (c["printed"], c["derived"]) for c in claims if c["verdict"] == verdict}

    assert having("corrected") == {
        "humble.appendix-rewards-b-20": ("187", "197"),
        "humble.appendix-rewards-b": ("308", "318"),
        "humble.appendix-payout-b": ("323", "333"),
        "humble.appendix-length": ("50", "34"),
        "humble.points-pure-count": ("9", "11"),
        "humble.five-needed": ("0", "4"),
        "humble.only-mixed": ("1", "29"),
        "humble.only-mixed-weighted": ("1", "15"),
        "humble.table-6": ("(0, 1): (45, 72)", "(0, 1): (45, 74)"),
    }
    assert having("rounded")["humble.low-points"] == ("0.243", "12/49 ≈ 0.2449")


def test_claims_as_text(capsys):
    cli.main(["claims", "--lesson", "2"])
    claim = "[corrected] Wierzbicki (1992), §2.1: Pure equilibria of the points game"
    assert f"{claim}\n    printed 9\n    derived 11" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["dance"], "invalid choice"),
        (["claims", "--lesson", "99"], "checks no claims"),
        (["apps", "--port", "99999"], "from 1 to 65535"),
        (["apps", "--max-kernels", "many"], "not a whole number"),
        (["lab", "no-such-folder"], "holds no course"),
        (["init", __file__], "cannot write"),
    ],
)
def test_bad_input_exits_with_2_and_one_line(arguments, message, capsys):
    assert cli.main(arguments) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_a_port_in_use(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert cli.main(["apps", "--no-browser", "--port", str(taken.getsockname()[1])]) == 2
    assert "cannot listen on port" in capsys.readouterr().err


def test_init_never_overwrites_and_copies_solutions_on_request(tmp_path):
    cli.main(["init", str(tmp_path)])
    assert material.holds_course(tmp_path) and not (tmp_path / "solutions").exists()
    sheet = tmp_path / "exercises/01-humble.ipynb"
    sheet.write_text("my work")
    cli.main(["init", str(tmp_path), "--solutions"])
    assert sheet.read_text() == "my work" and (tmp_path / "solutions/01-humble.ipynb").exists()


def test_lab_prefers_the_course_in_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert lab.course_folder(None) == material.CHECKOUT
    material.copy_to(tmp_path)
    assert lab.course_folder(None) == tmp_path
