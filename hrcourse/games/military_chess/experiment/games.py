"""Playing the games of an experiment, and noting what happened in each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, product
from random import Random
from typing import NamedTuple

from hrcourse.games.military_chess import rules
from hrcourse.games.military_chess.bots.agent import Agent, Thought, lead
from hrcourse.games.military_chess.bots.decision import Trial
from hrcourse.games.military_chess.definition import GAME
from hrcourse.games.military_chess.rules.state import View, written
from hrcourse.play import experiment
from hrcourse.play.bots import Bot
from hrcourse.play.experiment import PlannedGame
from hrcourse.play.match import Match
from hrcourse.play.protocol import Move

LARGE_LOSS = 50


class Counts(NamedTuple):
    """One game, as it went for the bot on trial."""

    points: int  # 2 for a win and 1 for a draw
    moves: int
    choices: int  # moves for which it had more than one candidate
    vetoes: int  # moves that a veto changed
    large_losses: int  # moves that, with the reply, cost it at least LARGE_LOSS of material
    their_moves: int
    their_large_losses: int


Pair = tuple[Counts, Counts]


@dataclass(frozen=True)
class RandomVeto(Agent):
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
class Reseeded(Agent):
    """A control: the same agent with other dice. With the same dice, every pair would be level."""

    def think(self, view: View, rng: Random) -> Thought:
        return super().think(view, Random(rng.random()))


@dataclass
class VetoCounter:
    """Plays one game as an Agent does, and counts its choices and vetoes."""

    agent: Callable[[View, Random], Move]
    choices: int = 0
    vetoes: int = 0

    def __call__(self, view: View, rng: Random) -> Move:
        if not (view.steps and isinstance(self.agent, Agent)):
            return self.agent(view, rng)
        thought = self.agent.think(view, rng)
        self.choices += len(thought.candidates) > 1
        self.vetoes += len(thought.verdict.trials) > 1
        return written(view.public.board, thought.step)


def pairs(bot: Bot, opponent: Bot, seeds: range, unit: str = "games") -> Iterator[Pair]:
    """Two games on the mini board from each deal, with the bot first as Red and then as Blue."""
    design = []
    for seed, seat in product(seeds, (0, 1)):
        counter, ours = VetoCounter(bot.choose), bot
        if isinstance(bot.choose, Agent):  # renamed, since a match knows its bots by name
            ours = replace(bot, name=f"{bot.name} (counted)", choose=counter)
        bots = [opponent, ours] if seat else [ours, opponent]
        design.append(PlannedGame((seat, counter), bots, {}, seed))
    played = (_counts(match, *ours) for ours, match in experiment.run(GAME, design, unit))
    return zip(played, played, strict=True)


def _counts(match: Match, ours: int, counter: VetoCounter) -> Counts:
    states = [state for _, state in match.stages()]
    moves = [0, 0]
    leads: list[list[int]] = [[], []]  # each seat's, whenever it came to move and at the end
    for before, after in pairwise(states):
        seat = rules.to_act(before)[0]
        moves[seat] += after.public.made - before.public.made
        if rules.view(before, seat).steps:
            leads[seat].append(lead(before.public, before.ranks, seat))
    last, theirs = states[-1], 1 - ours
    losses = [
        sum(a - b >= LARGE_LOSS for a, b in pairwise([*own, lead(last.public, last.ranks, seat)]))
        for seat, own in enumerate(leads)
    ]
    points = 2 * (ours in last.public.winners) if last.public.winners else 1
    own = moves[ours], counter.choices, counter.vetoes, losses[ours]
    return Counts(points, *own, moves[theirs], losses[theirs])
