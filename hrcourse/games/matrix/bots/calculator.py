"""The opponent in Michael Segal's "Matrix Game" (HP-67/97 program 01412D), reconstructed.

It has the rows, and a, b, c, d are the human's winnings:

                    human 0   human 1
    calculator 0       a         b
    calculator 1       c         d

Our copy of the listing is damaged. CONSTANTS says how sure each number is.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from numbers import Integral
from typing import NamedTuple

from hrcourse.common.errors import InputError, quoted
from hrcourse.common.exact import fraction

SEED, MULTIPLIER, MODULUS = 5_284_163, 997, 10**7
CONSERVATISM = Fraction(9, 10)
HIGH_GOAL, LOW_GOAL = Fraction(3, 4), Fraction(1, 4)
CHECK_EVERY = 10
HALF = Fraction(1, 2)

READ, INFERRED, CHOSEN = "read", "inferred", "our choice"
CONSTANTS = [
    ("the seed", f"0.{SEED}", READ, "one digit supplied from HP's standard seed"),
    ("the generator", f"frac({MULTIPLIER}x)", READ, "in part: a 9, a 7, × and FRAC are legible"),
    ("draws thrown away at the start", "|n| + 1", INFERRED, "it fits the printed sample"),
    ("your tendency h, at the start", "Q", READ, ""),
    ("the weight of the old h", str(float(CONSERVATISM)), READ, "the update itself only in part"),
    ("its own tendency t, at the start", "P", READ, ""),
    ("the test that sets t's goal", "h ≤ Q", READ, ""),
    ("t's goals", f"{HIGH_GOAL} and {LOW_GOAL}", INFERRED, "from 1/x, + and a garbled margin"),
    ("t's step towards its goal", str(HALF), INFERRED, "from a 2 and an addition"),
    ("the eight records, at the start", "Q", READ, ""),
    ("a record's step", str(HALF), INFERRED, "weakly: three steps are illegible"),
    ("the first situation", "0", INFERRED, "from fragments of both cards"),
    ("the mix m and the lead, at the start", "0", READ, ""),
    ("rounds between checks", str(CHECK_EVERY), INFERRED, "from a 1 and a gap"),
    ("m's step", str(HALF), INFERRED, "its direction is legible"),
    ("the lead after a check", "0", CHOSEN, "two steps are illegible"),
]


class Solved(NamedTuple):
    """P and Q are the calculator's and the human's chances of 1, and V is the human's value."""

    P: Fraction
    Q: Fraction
    V: Fraction
    saddle: bool


def solved(a: Fraction, b: Fraction, c: Fraction, d: Fraction) -> Solved:
    """The game as the program's second card solves it. Ties for the largest are accepted."""
    if max(b, c, d) > a:
        raise InputError("a must be the largest payoff; swap the rows or the columns to make it so")
    if d <= c:
        return Solved(Fraction(1), Fraction(0), c, True)
    if d <= b:
        return Solved(Fraction(1), Fraction(1), d, True)
    D = a + d - b - c
    return Solved((a - b) / D, (a - c) / D, (a * d - b * c) / D, False)


def draw(x: int) -> int:
    """The generator's next value. Keeping its seven decimals as a whole number is exact."""
    return MULTIPLIER * x % MODULUS


def checked(mix: Fraction, lead: Fraction) -> Fraction:
    """The mix after a check: halfway to whichever learner leads."""
    return (mix + (lead > 0)) * HALF if lead else mix


@dataclass(frozen=True)
class Calculator:
    """The machine between two rounds, with its `move` already chosen. It never changes."""

    payoffs: tuple[Fraction, ...]
    game: Solved
    x: int
    h: Fraction  # how often the human has played 1 of late
    t: Fraction  # the stochastic learner's chance of playing 1
    records: tuple[Fraction, ...]  # the behaviouristic learner's h for each situation
    situation: int = 0  # its last move, the human's, and the human's before, as binary digits
    mix: Fraction = Fraction(0)  # the chance that the behaviouristic learner plays
    lead: Fraction = Fraction(0)  # that learner's winnings less the other's, since the last check
    counter: int = CHECK_EVERY
    behaviouristic: bool = False
    move: int = 1
    score: Fraction = Fraction(0)  # the human's

    @classmethod
    def start(cls, n: int = 0, payoffs: tuple[object, ...] = (2, -1, -2, 1)) -> "Calculator":
        """A fresh machine. `n` is the number that the human types to stir the generator."""
        if not isinstance(n, Integral):
            raise InputError(f"n must be a whole number, not {quoted(n)}")
        if not isinstance(payoffs, tuple | list) or len(payoffs) != 4:
            raise InputError(f"the payoffs are four numbers (a, b, c, d), not {quoted(payoffs)}")
        exact = tuple(map(fraction, payoffs))
        game = solved(*exact)
        if game.V > 0:
            raise InputError(f"the game is unfair to it: it is worth {game.V} a round to the human")
        x = SEED * pow(MULTIPLIER, abs(int(n)) + 1, MODULUS) % MODULUS
        return cls(exact, game, x, game.Q, game.P, (game.Q,) * 8)._chosen()

    @property
    def reply(self) -> int:
        """The behaviouristic learner's move: 1 if its record leads it to expect too many zeros."""
        return int(self.records[self.situation] < self.game.Q)

    @property
    def chance_of_one(self) -> Fraction:
        """As seen by somebody who knows every register but the generator."""
        if self.game.saddle:
            return Fraction(1)
        return self.mix * self.reply + (1 - self.mix) * self.t

    def play(self, human: int) -> "Calculator":
        """The machine after the human has played 0 or 1 against its move."""
        if isinstance(human, bool) or not isinstance(human, Integral) or human not in (0, 1):
            raise InputError(f"play 0 or 1, not {quoted(human)}")
        y, s = int(human), self.situation
        won = self.payoffs[2 * self.move + y]
        h = CONSERVATISM * self.h + (1 - CONSERVATISM) * y
        return replace(
            self,
            h=h,
            t=(self.t + (HIGH_GOAL if h <= self.game.Q else LOW_GOAL)) * HALF,
            records=(*self.records[:s], (self.records[s] + y) * HALF, *self.records[s + 1 :]),
            situation=4 * self.move + 2 * y + s // 2 % 2,
            lead=self.lead + (-won if self.behaviouristic else won),
            score=self.score + won,
        )._chosen()

    def _chosen(self) -> "Calculator":
        if self.game.saddle:
            return self
        mix, lead, counter = self.mix, self.lead, self.counter - 1
        if counter == 0:
            mix, lead, counter = checked(mix, lead), Fraction(0), CHECK_EVERY
        x = draw(self.x)  # drawn even while the mix is 0
        behaviouristic = mix * MODULUS > x
        if not behaviouristic:
            x = draw(x)
        move = self.reply if behaviouristic else int(self.t * MODULUS > x)
        return replace(
            self, x=x, mix=mix, lead=lead, counter=counter, behaviouristic=behaviouristic, move=move
        )

    def __repr__(self) -> str:
        shown = {"h": self.h, "t": self.t, "mix": self.mix}
        registers = ", ".join(f"{name} = {float(value):.3f}" for name, value in shown.items())
        return f"<Calculator: {registers}, the human's score = {self.score}>"
