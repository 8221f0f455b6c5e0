"""How records of matrix games are scored and sampled, and how a call names its table."""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, TypeVar

from hrcourse.common.errors import InputError
from hrcourse.games.matrix.bots import ROSTER
from hrcourse.games.matrix.rules import Score, Settings
from hrcourse.games.matrix.rules.gallery import key_of
from hrcourse.play.bots import Bot
from hrcourse.play.interface import Interface
from hrcourse.play.match import MYSTERY, Match
from hrcourse.play.record import PERSON

Returned = TypeVar("Returned")
NAMES = [bot.name for bot in ROSTER.bots]


class Calls(Interface[Score]):
    note = '`game` is a Game, or a name from the gallery such as "stag-hunt". It may be left out.'
    sample_bots, sample_seed = ("win-stay-lose-shift", "fictitious-play"), 3

    def score_of(self, match: Match) -> Score:
        return match.state.score

    def may_be_latest(self, match: Match, settings: Mapping[str, Any]) -> bool:
        """It must be of the same table, from the same side, even if those were not named."""
        played, wanted = match.settings, Settings(**settings)
        same = (played.game, played.swap) == (wanted.game, wanted.swap)
        return same and match.state.score.rounds > 0


def game_first(call: Callable[..., Returned]) -> Callable[..., Returned]:
    """Let a call take its setting `game` before its other arguments too."""

    @wraps(call)
    def with_game(*arguments: Any, **keywords: Any) -> Returned:
        if not arguments or "game" in keywords or _is_player(arguments[0]):
            return call(*arguments, **keywords)
        game, *others = arguments
        if isinstance(game, str):
            try:
                key_of(game)
            except InputError as error:
                raise InputError(f"{error}. Nor is it among the bots: {', '.join(NAMES)}") from None
        return call(*others, **keywords, **({} if game is None else {"game": game}))

    signature = inspect.signature(call)
    first, *_ = parameters = signature.parameters.values()
    game = first.replace(name="game", kind=first.POSITIONAL_OR_KEYWORD)
    with_game.__signature__ = signature.replace(parameters=[game, *parameters])  # type: ignore[attr-defined]
    return with_game


def _is_player(given: object) -> bool:
    if isinstance(given, str):
        return given in (*NAMES, PERSON, MYSTERY) or bool(ROSTER.family_of(given))
    if isinstance(given, list | tuple):
        return bool(given) and all(map(_is_player, given))
    return isinstance(given, Bot) or callable(given)
