"""Reads text such as "40%", "1 1/2" or "2p(1 - p)" as a number or formula, never running it."""

import re
import unicodedata
from collections.abc import Callable
from math import prod
from typing import NoReturn

import sympy as sp

from hrcourse.common.errors import InputError, quoted
from hrcourse.common.exact import MAX_CHARACTERS, fraction

MAX_BITS = 1000  # about as large as a float can be
MAX_BRACKETS = 20
FUNCTIONS: dict[str, Callable[[sp.Expr], sp.Expr]] = {
    "sqrt": lambda x: _power(x, sp.S.Half),
    "exp": lambda x: _power(sp.E, x),
    "log": sp.log,
    "ln": sp.log,
}
SIGNS = str.maketrans("−–×·÷⁄[]", "--**//()")
# Each pattern, in turn, is replaced by its plain spelling.
SPELLINGS = [
    (r"^\s*\w+\s*=", ""),
    (r"\b(sp|sympy|np|math)\.", ""),
    (r"per ?cent", "%"),
    (r"[$¥€£¢]|(?<![a-z])(yen|cents?|dollars?|points?|rounds?)\s*$", " "),
    (r"\*\*", "^"),
    ("√", " sqrt "),
]
MIXED = re.compile(r"(?<![\d.,/^])(\d+) +(\d+) */ *(\d+)(?![\d.,])")
# Each way of grouping digits, with its separator. Any comma that is left is a decimal point.
GROUPINGS = {
    r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?": ",",
    r"[1-9]\d{0,2}( \d{3})+([.,]\d+)?": " ",
    r"[1-9]\d{0,2}(\.\d{3})+,\d+": ".",
    r"\d+,\d+": "",
}
TOKEN = re.compile(r"\.?\d(?:[., ]?\d)*\.?(?:[eE][-+]?\d+)?|[^\W\d]+|\S")


def read(text: str) -> sp.Expr:
    if len(text) > MAX_CHARACTERS or text.count("(") > MAX_BRACKETS:
        limits = f"{MAX_CHARACTERS} characters and {MAX_BRACKETS} pairs of brackets"
        raise InputError(f"an answer in quotes may have at most {limits}")
    try:
        return _Parser(TOKEN.findall(_plain(text))).whole()
    except InputError as cause:
        raise InputError(f"{quoted(text)} cannot be read: {cause}") from None


def _plain(text: str) -> str:
    text = re.sub("[⁺⁻⁰¹²³⁴-⁹ⁿⁱᵃ-ᵛʰ-ʸˡˢˣᶜᶠᶻ]+", r"^(\g<0>)", text)
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    text = unicodedata.normalize("NFKC", text).translate(SIGNS)
    for pattern, spelling in SPELLINGS:
        text = re.sub(pattern, spelling, text, flags=re.IGNORECASE)
    return MIXED.sub(_mixed, text)


def _mixed(parts: re.Match[str]) -> str:
    whole, top, bottom = parts.groups()
    if int(top) >= int(bottom):
        raise InputError("it could mean two things; leave out the space, or put + in its place")
    return f"({whole}+{top}/{bottom})"


class _Parser:
    """Each method takes the tokens of one part of the grammar from the front of the list."""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = [*tokens, ""]

    def whole(self) -> sp.Expr:
        result = self.sum()
        if self.tokens[0]:
            self.refuse()
        _require_real(result)
        _require_small(_bits(result))
        return result

    def sum(self) -> sp.Expr:
        result = self.product()
        while self.tokens[0] in ("+", "-"):
            result += self.product()
        return result

    def product(self) -> sp.Expr:
        result = self.signed()
        while True:
            if self.take("/"):
                divisor = self.signed()
                self.require_end("1/(2p) or (1/2)p")
                if divisor == 0:
                    raise InputError("it divides by zero")
                result /= divisor
            elif self.take("*") or self.is_at_factor():
                result *= self.signed()
            else:
                return result

    def signed(self) -> sp.Expr:
        if self.take("-"):
            return -self.signed()
        self.take("+")
        base = self.atom()
        if self.take("%"):
            base /= 100
        return _power(base, self.signed()) if self.take("^") else base

    def atom(self) -> sp.Expr:
        token = self.tokens[0]
        if not (self.is_at_factor() or re.match(r"\.?\d", token)):
            self.refuse()
        del self.tokens[0]
        if token == "(":
            inside = self.sum()
            if not self.take(")"):
                self.refuse()
            return inside
        if token in FUNCTIONS:
            is_bare, argument = self.tokens[0] != "(", self.atom()
            if is_bare:
                self.require_end(f"{token}(2p) or {token}(2)p")
            return FUNCTIONS[token](argument)
        return sp.Symbol(token) if token.isidentifier() else _number(token)

    def take(self, token: str) -> bool:
        return self.tokens[0] == token and bool(self.tokens.pop(0))

    def is_at_factor(self) -> bool:
        """Whether what follows multiplies without a sign, as in 2p or p(1 - p)."""
        return self.tokens[0] == "(" or self.tokens[0].isidentifier()

    def require_end(self, examples: str) -> None:
        if self.is_at_factor():
            raise InputError(f"it could mean two things; add brackets, as in {examples}")

    def refuse(self) -> NoReturn:
        cause = f"{quoted(self.tokens[0])} is out of place" if self.tokens[0] else "it ends early"
        raise InputError(f"{cause}; write one number or formula, such as 3/7, 40% or sqrt(2)/2")


def _number(digits: str) -> sp.Rational:
    for pattern, separator in GROUPINGS.items():
        if re.fullmatch(pattern, digits):
            digits = digits.replace(separator, "").replace(",", ".")
            break
    return sp.Rational(fraction(digits))


def _power(base: sp.Expr, exponent: sp.Expr) -> sp.Expr:
    """The size is checked first, since 9^9^9 would take hours to write out."""
    _require_real(base + exponent)
    if exponent.free_symbols and exponent.has(sp.Pow, sp.Function):
        raise InputError("an exponent may hold only sums and products")
    _require_small(_bits(base) * _height(exponent))
    if base.is_number and exponent.is_number and not exponent.is_Integer:
        return base.evalf(30) ** exponent  # an exact root can be as slow as a huge power
    return base**exponent


def _bits(formula: sp.Expr) -> int:
    """Roughly how long it is when written out, with a small fraction for each symbol."""
    if formula.is_Rational:
        return (abs(formula.p) * formula.q).bit_length()
    if formula.is_Float:
        return _bits(sp.Integer(formula)) + 1
    if isinstance(formula, sp.Pow | sp.exp):
        return _bits(formula.base) * _height(formula.exp)
    return sum(map(_bits, formula.args)) or 10


def _height(exponent: sp.Expr) -> int:
    """A bound on its size, while its symbols lie between 0 and 1."""
    if exponent.is_number:
        return max(int(abs(exponent)), 1)
    parts = map(_height, exponent.args)
    return sum(parts) if exponent.is_Add else prod(parts)


def _require_real(formula: sp.Expr) -> None:
    if formula.has(sp.zoo, sp.nan, sp.I):
        raise InputError("it has no real value")


def _require_small(bits: int) -> None:
    if bits > MAX_BITS:
        raise InputError("it is too large")
