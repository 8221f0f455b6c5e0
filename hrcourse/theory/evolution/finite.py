"""A finite population with mutation, after Kandori, Mailath and Rob (1993) and Young (1993).

At each step one member, drawn by lot, thinks again. With the chance `mutation` they toss a coin.
Otherwise they take a best response to all the others, and keep their habit in a tie. The *count*
of those who play the first action is then a Markov chain that moves by at most one at a step.
"""

from fractions import Fraction
from itertools import accumulate
from operator import mul
from random import Random

import sympy as sp

from hrcourse.common.errors import InputError, quoted
from hrcourse.common.exact import fraction, whole
from hrcourse.theory.evolution import revision
from hrcourse.theory.game.arguments import shared_table
from hrcourse.theory.game.game import Game

MAX_SIZE = 200
MAX_STEPS = 1_000_000
MAX_DENOMINATOR = 10**6  # of the mutation's chance, which keeps exact results printable


class Population:
    """`size` members who play a symmetric game with two actions."""

    def __init__(self, game: Game, size: int, mutation: object) -> None:
        self._payoffs = shared_table(game, 2, 2)
        self.game, self.size = game, whole(size, "a population's size", 2, MAX_SIZE)
        self._mutation = fraction(mutation)
        if not 0 < self._mutation <= 1 or self._mutation.denominator > MAX_DENOMINATOR:
            raise InputError(
                f"the chance of mutation must be above 0 and at most 1, with a denominator of at "
                f"most {MAX_DENOMINATOR:,}, unlike {quoted(mutation)}"
            )
        self.mutation = sp.Rational(self._mutation)
        counts = range(self.size + 1)
        self._down, self._up = ([self._leaves(habit, k) for k in counts] for habit in (0, 1))

    def _leaves(self, habit: int, count: int) -> Fraction:
        """The chance that the next step takes a member away from this action."""
        others = [count, self.size - count]
        drawn = Fraction(others[habit], self.size)
        if not drawn:
            return drawn
        others[habit] -= 1
        would = revision.best_responses(self._payoffs, others, habit) != [habit]
        return drawn * ((1 - self._mutation) * would + self._mutation / 2)

    def long_run(self) -> list[sp.Rational]:
        """The stationary distribution: the share of all time that is spent at each count."""
        # Each gap between neighbouring counts is crossed as often upwards as downwards.
        ratios = (up / down for up, down in zip(self._up, self._down[1:], strict=False))
        weights = list(accumulate(ratios, mul, initial=Fraction(1)))
        total = sum(weights)
        return [sp.Rational(weight / total) for weight in weights]

    def wait(self, start: int, end: int) -> sp.Rational:
        """The expected number of steps from one count until another is first reached."""
        start, end = self._count(start), self._count(end)
        onward, back = self._up, self._down
        if end < start:
            onward, back, start, end = back[::-1], onward[::-1], self.size - start, self.size - end
        # To advance by one takes a step, and after a step back, the advance before it again.
        advances = [Fraction(0)]
        for count in range(end):
            advances.append((1 + back[count] * advances[-1]) / onward[count])
        return sp.Rational(sum(advances[start + 1 :], Fraction(0)))

    def run(self, start: int, steps: int, seed: int = 0) -> list[int]:
        """Simulated counts: the first, and one after each step."""
        counts, rng = [self._count(start)], Random(whole(seed, "the seed", 0, 2**64))
        up, down = list(map(float, self._up)), list(map(float, self._down))
        for _ in range(whole(steps, "the number of steps", 1, MAX_STEPS)):
            count, draw = counts[-1], rng.random()
            counts.append(count + (draw < up[count]) - (draw >= 1 - down[count]))
        return counts

    def _count(self, count: int) -> int:
        return whole(count, "a count of members", 0, self.size)

    def __repr__(self) -> str:
        return f"A population of {self.size}, with a chance of mutation of {self.mutation}"
