"""The stag hunt for any number of hunters, of whom some number are needed to catch the stag."""

from dataclasses import dataclass
from math import comb
from typing import Any

import sympy as sp

from hrcourse.common.errors import InputError, quoted
from hrcourse.common.exact import fraction, whole
from hrcourse.theory import inputs

__all__ = ["Hunt"]

MAX_HUNTERS = 30
MAX_DIGITS = 9


@dataclass(frozen=True)
class Hunt:
    """Whoever goes for a hare gets `hare`. The *party* are those who chase the stag.

    A party of fewer than `needed` gets nothing. In any other, each gets `stag`, or if it is
    `shared`, an equal part of it.
    """

    hunters: int
    needed: int
    stag: Any
    hare: Any
    shared: bool = False

    def __post_init__(self) -> None:
        hunters = whole(self.hunters, "the number of hunters", 2, MAX_HUNTERS)
        if not isinstance(self.shared, bool):
            raise InputError(f"shared must be True or False, not {quoted(self.shared)}")
        vars(self).update(
            hunters=hunters,
            needed=whole(self.needed, "the number needed", 1, hunters),
            stag=_prize(self.stag, "stag"),
            hare=_prize(self.hare, "hare"),
        )

    def payoff(self, party: int) -> sp.Rational:
        """What each member of a party of this size gets."""
        if whole(party, "a party", 1, self.hunters) < self.needed:
            return sp.S.Zero
        return self.stag / party if self.shared else self.stag

    def equilibria(self) -> list[int]:
        """The sizes of party that nobody gains by leaving or by joining."""
        return [
            party
            for party in range(self.hunters + 1)
            if party == 0 or self.payoff(party) >= self.hare
            if party == self.hunters or self.payoff(party + 1) <= self.hare
        ]

    def earnings(self, trust: object) -> sp.Expr:
        """What chasing the stag earns, if each of the others does so with this chance."""
        p, others = inputs.exact(trust), self.hunters - 1
        if p.is_negative or (1 - p).is_negative:
            raise InputError(f"a trust lies between 0 and 1, unlike {quoted(trust)}")
        return sp.expand(
            sum(
                comb(others, j) * p**j * (1 - p) ** (others - j) * self.payoff(j + 1)
                for j in range(others + 1)
            )
        )

    def thresholds(self) -> list[sp.Expr]:
        """The trusts strictly between 0 and 1 at which stag and hare earn the same, in order.

        Each is a mixed equilibrium, if all the hunters use it.
        """
        p = sp.Symbol("p")
        gain = sp.Poly(self.earnings(p) - self.hare, p)
        if gain.is_zero:
            raise InputError("in this hunt, stag and hare earn the same at every trust")
        return [root for root in dict.fromkeys(gain.real_roots()) if 0 < root < 1]

    def risk_dominant(self) -> str | None:
        """The better action if every number of companions is as likely as the next."""
        mean = sum(map(self.payoff, range(1, self.hunters + 1))) / sp.Integer(self.hunters)
        return None if mean == self.hare else "stag" if mean > self.hare else "hare"


def _prize(value: object, what: str) -> sp.Rational:
    prize = fraction(value)
    if prize <= 0:
        raise InputError(f"the {what} must be worth more than nothing, unlike {quoted(value)}")
    if max(prize.numerator, prize.denominator) >= 10**MAX_DIGITS:
        raise InputError(f"the {what}'s worth may have at most {MAX_DIGITS} digits")
    return sp.Rational(prize)
