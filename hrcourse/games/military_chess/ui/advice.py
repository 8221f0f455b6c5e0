"""An agent's thinking, laid out for a page. It is worked out from one seat's view alone."""

from random import Random

from hrcourse.common.words import counted
from hrcourse.games.military_chess.analysis import Decision
from hrcourse.games.military_chess.bots import worlds
from hrcourse.games.military_chess.bots.agent import Agent, Thought
from hrcourse.games.military_chess.rules import movement
from hrcourse.games.military_chess.rules.board import SEATS
from hrcourse.games.military_chess.rules.pieces import NAMES
from hrcourse.games.military_chess.rules.state import View, written
from hrcourse.play.bots import Bot
from hrcourse.play.protocol import Json


def decision(view: View, agent: Agent, thought: Thought) -> Decision:
    moves = tuple(written(view.public.board, step) for step in thought.candidates)
    numbers = tuple(range(1, agent.worlds + 1))
    values = tuple(map(tuple, thought.values))
    return Decision(moves, numbers, values, None, agent.danger, thought.verdict, "world")


def adviser(view: View, bot: Bot | None, rng: Random) -> Json:
    """A bot's own thought, given its own generator. For anybody else, that of the bot "veto"."""
    if view.seat is None or not view.steps:
        return {"intro": "There is no piece to move at this moment, and so nothing to search."}
    public, colour = view.public, SEATS[view.seat]
    if bot and isinstance(bot.choose, Agent):
        agent, who = bot.choose, f"This is what {bot.name} thought, as {colour}."
    else:
        agent, who = Agent(), f"This is how the bot veto would think in {colour}'s place."
    thought, chances = agent.think(view, rng), worlds.chances(view)
    table, cells = decision(view, agent, thought), public.cells(view.own)
    hidden = [piece for piece in public.at if piece is not None and piece in chances]
    return {
        "intro": f"{who} From what {colour} has seen, it imagined {counted(agent.worlds, 'world')} "
        f"and looked {counted(agent.plies, 'move')} ahead in each.",
        "seat": view.seat,
        "exact": public.board.plan.seats == 2,
        "beliefs": {p: {NAMES[r]: float(c) for r, c in chances[p].items()} for p in hidden},
        "worlds": [{piece: NAMES[world[piece]] for piece in hidden} for world in thought.worlds],
        "candidates": [
            row | {"route": movement.route(public.board, cells, *thought.candidates[k])}
            for k, row in table.rows().items()
        ],
        "reasons": table.reasons(),
    }
