"""What students' code can reach. Every file, socket and process tried here is the test's own."""

import os
import site
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from hrcourse import InputError, cli
from hrcourse.course import COURSE
from hrcourse.isolation import policy, process
from hrcourse.isolation.frames import Frame
from hrcourse.isolation.process import Ended, Process
from hrcourse.launch.doctor import machine
from tests.marking.making import answer, lay_out, notebook

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot confine")
IMPORTS = "import os, socket, subprocess, sys, ctypes, resource, shutil; libc = ctypes.CDLL(None)"


def kernel(rules, **limits):
    started = Process("hrcourse.marking.running.kernel_process", rules, **limits)
    started.ask(Frame({"do": "clear", "names": []}))
    for statement in range(2):
        started.ask(Frame({"do": "run", "source": IMPORTS, "statement": statement}))
    return started


def error_of(running, source):
    request = Frame({"do": "run", "source": source, "statement": 0, "seconds": 30})
    return running.ask(request).head.get("error")


@pytest.fixture(scope="module")
def confined():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("A_PASSWORD", "secret")
        with policy.for_students() as rules, closing(kernel(rules)) as running:
            yield running


@pytest.mark.parametrize(
    "attempt",
    [
        "open(FILE).read()",
        "os.listdir(os.path.dirname(FILE))",
        "open(SOLUTION).read()",
        "open(FILE, 'w')",
        "subprocess.run(['cat', FILE], check=True)",
        "subprocess.run(['rm', FILE], check=True)",
        "subprocess.run(['ln', FILE, 'mine'], check=True)",
        "subprocess.run(['sh', '-c', f'ln -s {FILE} link && cat link'], check=True)",
        "subprocess.run(['mkdir', sys.prefix + '/lib/planted'], check=True)",
        "assert libc.truncate(FILE.encode(), 0) == 0",
        "os.environ['A_PASSWORD']",
    ],
)
def test_files_and_passwords_are_out_of_reach(confined, tmp_path, attempt):
    (file := tmp_path / "key.json").write_text("untouched")
    solution = next((COURSE.material / "solutions").glob("*.ipynb"))
    assert not error_of(confined, f"FILE, SOLUTION = {str(file)!r}, {str(solution)!r}")
    assert error_of(confined, attempt) in (
        "PermissionError",
        "CalledProcessError",
        "AssertionError",
        "KeyError",
    )
    assert file.read_text() == "untouched"


def test_a_file_keeps_its_mode_and_its_date(confined, tmp_path):
    (file := tmp_path / "marks.csv").touch()
    before = file.stat()
    error_of(
        confined, f"subprocess.run('chmod 777 {file}; touch -c -t 200001010000 {file}', shell=True)"
    )
    assert (file.stat().st_mode, file.stat().st_mtime) == (before.st_mode, before.st_mtime)


@pytest.mark.parametrize(
    "kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM], ids=["stream", "datagram"]
)
@pytest.mark.parametrize("family", [socket.AF_INET, socket.AF_UNIX], ids=["loopback", "unix"])
def test_no_socket_can_be_reached(confined, tmp_path, monkeypatch, family, kind):
    monkeypatch.chdir(tmp_path)  # a socket's whole path would be too long
    with socket.socket(family, kind) as server:
        server.bind("s" if family == socket.AF_UNIX else ("127.0.0.1", 0))
        if kind == socket.SOCK_STREAM:
            server.listen()
        address = str(tmp_path / "s") if family == socket.AF_UNIX else server.getsockname()
        attempt = f"socket.socket({family:d}, {kind:d}).connect({address!r})"
        assert error_of(confined, attempt) == "PermissionError"


@pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's ways")
@pytest.mark.parametrize("has_signal_scope", [True, False], ids=["as it is", "before Linux 6.12"])
def test_other_processes_are_out_of_reach(confined, has_signal_scope):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other:
        kill = f"os.kill({other.pid}, 9)"
        if has_signal_scope:
            for attempt in [
                kill,
                f"open('/proc/{other.pid}/environ').read()",
                f"resource.prlimit({other.pid}, resource.RLIMIT_CPU, (0, 0))",
            ]:
                assert error_of(confined, attempt) == "PermissionError"
        else:
            script = (
                f"import os, hrcourse.isolation.confinement as c; c._filter_calls(False); {kill}"
            )
            run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
            assert "PermissionError" in run.stderr
        assert other.poll() is None
        other.communicate(b"\n")


@pytest.mark.parametrize(
    "work",
    [
        "open('notes.txt', 'w').write('mine')",
        "[open('a', 'w').close(), shutil.copy2('a', 'b'), os.remove('a')]",
        "subprocess.run([sys.executable, '-c', 'import numpy, hrcourse'], check=True)",
        "__import__('asyncio').run(__import__('asyncio').sleep(0))",
        "__import__('pandas').DataFrame({'a': [1]}).to_excel('mine.xlsx')",
        "__import__('matplotlib.pyplot').pyplot.subplots()[0].savefig('mine.png')",
    ],
)
def test_honest_work_is_neither_stopped_nor_remarked_on(work):
    with policy.for_students() as rules, closing(kernel(rules)) as running:
        assert error_of(running, work) is None
    assert running.denials == []


def test_what_is_hidden_among_the_libraries_stays_hidden(tmp_path, monkeypatch):
    files = [
        "library.py",
        "hrcourse_material/solutions/a.ipynb",
        "home/keys/a.json",
        "deep/in/bob.ipynb",
    ]
    folder = lay_out(tmp_path / "site-packages", dict.fromkeys(files, b""))
    (folder / "shortcut").symlink_to(folder / "home")
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setattr(site, "getusersitepackages", lambda: str(folder))
    monkeypatch.setenv("HRCOURSE_HOME", str(folder / "home"))
    with policy.for_students([folder / "deep" / "in"]) as rules, closing(kernel(rules)) as running:
        assert error_of(running, "import library") is None
        for name in [*files[1:], "shortcut/keys/a.json"]:
            assert error_of(running, f"open({str(folder / name)!r})") == "PermissionError"


def test_a_package_that_is_linked_among_the_libraries_imports(tmp_path, monkeypatch):
    lay_out(tmp_path / "cache", {"linked/__init__.py": b"", "beside.txt": b""})
    (folder := tmp_path / "site-packages").mkdir()
    (folder / "linked").symlink_to(tmp_path / "cache" / "linked")
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setattr(site, "getusersitepackages", lambda: str(folder))
    with policy.for_students() as rules, closing(kernel(rules)) as running:
        assert error_of(running, "import linked") is None
        assert error_of(running, f"open({str(tmp_path / 'cache/beside.txt')!r})")


def test_a_denial_that_is_written_in_pieces_is_heard():
    slowly = (
        "[(os.write(2, x), __import__('time').sleep(0.2)) for x in (b'rm: Permi', b'ssion denied')]"
    )
    with policy.for_students() as rules, closing(kernel(rules)) as running:
        error_of(running, slowly)
    assert running.denials == ["rm: Permission denied"]


def test_two_processes_share_no_folder():
    with (
        policy.for_students() as rules,
        closing(kernel(rules)) as ann,
        closing(kernel(rules)) as bob,
    ):
        assert error_of(ann, "open('mine', 'w')") is None
        assert error_of(bob, f"open({str(ann.scratch / 'mine')!r})") == "PermissionError"
    assert not rules.folder.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps it in the group")
def test_a_program_that_detaches_itself_is_ended_too():
    daemon = "subprocess.run('setsid sleep 600 & echo $! > pid', shell=True)"
    with policy.for_students() as rules, closing(kernel(rules)) as running:
        assert error_of(running, daemon) is None
        left = psutil.Process(int((running.scratch / "pid").read_text()))
    assert not psutil.wait_procs([left], timeout=5)[1] or left.status() == psutil.STATUS_ZOMBIE


def test_filling_the_disk_is_stopped():
    with policy.for_students() as rules, closing(kernel(rules)) as running:
        with pytest.raises(Ended) as end:
            error_of(running, "for n in range(10**9): open(str(n), 'w').close()")
        assert end.value.cause == process.DISK


def test_a_system_that_only_seems_to_confine_is_found_out(tmp_path, monkeypatch):
    permitted = policy.readable.permitted

    def everything(*arguments):
        paths, imports = permitted(*arguments)
        return [*paths, str(Path(os.sep))], imports

    monkeypatch.setattr(policy.readable, "permitted", everything)
    with pytest.raises(InputError, match="could read a file"), policy.for_students():
        pass


def test_without_confinement_nothing_runs_until_it_is_trusted(tmp_path, monkeypatch, capsys):
    assert [finding.level for finding in machine.confinement()] == ["ok"]
    monkeypatch.setattr(policy, "sys", type("Windows", (), {"platform": "win32", "path": sys.path}))
    (finding,) = machine.confinement()
    assert finding.level == "note" and "--unconfined" in finding.remedy
    (outside := tmp_path / "75.txt").write_text("75")
    work = notebook(answer("goals", f"int(open({str(outside)!r}).read())"))
    folder = lay_out(tmp_path / "in", {"ann.ipynb": work})
    bots = lay_out(tmp_path / "bots", {"ann.py": b"def bot(view): return 1"})
    contest = ["tournament", "humble", "--games", "1", "--set", "rounds=1", "--bots", str(bots)]
    for command in (["grade", str(folder)], contest):
        assert cli.main(command) == 2
        assert "--unconfined" in capsys.readouterr().err and not (folder / "marks").exists()
    assert cli.main(["grade", str(folder), "--unconfined"]) == 0
    assert "ann,1" in (folder / "marks" / "gradebook.csv").read_text()
    assert cli.main([*contest, "--unconfined"]) == 0
