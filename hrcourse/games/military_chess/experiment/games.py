"""Playing the games of an experiment, and noting what happened in each."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from hrcourse.games.military_chess import rules
from hrcourse.games.military_chess.bots.agent import Agent, Thought, lead
from hrcourse.games.military_chess.bots.decision import Trial
from hrcourse.games.military_chess.rules.state import Settings, View, written
from hrcourse.play.bots import Bot
from hrcourse.play.match import plain
from hrcourse.play.protocol import IllegalMove

LARGE_LOSS = 50


class Game(NamedTuple):
    """One game, as it went for the bot on trial."""

    points: int  # 2 for a win and 1 for a draw
    moves: int
    choices: int  # moves for which it had more than one candidate
    vetoes: int  # moves that a veto changed
    large_losses: int  # moves that, with the reply, cost it at least LARGE_LOSS of material
    their_moves: int
    their_large_losses: int


Pair = tuple[Game, Game]


@dataclass(frozen=True)
class Whimsical(Agent):
    """A control: it drops its favourite for the next best by lot, whatever the risk."""

    rate: float = 0

    def think(self, view: View, rng: Random) -> Thought:
        thought = super().think(view, rng)
        ranking = thought.verdict.ranking
        if len(ranking) == 1 or rng.random() >= self.rate:
            return thought
        trials = tuple(Trial(move, (), ()) for move in ranking[:2])
        return thought._replace(verdict=thought.verdict._replace(trials=trials))


@dataclass(frozen=True)
class Twin(Agent):
    """A control: the same agent with other dice. With the same dice, every pair would be level."""

    def think(self, view: View, rng: Random) -> Thought:
        return super().think(view, Random(rng.random()))


def pair(bot: Bot, opponent: Bot, seed: int) -> Pair:
    """Two games on the mini board from one deal, with the bot first as Red and then as Blue."""
    return play([bot, opponent], 0, seed), play([opponent, bot], 1, seed)


def play(bots: list[Bot], ours: int, seed: int) -> Game:
    """The very game that `simulate` plays with this seed."""
    state = rules.start(Settings(), seed)
    turns, moves, losses = [0, 0], [0, 0], [0, 0]
    choices = vetoes = 0
    leads: dict[int, int] = {}  # each seat's, when it last came to move

    def take_stock(seat: int) -> None:
        now = lead(state.public, state.ranks, seat)
        losses[seat] += now <= leads.get(seat, now) - LARGE_LOSS
        leads[seat] = now

    while awaited := rules.to_act(state):
        seat, made = awaited[0], state.public.made
        view, choose = rules.view(state, seat), bots[seat].choose
        rng = Random(f"{seed}/{seat}/{turns[seat]}")
        if has_turn := bool(view.steps):
            take_stock(seat)
        if has_turn and seat == ours and isinstance(choose, Agent):
            thought = choose.think(view, rng)
            choices += len(thought.candidates) > 1
            vetoes += len(thought.verdict.trials) > 1
            move = written(view.public.board, thought.step)
        else:
            move = choose(view, rng)
        try:
            state = rules.apply(state, seat, plain(move))
        except IllegalMove as error:
            raise IllegalMove(f"the bot {bots[seat].name} made an illegal move: {error}") from None
        turns[seat] += 1
        moves[seat] += state.public.made - made
    take_stock(0)
    take_stock(1)
    winners = state.public.winners
    points = 2 * (ours in winners) if winners else 1
    return Game(
        points, moves[ours], choices, vetoes, losses[ours], moves[1 - ours], losses[1 - ours]
    )
