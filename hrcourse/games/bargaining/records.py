"""Games that have been played: scoring them, and where to get one."""

import dataclasses
from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any

from hrcourse.common.errors import InputError, quoted
from hrcourse.games.bargaining import rules
from hrcourse.games.bargaining.definition import GAME
from hrcourse.games.bargaining.rules.settings import Settings
from hrcourse.games.bargaining.scoring import Score
from hrcourse.play import settings as settings_of
from hrcourse.play.match import Match, RecordOrPath, simulated
from hrcourse.play.protocol import IllegalMove, Move
from hrcourse.play.record import Record
from hrcourse.play.saved_games import SavedGames, stand_in

SAMPLE_SEED = 5


def score(
    game: RecordOrPath | Iterable[Move],
    prizes: Sequence[str | Iterable[str]] | None = None,
    **settings: Any,
) -> Score:
    """Score a record, or a list of turns such as ["NM CO UT ID", "offer", "accept"].

    In a list Red moves first, and `prizes` names each side's, apart from its home.
    """
    if isinstance(game, Record | str | PathLike):
        if settings or prizes is not None:
            raise InputError("a record has its own settings and prizes")
        return Score.of(rules.open_view(Match.open(GAME, game).state))
    return Score.of(rules.open_view(scripted(game, prizes, settings_of.build(Settings, settings))))


def scripted(
    moves: Iterable[Move], prizes: Sequence[str | Iterable[str]] | None, settings: Settings
) -> rules.State:
    if not isinstance(moves, Iterable):
        raise InputError(f"expected a record or a list of turns, not {quoted(moves)}")
    prizes = [""] * settings.players if prizes is None else prizes
    if not isinstance(prizes, list | tuple) or len(prizes) != settings.players:
        raise InputError('give the prizes of each side, as in ["KS TX", "KS"]')
    named = zip(prizes, settings.homes, strict=True)
    deal = tuple(settings.board.region(codes) | 1 << home for codes, home in named)
    state = dataclasses.replace(rules.start(settings, 0), prizes=deal, mover=0)
    for number, move in enumerate(moves, 1):
        try:
            state = rules.apply(state, state.mover, move)
        except IllegalMove as error:
            raise IllegalMove(f"turn {number}: {error}") from None
    return state


def simulate(*bots: object, seed: int | None = None, **settings: Any) -> Record:
    """A simulated game between two to four bots, each given by name, as a Bot or as a function."""
    if not 2 <= len(bots) <= 4:
        raise InputError(f"name two, three or four bots, not {len(bots)}")
    if settings.get("map") == "tutorial":
        raise InputError("the tutorial follows a script, so choose another map to simulate")
    return simulated(GAME, bots, {"players": len(bots)} | settings, seed)


def latest(opponent: str | None = None, **settings: Any) -> Record:
    """Your last finished game here, against this bot and with these settings if any are given.

    If you have finished none, other than the tutorial, the result is a simulated one.
    """
    wanted = settings_of.build(Settings, settings)

    def suits(match: Match) -> bool:
        same = all(getattr(match.settings, name) == getattr(wanted, name) for name in settings)
        rivals = [player.name for player in match.players[1:]]
        # An unfinished game would give away the other side's prizes.
        return bool(match.outcome and rivals and same and opponent in (None, *rivals))

    stand_ins = ["retaliator", *[opponent or "reader"] * (wanted.players - 1)]
    return SavedGames(GAME).latest(suits) or stand_in(
        simulate(*stand_ins, seed=SAMPLE_SEED, **settings)
    )
