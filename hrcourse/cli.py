"""The hrcourse command. Bad input exits with 2 and one plain message."""

import argparse
import io
import json
import os
import sys
from collections.abc import Callable, Sequence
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
    except BrokenPipeError:  # as when the output is piped to head
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
