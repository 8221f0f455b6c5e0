"""Matrix games that have been played: scoring them, and where to get one."""

from typing import Any

from hrcourse.games.matrix.definition import GAME
from hrcourse.games.matrix.rules import Score
from hrcourse.play import settings as settings_of
from hrcourse.play.match import Match, RecordOrPath, simulated
from hrcourse.play.record import Record
from hrcourse.play.saved_games import SavedGames, stand_in

SAMPLE_SEED = 3


def score(record: RecordOrPath) -> Score:
    """The rounds of a record, and their totals."""
    return Match.open(GAME, record).state.score


def simulate(
    game: object, a: object, b: object, seed: int | None = None, **settings: Any
) -> Record:
    """A simulated game between two bots. `a` has the seat that a person would."""
    return simulated(GAME, [a, b], {"game": game, **settings}, seed)


def latest(game: object = "segal", opponent: str | None = None, **settings: Any) -> Record:
    """Your last play of a game here, against this bot and with these settings if given.

    A finished game is preferred. If you have played none, the result is a simulated one.
    """
    wanted = settings_of.build(GAME.settings, {"game": game, **settings})
    compared = {"game", "swap", *settings}

    def suits(match: Match) -> bool:
        same = all(getattr(match.settings, name) == getattr(wanted, name) for name in compared)
        return same and opponent in (None, match.players[1].name) and match.state.score.rounds > 0

    return SavedGames(GAME).latest(suits) or stand_in(
        simulate(
            game, "win-stay-lose-shift", opponent or "fictitious-play", SAMPLE_SEED, **settings
        )
    )
