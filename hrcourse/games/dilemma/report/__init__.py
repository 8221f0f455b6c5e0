"""The five games that Ackerman and Hardy (2002) recorded. Players are named by colour only.

The printed tables are kept as printed. What was read from the players' sheets is model-labelled,
as each file says.
"""

import pandas as pd

from hrcourse.games.dilemma.report import files, green
from hrcourse.games.dilemma.report.green import estimate as green_estimate
from hrcourse.games.dilemma.report.green import replayed as green_replayed
from hrcourse.games.dilemma.rules.cards import CHALLENGES

__all__ = [
    "advice",
    "answers",
    "disagreements",
    "green_estimate",
    "green_replayed",
    "results",
    "turns",
]


def turns() -> pd.DataFrame:
    """Each player's track and card in each turn."""
    return pd.DataFrame(files.rows("turns"))


def results() -> pd.DataFrame:
    """The final positions. Game 1's were not printed."""
    return pd.DataFrame([row for row in files.rows("results") if row["player"] != "Total"])


def answers() -> pd.DataFrame:
    """The answers to challenges that the typed logs of the two blind games preserve."""
    return pd.DataFrame([*green.answers(), *files.rows("answers")])


def advice() -> pd.DataFrame:
    """What each player called the best answer to each card: C, D or other. Model-labelled."""
    wide = pd.DataFrame(files.rows("advice"))
    return wide.melt(["game", "player"], list(CHALLENGES), "card", "answer")


def disagreements() -> pd.DataFrame:
    """Where a player's sheet, as a language model read it, differs from the printed table."""
    return pd.DataFrame([pair._asdict() for pair in files.compared() if pair.table != pair.sheet])
