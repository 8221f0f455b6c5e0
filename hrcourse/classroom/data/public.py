"""Takes the secrets out of a table whose game is not over, by asking the rules what is seen."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from hrcourse import games
from hrcourse.classroom.database import SavedTable
from hrcourse.common.errors import InputError
from hrcourse.play.match import MYSTERY, Match
from hrcourse.play.protocol import IllegalMove, Rules
from hrcourse.play.record import Entry, Player

NOTE = "Unfinished: pending moves are left out, and the seed is not the real one."
SEEDS_TRIED = 1000


class Withheld(NamedTuple):
    """A table of which only the players, by seat, can be told. Even its treatment may be secret."""

    id: int
    number: int
    game: str
    players: dict[str, Player]


def public_part(table: SavedTable) -> SavedTable | Withheld:
    """All of a finished table. Of another, a record that replays to what an onlooker has seen."""
    match = Match(games.definition(table.record.game), table.record)
    if match.outcome:
        return table
    players = tuple(p._replace(name=MYSTERY) if p.mystery else p for p in match.players)
    # A game that opens its view at the end would replay with made-up secrets in place of its own.
    if not match.game.open_view:
        count, seen = _seen_so_far(match)
        moves = tuple(match.moves[:count])
        # The first seed that fits, since another may end a game of hidden length too soon.
        for seed in range(SEEDS_TRIED):
            record = replace(table.record, seed=seed, players=players, moves=moves, note=NOTE)
            with suppress(InputError):
                if Match(match.game, record).view(None) == seen:
                    return table._replace(record=record, notes=table.notes[:count])
    seated = dict(zip(match.seats, players, strict=True))
    return Withheld(table.id, table.number, table.record.game, seated)


def _seen_so_far(match: Match) -> tuple[int, Any]:
    """How many moves from the start have been shown to an onlooker, and their view by then."""
    rules, stages = match.game.rules, list(match.stages())
    count, state = stages[0]
    for (start, before), (end, after) in pairwise(stages):
        if not _are_shown(rules, before, match.moves[start:end], rules.view(after, None)):
            break
        count, state = end, after
    return count, rules.view(state, None)


def _are_shown(rules: Rules, state: Any, moves: Sequence[Entry], seen: Any) -> bool:
    """Whether any other choice, in place of one of these moves, would have looked different."""
    for k, (seat, move, _) in enumerate(moves):
        options = rules.options(state, seat)
        if not isinstance(options, list | tuple) or move not in options:
            return False
        for other in (option for option in options if option != move):
            with suppress(IllegalMove):
                instead = rules.apply(state, seat, other)
                for later in moves[k + 1 :]:
                    instead = rules.apply(instead, later.seat, later.move)
                if rules.view(instead, None) == seen:
                    return False
        state = rules.apply(state, seat, move)
    return True
