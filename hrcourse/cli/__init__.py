"""The hrcourse command. Bad input exits with 2 and one plain message."""

import argparse
import io
import json
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from hrcourse.errors import InputError

# Each command imports what it needs, so that --help and mistakes are answered at once.


def lab(options: argparse.Namespace) -> None:
    from hrcourse.course import lab

    lab.run(options.dir, options.port, not options.no_browser)


def apps(options: argparse.Namespace) -> None:
    from hrcourse.course.apps import server

    server.run(
        options.port,
        options.share,
        options.max_kernels,
        options.idle_minutes,
        not options.no_browser,
    )


def init(options: argparse.Namespace) -> None:
    from hrcourse.course import material

    copied, kept = material.copy_to(options.dir, options.solutions)
    print(f"Copied {copied} notebooks to {options.dir}, and left {kept} that were there already.")
    print(f"Open them with: hrcourse lab {options.dir}")


def claims(options: argparse.Namespace) -> None:
    from hrcourse.course import ledger

    found = ledger.claims(options.lesson)
    print(json.dumps(found.to_json(), indent=2) if options.json else found)


def solve(options: argparse.Namespace) -> None:
    from hrcourse.theory import formats

    if options.write and options.write.exists():
        raise InputError(f"{options.write} exists already; choose another name")
    reading = formats.read(_input(options.file), options.comma)
    _remark(f"Note: {note}." for note in reading.notes)

    from hrcourse.theory import Game, explain

    sys.set_int_max_str_digits(0)  # an exact probability can be thousands of digits long
    game = Game(*reading.parts)
    if options.write:
        game.write(options.write)
    if options.json:
        found = [
            {part: list(map(str, getattr(e, part))) for part in ("row", "col", "payoffs")}
            for e in game.equilibria()
        ]
        print(json.dumps({"equilibria": found}))
    else:
        for paragraph in explain.account(game, options.explain):
            print(paragraph, end="\n\n", flush=True)


def score(options: argparse.Namespace) -> None:
    from hrcourse.games.humble import paper

    audit = paper.audit(_input(options.file), **dict(options.set))
    if options.json:
        _remark(audit.remarks())
    print(json.dumps(audit.to_json()) if options.json else audit)


def forms(options: argparse.Namespace) -> None:
    from hrcourse.games.humble import paper

    page = paper.forms(**dict(options.set))
    try:
        with options.file.open("x", encoding="utf-8") as file:
            file.write(page)
    except OSError as error:
        raise InputError(f"cannot write {options.file}: {error.strerror}") from None
    print(f"Wrote {options.file}. Open it in a browser to print it.")


def tournament(options: argparse.Namespace) -> None:
    from hrcourse import games
    from hrcourse.play.tournament import run

    result = run(
        games.definition(options.game),
        entrants=[],
        bots=None,
        games=options.games,
        seed=options.seed,
        settings=dict(options.set),
        folder=options.bots,
        jobs=options.jobs,
        seconds=options.seconds,
    )
    if options.json:
        _remark(result.problems)
        print(
            json.dumps({"standings": [{"bot": s.bot, "score": s.score} for s in result.standings]})
        )
    else:
        print(result)


def _input(name: str) -> Path | bytes:
    from hrcourse.tabular import MAX_BYTES

    return sys.stdin.buffer.read(MAX_BYTES + 1) if name == "-" else Path(name)


def _remark(lines: Iterable[str]) -> None:
    """Say something beside the result, and keep it out of any JSON."""
    for line in lines:
        print(line, file=sys.stderr)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def between(kind: type[float], low: float, high: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        try:
            if low <= (value := kind(text)) <= high:
                return value
        except ValueError:
            pass
        whole = "whole " * (kind is int)
        raise argparse.ArgumentTypeError(f"{text!r} is not a {whole}number from {low} to {high}")

    return read


def assignment(text: str) -> tuple[str, object]:
    """A value is JSON, or True or False, or else plain text."""
    name, _, value = (part.strip() for part in text.partition("="))
    if not name or not value:
        raise argparse.ArgumentTypeError(f"{text!r} is not like rounds=20")
    name = name.replace("-", "_")
    try:
        return name, json.loads(value.lower() if value.isalpha() else value)
    except (ValueError, RecursionError):
        return name, value


def parser() -> Parser:
    top = Parser(
        prog="hrcourse", description="A game-theory course: play, derive, check the paper."
    )
    top.add_argument("--version", action="version", version=f"hrcourse {version('hrcourse')}")
    top.set_defaults(run=lambda options: top.print_help())
    commands = top.add_subparsers(title="commands", metavar="COMMAND")

    def command(run: Callable[[argparse.Namespace], None], about: str) -> Callable[..., object]:
        sub = commands.add_parser(run.__name__, help=about, description=about)
        sub.set_defaults(run=run)
        return sub.add_argument

    def serving(option: Callable[..., object]) -> None:
        option("--port", type=between(int, 1, 65535), help="the port to listen on")
        option("--no-browser", action="store_true", help="print the address, and open nothing")

    def settings(option: Callable[..., object]) -> None:
        about = "change a setting of the game, such as rounds=20; may be repeated"
        option(
            "--set", type=assignment, action="append", default=[], metavar="NAME=VALUE", help=about
        )

    option = command(lab, "open the course in JupyterLab")
    option("dir", nargs="?", type=Path, metavar="DIR", help="a folder made by init")
    serving(option)

    option = command(apps, "serve the games and explorers to a browser")
    option("--share", action="store_true", help="let others on this network connect")
    option(
        "--max-kernels",
        type=between(int, 1, 500),
        default=30,
        metavar="N",
        help="how many apps may be open at once (default: %(default)s)",
    )
    option(
        "--idle-minutes",
        type=between(float, 0.01, 1440),
        default=30,
        metavar="M",
        help="close an app that nobody has touched for this long (default: %(default)s)",
    )
    serving(option)

    option = command(init, "copy the lessons and sheets to a folder, never overwriting")
    option("dir", type=Path, metavar="DIR")
    option("--solutions", action="store_true", help="copy the worked solutions too")

    option = command(claims, "recompute the papers' statements: printed beside derived")
    option("--lesson", metavar="NN", help="only those that this lesson checks")
    option("--json", action="store_true", help="print JSON")

    option = command(solve, "solve the game in a CSV, TSV, xlsx or .nfg file")
    option("file", metavar="FILE", help="or - for standard input")
    option("--explain", action="store_true", help="derive each equilibrium")
    option("--comma", choices=["pair", "decimal"], help="what a cell such as 1,5 is, if in doubt")
    option("--write", type=Path, metavar="NEW", help="also save the game as .csv, .nfg or .tex")
    option("--json", action="store_true", help="print JSON")

    option = command(score, "score a typed-up paper record of Humble, and check its totals")
    option("file", metavar="FILE", help="CSV, TSV or xlsx, or - for standard input")
    settings(option)
    option("--json", action="store_true", help="print JSON")

    option = command(forms, "write Humble's rule sheet and record form, to print")
    option("file", nargs="?", type=Path, default=Path("humble-forms.html"), metavar="FILE")
    settings(option)

    option = command(tournament, "play a game's bots against each other, and against a folder's")
    option("game", metavar="GAME", help="such as humble or matrix")
    about = "games for each pairing and seat (default: %(default)s)"
    option("--games", type=int, default=10, metavar="N", help=about)
    option("--seed", type=int, default=0, metavar="S", help="fixes all chance (default: 0)")
    about = "also enter each .py file in this folder; its code is run, with your rights"
    option("--bots", type=Path, metavar="DIR", help=about)
    settings(option)
    about = "how many processes play (default: one for each core)"
    option("--jobs", type=between(int, 1, 256), metavar="N", help=about)
    about = "how long a folder's bot may think in one game (default: %(default)s)"
    option("--seconds", type=between(float, 0.1, 3600), default=3, metavar="T", help=about)
    option("--json", action="store_true", help="print JSON")
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a Windows pipe has no λ
    try:
        options = parser().parse_args(arguments)
        options.run(options)
    except InputError as error:
        print(f"hrcourse: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("hrcourse: interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:  # as when the output is piped to head
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
