"""The experiment's results on disk: each game of each arm, one pair to a line."""

import csv
from collections.abc import Mapping, Sequence
from pathlib import Path

from hrcourse.common import storage, tabular
from hrcourse.common.errors import InputError, quoted
from hrcourse.games.military_chess.experiment import games, plan
from hrcourse.games.military_chess.experiment.games import Counts, Pair

RESULTS = Path(__file__).with_name("results.csv")
VERSION = 1
HEAD = ["version", "arm", "seed", *(f"{s}_{f}" for s in ("red", "blue") for f in Counts._fields)]
SAVE_EVERY = 50  # pairs


def read(path: Path) -> dict[str, list[Pair]]:
    """Each arm's pairs, in the order of its seeds, however the lines have been sorted."""
    content = tabular.content_of(path)
    arms: dict[str, list[tuple[int, Pair]]] = {}
    try:
        for number, cells in _rows(tabular.text_of(content).split("\n")):
            name, seed, pair = _entry(number, cells)
            arms.setdefault(name, []).append((seed, pair))
        return {name: _in_order(name, pairs) for name, pairs in arms.items()}
    except (InputError, csv.Error) as error:
        raise InputError(f"{path} does not hold this experiment's results: {error}") from None


def _rows(lines: list[str]) -> list[tuple[int, list[str]]]:
    """The lines under the header that have anything in them, each with its number."""
    for separator in ",;\t":
        table = enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), 1)
        rows = [(number, [cell.strip() for cell in row if cell.strip()]) for number, row in table]
        for number, cells in rows:
            if [cell.lower() for cell in cells] == HEAD:
                return [row for row in rows[number:] if row[1]]
    raise InputError(f"no line names its {len(HEAD)} columns, {', '.join(HEAD[:4])} and so on")


def _entry(line: int, cells: list[str]) -> tuple[str, int, Pair]:
    if len(cells) != len(HEAD):
        raise InputError(f"line {line} has {len(cells)} filled cells, and needs {len(HEAD)}")
    version, name, *numbers = cells
    if version != str(VERSION):
        raise InputError(f"line {line} is of version {quoted(version)}, and not {VERSION}")
    for column, cell in zip(HEAD[2:], numbers, strict=True):
        if not cell.isdecimal() or len(cell) > 9 or ("points" in column and int(cell) > 2):
            raise InputError(f"in line {line}, {column} cannot be {quoted(cell)}")
    (seed, *counts), half = map(int, numbers), len(Counts._fields)
    return name, seed, (Counts(*counts[:half]), Counts(*counts[half:]))


def _in_order(name: str, pairs: list[tuple[int, Pair]]) -> list[Pair]:
    seeds = plan.seeds_of(name)
    if sorted(seed for seed, _ in pairs) != list(seeds[: len(pairs)]):
        raise InputError(f"the arm {quoted(name)} skips or repeats a seed from {seeds[0]} on")
    return [pair for _, pair in sorted(pairs)]


def write(path: Path, played: Mapping[str, Sequence[Pair]]) -> None:
    rows = (
        [VERSION, name, seed, *red, *blue]
        for name, pairs in played.items()
        for seed, (red, blue) in zip(plan.seeds_of(name), pairs, strict=False)
    )
    storage.write_whole(path, tabular.to_csv([HEAD, *rows]))


def complete(path: Path) -> dict[str, list[Pair]]:
    """Play whatever the file still lacks, saving on the way."""
    played = read(path) if path.exists() else {}
    if not played:
        write(path, played)  # so that an unwritable file fails before the first game
    for arm in plan.arms(played):
        pairs = played.setdefault(arm.name, [])
        seeds, unit = arm.seeds[len(pairs) :], f"games of the arm {arm.name!r}"
        for pair in games.pairs(arm.bot, arm.opponent, seeds, unit):
            pairs.append(pair)
            if len(pairs) % SAVE_EVERY == 0 or len(pairs) == len(arm.seeds):
                write(path, played)
    return played
