"""How records and lists of turns are scored, and which game is sampled."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any

from hrcourse.common.errors import InputError, quoted
from hrcourse.games.bargaining import rules
from hrcourse.games.bargaining.rules.settings import Settings
from hrcourse.games.bargaining.scoring import Score
from hrcourse.play import settings as settings_of
from hrcourse.play.interface import Interface
from hrcourse.play.match import Match, RecordOrPath
from hrcourse.play.protocol import IllegalMove, Move
from hrcourse.play.record import Record


class Calls(Interface[Score]):
    note = 'Two to four may play. map="tutorial" is a lesson for one person.'
    sample_bots, sample_seed = ("retaliator", "reader"), 5

    def score(
        self,
        record: RecordOrPath | Iterable[Move],
        prizes: Sequence[str | Iterable[str]] | None = None,
        **settings: Any,
    ) -> Score:
        """Score a record, or a list of turns such as ["NM CO UT ID", "offer", "accept"].

        In a list Red moves first, and `prizes` names each side's, apart from its home.
        """
        if not isinstance(record, Record | str | PathLike):
            state = scripted(record, prizes, settings_of.build(Settings, settings))
            return Score.of(rules.open_view(state))
        if prizes is not None:
            raise InputError("a record has its own settings and prizes")
        return super().score(record, **settings)

    def score_of(self, match: Match) -> Score:
        return Score.of(rules.open_view(match.state))

    def may_be_latest(self, match: Match, settings: Mapping[str, Any]) -> bool:
        """Not the tutorial, nor an unfinished game, which would give away the others' prizes."""
        return bool(match.outcome) and len(match.seats) > 1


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
