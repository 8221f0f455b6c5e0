"""Students' bots as they really come: forgetful, faulty, and in a folder."""

import gc
import json
import random
import sys
from random import randrange
from types import FunctionType, ModuleType

import psutil
import pytest

from hrcourse import InputError, cli
from hrcourse.games import humble
from hrcourse.games.humble.definition import GAME
from hrcourse.play import Bot
from hrcourse.play.tournament import run
from tests.browser.harness import eventually

CALLS = []
# Each misbehaves in round 3, at line 5 of its file, with the cause that its author should read.
FAULTS = {
    "raises": ("return 1 / 0", "it raised ZeroDivisionError: division by zero"),
    "illegal": ("return 7", "illegal move: show a whole number of tokens from 0 to 5, not 7"),
    "silent": ("return", "not None"),
    "exits": ("sys.exit()", "it called exit()"),
    "asks": ("input('Your move? ')", "it called input()"),
    "loops": ("while True: print('again')", "still running after 1.5 seconds"),
    "stuck_in_c": ("re.match('(a+)+b', 'a' * 99)", "still running after 1.5 seconds"),
    "greedy": ("bytearray(2**60)", "it raised MemoryError"),
    "vanishes": ("os._exit(0)", "ended its process"),
    "killed": ("os.kill(os.getpid(), 9)", "ended its process"),
    "aborts": ("os.abort()", "crashed"),
}


def folder(tmp_path, **files):
    for name, source in files.items():
        (tmp_path / f"{name}.py").write_text(source, encoding="utf-8")
    return tmp_path


def in_round_3(line):
    return f"import os, re, sys\ndef bot(view):\n  if view.round < 3:\n    return 2\n  {line}\n"


def test_each_fault_is_explained_and_costs_nobody_else(tmp_path):
    folder(tmp_path, **{name: in_round_3(line) for name, (line, _) in FAULTS.items()})
    before = set(psutil.Process().children())
    bots = ["random", "escalator"]
    result = run(GAME, [], bots, 2, 0, {"rounds": 5}, folder=tmp_path, jobs=2, seconds=1.5)
    assert set(psutil.Process().children()) <= before
    told = {problem.split()[0]: problem for problem in result.problems}
    assert set(told) == set(FAULTS)
    for name, (line, cause) in FAULTS.items():
        assert "in round 3" in told[name] and cause in told[name]
        assert told[name].endswith(f"line 5 of {name}.py, in bot: {line}")
    undisturbed = run(GAME, [], bots, 2, 0, {"rounds": 5})
    assert result.standings[:2] == undisturbed.standings
    assert all(s.forfeits == s.games > 0 for s in result.standings[2:])
    record = result.record("raises", "random")
    assert humble.score(record).rounds == 2 and "ZeroDivisionError" in record.note
    with pytest.raises(InputError, match="loops forfeited all its games"):
        result.record("random", "loops")


def test_a_function_that_fails_sometimes_loses_only_those_games():
    def latest(moves):
        return moves[5]

    def careless(view):
        return latest(view.theirs) if view.theirs[:1] == [5] else 3

    result = humble.tournament(careless, bots=["always-2", "always-5"], games=2, rounds=4)
    (problem,) = result.problems
    assert problem.startswith("careless forfeited 4 games, first against always-5: in round 2")
    assert problem.endswith("of test_students.py, in latest: return moves[5]")
    assert result.against("careless", "always-2")[0] == 4
    assert result.against("careless", "always-5") == result.against("always-5", "always-5")
    assert result.against("always-5", "careless") is None


def test_a_slow_bot_is_withdrawn(tmp_path):
    folder(tmp_path, slow="import time\ndef bot(view):\n    time.sleep(0.05)\n    return 1\n")
    (problem,) = run(GAME, [], ["random"], 9, 0, {}, folder=tmp_path, seconds=0.3).problems
    assert "more than 0.3 seconds in one game" in problem


def test_the_result_does_not_depend_on_the_workers(tmp_path):
    def forgetful(view):
        CALLS.append(randrange(6))
        assert len(CALLS) == view.round
        return (CALLS[-1] + random.randrange(6) + hash("text")) % 6

    folder(
        tmp_path,
        _helper="seen = []",
        counter="import _helper\ndef play(view):\n"
        "    _helper.seen.append(1)\n    return len(_helper.seen) // 3 % 6\n",
        numeric="def bot(view):\n    import numpy\n    return numpy.random.randint(6)\n",
        # Who is withdrawn here depends on the order in which the games count.
        one="import os\ndef bot(view):\n    return os._exit(1) if view.theirs == [5] else 4\n",
        two="import os\ndef bot(view):\n    return os._exit(1) if view.theirs == [4] else 5\n",
    )

    def played(jobs):
        bots, settings = ["always-0"], {"rounds": 6}
        return run(GAME, [forgetful], bots, 3, 1, settings, folder=tmp_path, jobs=jobs)

    alone, together = played(1), played(3)
    assert alone.standings == together.standings and alone.problems == together.problems
    assert not any("forgetful" in problem.split()[0] for problem in alone.problems)
    games = [alone.record("forgetful", "always-0", n).moves for n in range(3)]
    # Nor does it depend on who else has been in the same worker, and what they imported.
    apart = humble.tournament(forgetful, bots=["always-0"], games=3, seed=1, rounds=6)
    assert games == [apart.record(forgetful, "always-0", n).moves for n in range(3)]
    assert len(set(games)) == 3 and CALLS == []


def test_arguments_lead_to_neither_the_seed_nor_a_pending_move():
    def reachable(*roots):
        found, waiting = {}, list(roots)
        while waiting:
            item = waiting.pop()
            if id(item) not in found and not isinstance(item, type | ModuleType | FunctionType):
                found[id(item)] = item
                waiting += gc.get_referents(item)
        return list(found.values())

    def pry(view, rng):
        found = reachable(view, rng)
        assert type(rng) is random.Random and view.hand is None
        assert not [x for x in found if hasattr(x, "hands")]
        assert not [x for x in found if isinstance(x, int) and x > 10**6]
        assert not [x for x in found if isinstance(x, str) and "/" in x]
        return 0

    result = humble.tournament(pry, Bot("wrapped", "", pry), bots=["random"], games=1, rounds=2)
    assert result.problems == [] and len(result.standings) == 3


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_an_interruption_leaves_no_process(tmp_path):
    spawns = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])"
    folder(tmp_path, parent=f"import subprocess, sys\n{spawns}\ndef bot(view):\n    return 1\n")
    before, started = set(psutil.Process().children(recursive=True)), []

    def interrupt(done, total):
        started.extend(set(psutil.Process().children(recursive=True)) - before)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(GAME, [], ["random"], 1, 0, {}, folder=tmp_path, jobs=2, progress=interrupt)
    assert len(started) >= 2
    eventually(lambda: all(map(has_ended, started)), seconds=30)  # the child would sleep for 60


def test_the_command_enters_a_folder_and_reports_files_that_hold_no_bot(tmp_path, capsys):
    folder(
        tmp_path,
        ann="def helper(): return 'stag'\ndef bot(view, rng): return helper()",
        random="import random\ndef only(view): return random.choice(view.moves)",
        broken="x = 1\ndef bot(view)\n    return 1",
        missing="import no_such_module",
        empty="",
        unclear="def a(view): pass\ndef b(view): pass",
    )
    command = ["tournament", "matrix", "--games", "1", "--seed", "3", "--json", "--bots"]
    settings = ["--set", "game=stag-hunt", "--set", "rounds=5"]
    assert cli.main([*command, str(tmp_path), *settings]) == 0
    out, err = capsys.readouterr()
    ((key, standings),) = json.loads(out).items()
    assert key == "standings" and all(list(row) == ["bot", "score"] for row in standings)
    scores = {row["bot"]: row["score"] for row in standings}
    assert list(scores.values()) == sorted(scores.values(), reverse=True)
    assert {"ann", "random", "random #2"} < set(scores) and "broken" not in scores
    broken, empty, missing, unclear = err.splitlines()
    assert "SyntaxError" in broken and "line 2 of broken.py" in broken
    assert "has no bot" in empty and "no_such_module" in missing and "functions a, b" in unclear
    assert "_entrant" not in sys.modules


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chess"], "there are humble, matrix"),
        (["humble", "--bots", "nowhere"], "cannot read the folder"),
        (["humble", "--games", "99999999"], "from 1 to 10,000"),
        (["humble", "--set", "rounds=ten"], "whole number"),
        (["matrix", "--set", "game=go"], "no game called 'go'"),
    ],
)
def test_the_command_refuses_bad_input(arguments, cause, capsys):
    assert cli.main(["tournament", *arguments]) == 2
    assert cause in capsys.readouterr().err
