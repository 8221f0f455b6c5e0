"""Play the full experiment into a file, and report on it."""

import argparse
import sys
from pathlib import Path

from hrcourse.common.errors import InputError
from hrcourse.games.military_chess import experiment
from hrcourse.games.military_chess.experiment import stored


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(f"python -m {experiment.__name__}", description=__doc__)
    parser.add_argument("file", type=Path, help="a CSV file; if it exists, the run goes on from it")
    path = parser.parse_args(arguments).file
    try:
        played = stored.complete(path)
        print(experiment.tuning(path), experiment.results(path), sep="\n\n")
    except (InputError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Stopped. Run the same command to go on.", file=sys.stderr)
        return 130
    same = played == stored.read(stored.RESULTS)
    print(
        f"\nThe games {'are the same as' if same else 'differ from'} those that the course stores."
    )
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
