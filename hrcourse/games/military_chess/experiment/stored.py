"""The experiment's results on disk: each game of each arm, one pair to a line."""

import csv
import io
from collections.abc import Mapping, Sequence
from pathlib import Path

from hrcourse import storage
from hrcourse.errors import InputError
from hrcourse.games.military_chess.experiment import games, plan
from hrcourse.games.military_chess.experiment.games import Game, Pair
from hrcourse.waiting import Watcher

RESULTS = Path(__file__).with_name("results.csv")
HEAD = ["arm", *(f"{seat}_{field}" for seat in ("red", "blue") for field in Game._fields)]
SAVE_EVERY = 50  # pairs


def read(path: Path) -> dict[str, list[Pair]]:
    """Each arm's pairs, in the order of its seeds."""
    played: dict[str, list[Pair]] = {}
    half = len(Game._fields)
    try:
        head, *rows = csv.reader(io.StringIO(path.read_text(encoding="utf-8-sig")))
        if head != HEAD:
            raise ValueError
        for name, *cells in filter(None, rows):
            numbers = [int(cell) for cell in cells]
            played.setdefault(name, []).append((Game(*numbers[:half]), Game(*numbers[half:])))
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}") from None
    except (ValueError, TypeError, csv.Error):
        raise InputError(f"{path} does not hold this experiment's results") from None
    return played


def write(path: Path, played: Mapping[str, Sequence[Pair]]) -> None:
    text = io.StringIO()
    rows = ([name, *red, *blue] for name, pairs in played.items() for red, blue in pairs)
    csv.writer(text, lineterminator="\n").writerows([HEAD, *rows])
    storage.write_whole(path, text.getvalue())


def complete(path: Path, watcher: Watcher) -> dict[str, list[Pair]]:
    """Play whatever the file still lacks, saving on the way."""
    played = read(path) if path.exists() else {}
    if not played:
        write(path, played)  # so that an unwritable file fails before the first game
    for arm in plan.arms(played):
        pairs = played.setdefault(arm.name, [])
        for seed in arm.seeds[len(pairs) :]:
            pairs.append(games.pair(arm.bot, arm.opponent, seed))
            watcher(f"{arm.name}: {len(pairs)} of {len(arm.seeds)} pairs")
            if len(pairs) % SAVE_EVERY == 0 or len(pairs) == len(arm.seeds):
                write(path, played)
    return played
