"""An opponent that forecasts your move, and bets on the forecast only what it can afford.

Each *expert* counts what you did after the last few moves, for its own length of "few". Their
forecasts are averaged, with most weight on those that have been right of late.

The *budget* is a fixed stake, plus whatever the mixtures played so far have earned above the
game's maximin value against your actual moves. No mixture is played that could overdraw it. So,
whatever you do, n rounds earn it at least n × value − stake on average (the safe exploitation of
Ganzfried and Sandholm, 2012).
"""

from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from hrcourse.games.matrix.rules.board import Role

STAKE = 1.5  # times the spread of its payoffs, which makes 6 in Segal's game
SHARE_RISKED = 1 / 4  # of the budget in one round, so that bad luck never ends its betting
MEMORY = 0.97  # how much of an expert's past showing still counts a round later


class Expert(NamedTuple):
    depth: int
    sees_both: bool

    def context(self, history: Sequence[tuple[int, int]]) -> tuple[object, ...]:
        recent = history[-self.depth :] if self.depth else []
        return self, *(recent if self.sees_both else (theirs for _, theirs in recent))

    def __str__(self) -> str:
        if not self.depth:
            return "how often you play each move"
        moves = "move" if self.depth == 1 else f"{self.depth} moves"
        return f"{'both players’' if self.sees_both else 'your'} last {moves}"


EXPERTS = [*(Expert(depth, False) for depth in range(9)), Expert(1, True), Expert(2, True)]


class Predictor:
    """Moves are positions in the role's lists of actions."""

    def __init__(self, role: Role) -> None:
        value, safe = role.maximin
        # Measured from the value, a safe mixture earns at least 0 against anything.
        self._gains = [[float(payoff - value) for payoff in row] for row in role.mine]
        self._safe = list(map(float, safe))
        self.stake = STAKE * (max(map(max, self._gains)) - min(map(min, self._gains)))
        self.budget = self.stake
        self.weights = [1 / len(EXPERTS)] * len(EXPERTS)
        self._history: list[tuple[int, int]] = []
        self._counts: dict[tuple[object, ...], list[int]] = {}
        self._even = [1 / len(role.others)] * len(role.others)
        self._plan()

    def learn(self, mine: int, theirs: int) -> "Predictor":
        self.budget += sum(
            p * row[theirs] for p, row in zip(self.mixture, self._gains, strict=True)
        )
        judged = zip(self.weights, self._forecasts, strict=True)
        weights = [weight**MEMORY * forecast[theirs] for weight, forecast in judged]
        self.weights = [weight / sum(weights) for weight in weights]
        for context in self._contexts:
            self._counts.setdefault(context, [0] * len(self._even))[theirs] += 1
        self._history.append((mine, theirs))
        self._plan()
        return self

    def _plan(self) -> None:
        self._contexts = [expert.context(self._history) for expert in EXPERTS]
        self._forecasts: list[list[float]] = []
        for expert, context in zip(EXPERTS, self._contexts, strict=True):
            # One that has seen little leans on the expert who looks one move less far back.
            prior = self._forecasts[expert.depth - 1] if expert.depth else self._even
            counts = self._counts.get(context, [0] * len(prior))
            seen = sum(counts)
            self._forecasts.append(
                [(n + p) / (seen + 1) for n, p in zip(counts, prior, strict=True)]
            )
        self.forecast = [
            sum(map(mul, self.weights, chances)) for chances in zip(*self._forecasts, strict=True)
        ]
        self.mixture = self._bet()

    def _bet(self) -> list[float]:
        """The safe mixture, moved towards the best response as far as the budget allows."""
        expected = [sum(map(mul, row, self.forecast)) for row in self._gains]
        best = expected.index(max(expected))
        risk = -min(self._gains[best])
        boldness = min(1.0, SHARE_RISKED * max(self.budget, 0) / risk) if risk > 0 else 1.0
        return [(1 - boldness) * p + boldness * (k == best) for k, p in enumerate(self._safe)]
