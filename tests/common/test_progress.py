import io
import subprocess
import sys

import pytest

from hrcourse.common import progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


class KernelStream(io.StringIO):
    __module__ = "ipykernel.iostream"


@pytest.fixture
def long_wait(monkeypatch):
    """Every step counts as slow, but nothing is drawn before the first."""
    monkeypatch.setattr(progress, "QUIET_SECONDS", 1e-6)
    monkeypatch.setattr(progress, "REDRAW_SECONDS", 0)
    monkeypatch.setattr(progress, "LOG_SECONDS", 0)


def shown(monkeypatch, stderr):
    """What three games write to stdout and to stderr."""
    stdout = io.StringIO()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", stdout)
        patch.setattr(sys, "stderr", stderr)
        assert list(progress.tracked("abc", "games")) == ["a", "b", "c"]
    return stdout.getvalue(), stderr.getvalue()


@pytest.mark.parametrize("stream", [Terminal, KernelStream, io.StringIO])
def test_a_short_wait_shows_nothing(stream, monkeypatch):
    assert shown(monkeypatch, stream()) == ("", "")


def test_a_terminal_gets_one_line_that_is_wiped_at_the_end(long_wait, monkeypatch):
    out, err = shown(monkeypatch, Terminal())
    assert not out and "| 2 of 3 games, 00:00 left" in err and "\n" not in err
    assert err.split("\r")[-2].isspace()


def test_a_notebook_gets_nothing_on_stderr_which_it_paints_red(long_wait, monkeypatch):
    out, err = shown(monkeypatch, KernelStream())
    assert not err and "| 2 of 3 games" in out and "\x1b" not in out


def test_a_log_gets_plain_lines(long_wait, monkeypatch):
    lines = "".join(f"{n} of 3 games, 00:00 left\n" for n in (1, 2, 3))
    assert shown(monkeypatch, io.StringIO()) == ("", lines)


def test_a_callback_moves_the_bar(long_wait, capsys):
    with progress.bar("games") as show:
        show(1500, 2000)
    assert capsys.readouterr().err.startswith("1,500 of 2,000 games")


def test_a_bar_starts_no_thread_and_no_lock_between_processes():
    code = (
        "import sys, threading; from hrcourse.common.progress import tracked;"
        "list(tracked([1], 'games'));"
        "print(threading.active_count(), 'multiprocessing.synchronize' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == [
        "1",
        "False",
    ]
