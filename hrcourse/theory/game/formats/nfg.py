"""Reads Gambit's .nfg format: a list of payoffs, or of outcomes and their numbers.

Cells are listed with the row player's action changing fastest.
"""

import re
from fractions import Fraction
from itertools import islice

from hrcourse.common.errors import InputError, quoted
from hrcourse.common.exact import fraction
from hrcourse.theory.game.formats.reading import PLAYERS, Reading, check_size, names

TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{}"]|[^\s{},"]+', re.DOTALL)
MAX_TOKENS = 20_000


def is_one(text: str) -> bool:
    return bool(re.search(r"[NE]FG\s*\d\s*[RD]", text[:200], re.IGNORECASE))


class Tokens:
    def __init__(self, text: str) -> None:
        self._text = text
        self._left = [*islice(TOKEN.finditer(text), MAX_TOKENS)][::-1]

    @property
    def next(self) -> str:
        return self._left[-1][0] if self._left else ""

    def fail(self, wanted: str) -> InputError:
        if not self._left:
            return InputError(f"the file ends where {wanted} should follow")
        line = self._text.count("\n", 0, self._left[-1].start()) + 1
        return InputError(f"line {line} has {quoted(self.next)} where {wanted} should be")

    def take(self, pattern: str, wanted: str) -> str:
        if not re.fullmatch(pattern, self.next, re.DOTALL | re.IGNORECASE):
            raise self.fail(wanted)
        return self._left.pop()[0]

    def brace(self, which: str) -> None:
        self.take(re.escape(which), f"a {which}")

    def string(self) -> str:
        text = self.take('".*"', "a name in quotation marks")[1:-1]
        return " ".join(re.sub(r'\\([\\"])', r"\1", text).split())

    def strings(self) -> list[str]:
        self.brace("{")
        found = []
        while self.next != "}":
            found.append(self.string())
        self.brace("}")
        return found

    def count(self, wanted: str, low: int, high: int = 10**9) -> int:
        if not re.fullmatch("[0-9]{1,9}", self.next) or not low <= int(self.next) <= high:
            raise self.fail(wanted)
        return int(self._left.pop()[0])

    def payoff(self) -> Fraction:
        try:
            number = fraction(self.next)
        except InputError:
            raise self.fail("a payoff") from None
        self._left.pop()
        return number


def parse(text: str) -> Reading:
    tokens = Tokens(text)
    if tokens.next.upper() == "EFG":
        raise InputError("this is a game tree (.efg); export it from Gambit as .nfg")
    tokens.take("NFG", "NFG")
    tokens.take("1", "the format's version, 1")
    tokens.take("[RD]", "R or D")
    tokens.string()
    players = tokens.strings()
    if len(players) != 2:
        raise InputError(f"the game has {len(players)} players, and only games of two can be read")
    rows, cols = _actions(tokens)
    if tokens.next.startswith('"'):
        tokens.string()
    m, n = len(rows), len(cols)
    if tokens.next == "{":
        outcomes = _outcomes(tokens)
        wanted = f"an outcome's number from 0 to {len(outcomes) - 1}"
        cells = [outcomes[tokens.count(wanted, 0, len(outcomes) - 1)] for _ in range(m * n)]
    else:
        cells = [(tokens.payoff(), tokens.payoff()) for _ in range(m * n)]
    if tokens.next:
        raise tokens.fail(f"the end of a {m}×{n} game")
    A, B = ([[cells[i + m * j][side] for j in range(n)] for i in range(m)] for side in (0, 1))
    named = names([name or default for name, default in zip(players, PLAYERS, strict=True)])
    return Reading(A, B, names(rows), names(cols), list(map(str, named)))


def _actions(tokens: Tokens) -> tuple[list[str], list[str]]:
    tokens.brace("{")
    if tokens.next == "{":
        rows, cols = tokens.strings(), tokens.strings()
        check_size(len(rows), len(cols))
        if not rows or not cols:
            raise InputError("each player needs at least one action")
    else:
        m, n = (tokens.count("a player's number of actions", 1) for _ in range(2))
        check_size(m, n)
        rows, cols = [""] * m, [""] * n
    tokens.brace("}")
    return rows, cols


def _outcomes(tokens: Tokens) -> list[tuple[Fraction, Fraction]]:
    """Outcome 0 is given by the format, and pays nothing."""
    outcomes = [(Fraction(0), Fraction(0))]
    tokens.brace("{")
    while tokens.next != "}":
        tokens.brace("{")
        tokens.string()
        outcomes.append((tokens.payoff(), tokens.payoff()))
        tokens.brace("}")
    tokens.brace("}")
    return outcomes
