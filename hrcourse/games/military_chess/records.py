"""How records are scored and sampled, and what a seat saw and believed during one."""

from collections.abc import Mapping
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from hrcourse.common.errors import InputError, quoted
from hrcourse.common.exact import whole
from hrcourse.games.military_chess import rules
from hrcourse.games.military_chess.analysis import Decision
from hrcourse.games.military_chess.bots import worlds
from hrcourse.games.military_chess.bots.agent import Agent
from hrcourse.games.military_chess.definition import GAME
from hrcourse.games.military_chess.rules.pieces import NAMES
from hrcourse.games.military_chess.rules.state import SETTING_UP, View
from hrcourse.games.military_chess.ui import advice
from hrcourse.play.interface import Interface
from hrcourse.play.match import Match, RecordOrPath


class Score(NamedTuple):
    """Tuples go by seat. Scores are 1 for a win and ½ for a draw, and None before the end."""

    status: str
    moves: int
    combats: int
    scores: tuple[float, ...] | None
    pieces: tuple[int, ...]


class Calls(Interface[Score]):
    note = (
        'The board is "mini", "two" or "four". With four, the seats after yours are on your '
        "right, your partner's, and on your left."
    )
    sample_seed = 11

    def score_of(self, match: Match) -> Score:
        public, outcome = match.state.public, match.outcome
        return Score(
            public.status,
            public.made,
            sum(event.target is not None for event in public.history),
            tuple(scores[0] for scores in outcome.scores) if outcome else None,
            tuple(map(public.left, range(len(match.seats)))),
        )

    def may_be_latest(self, match: Match, settings: Mapping[str, Any]) -> bool:
        return match.state.public.made > 0

    def sample(self, opponent: object, seats: int) -> list[object]:
        return ["average", opponent or "veto"]


def views(record: RecordOrPath, seat: int = 0) -> list[View]:
    """What a seat could see each time that it had to move a piece."""
    match = Match.open(GAME, record)
    seat = whole(seat, "the seat", 0, len(match.seats) - 1)
    seen = (rules.view(state, seat) for _, state in match.stages())
    return list({view.public.made: view for view in seen if view.steps}.values())


def beliefs(view: View) -> dict[str, dict[str, Fraction]]:
    """The chance of each rank, for each hidden piece by the node on which it stands.

    Every set-up that fits what the seat has seen counts equally. With four players, the chances
    are approximate.
    """
    names, chances = _checked(view).public.board.names, worlds.chances(view)
    return {
        names[node]: {name: chances[piece][r] for r, name in NAMES.items() if r in chances[piece]}
        for node, piece in enumerate(view.public.at)
        if piece in chances
    }


def possible(view: View) -> int:
    """How many of the opponent's set-ups fit all that a seat has seen, in a game for two."""
    if _checked(view).seat is None or view.public.board.plan.seats != 2:
        raise InputError("set-ups can be counted only for a player in a game for two")
    return worlds.count(view, 1 - (view.seat or 0))


def think(view: View, bot: object = "veto", seed: int = 0) -> Decision:
    """A bot's table of candidate moves by sampled worlds, and what it decides."""
    agent = GAME.bots.find(bot)
    if not isinstance(agent.choose, Agent):
        raise InputError(f"the bot {agent.name} does not sample and search")
    if reason := agent.refusal(_checked(view).public.settings, 0):
        raise InputError(reason)
    if not view.steps:
        doing = "is setting up" if view.public.status == SETTING_UP else "has no piece to move now"
        raise InputError(f"that seat {doing}")
    return advice.decision(view, agent.choose, agent.choose.think(view, Random(f"{seed}/think")))


def _checked(view: object) -> View:
    if not isinstance(view, View):
        raise InputError(f"expected one of views(record), not {quoted(view)}")
    return view
