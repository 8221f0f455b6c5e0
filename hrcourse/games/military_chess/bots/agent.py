"""The source's player (§3.3, §4): sample worlds, search each, and weigh the candidates."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from hrcourse.games.military_chess.bots import decision, worlds
from hrcourse.games.military_chess.bots.search import Search, Step
from hrcourse.games.military_chess.rules.movement import RANK
from hrcourse.games.military_chess.rules.pieces import VALUES
from hrcourse.games.military_chess.rules.state import (
    ACCEPT,
    DECLINE,
    READY,
    SETTING_UP,
    Public,
    View,
    written,
)

WORLDS, PLIES, DANGER = 20, 2, 30
DEFICIT = 20  # of material, at which a draw is welcome


class Thought(NamedTuple):
    """All that went into one move."""

    worlds: list[worlds.World]
    candidates: list[Step]  # each is the best move in some world
    values: list[list[int]]  # by candidate, and then by world
    verdict: decision.Verdict

    @property
    def step(self) -> Step:
        return self.candidates[self.verdict.choice]


@dataclass(frozen=True)
class Agent:
    worlds: int = WORLDS
    plies: int = PLIES
    danger: int | None = DANGER  # if None, it never vetoes

    def __call__(self, view: View, rng: Random) -> str:
        if view.public.status == SETTING_UP:
            return READY
        if view.public.asked:
            return ACCEPT if self._welcomes_a_draw(view, rng) else DECLINE
        return written(view.public.board, self.think(view, rng).step)

    def think(self, view: View, rng: Random) -> Thought:
        """It must be the seat's turn to move a piece."""
        public, steps = view.public, view.steps
        sampled = worlds.sample(view, self.worlds, rng)
        # Worlds that differ only in fallen pieces are searched once.
        positions = [tuple(public.cells(world)) for world in sampled]
        searches = {each: Search(public.board, list(each), self.plies) for each in set(positions)}
        best = {cells: search.best(steps) for cells, search in searches.items()}
        candidates = sorted({k for k, _ in best.values()})
        values = []
        for k in candidates:
            value = {
                cells: most if k == its else searches[cells].value(steps[k])
                for cells, (its, most) in best.items()
            }
            values.append([value[cells] for cells in positions])
        verdict = decision.weigh(values, [1] * len(sampled), self.danger)
        return Thought(sampled, [steps[k] for k in candidates], values, verdict)

    def _welcomes_a_draw(self, view: View, rng: Random) -> bool:
        """It follows its partner's offer, and takes an enemy's if it expects to be behind."""
        seat, public = view.seat or 0, view.public
        if public.turn % 2 == seat % 2:
            return True
        sampled = worlds.sample(view, self.worlds, rng)
        return sum(lead(public, world, seat) for world in sampled) <= -DEFICIT * len(sampled)


def lead(public: Public, world: worlds.World, seat: int) -> int:
    """The values of a team's pieces on the board, less those of the other team's."""
    standing = filter(None, public.cells(world))
    return sum(VALUES[cell & RANK] * (-1) ** (seat + (cell >> 4)) for cell in standing)
