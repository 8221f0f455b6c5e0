"""Reading numbers exactly. Text is parsed, never evaluated."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real

from hrcourse.errors import InputError, quoted

MAX_CHARACTERS = 200
# The exponent is short because 1e999999999 would take minutes to write out.
NUMBER = re.compile(r"[-+]?(\d+/\d+|(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?)")


def fraction(value: object) -> Fraction:
    """The exact number that an integer, fraction, float or text such as "3/7" stands for."""
    if isinstance(value, Rational) and not isinstance(value, bool):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, str | Decimal):
        return _from_text(str(value))
    if isinstance(value, Real) and not isinstance(value, bool):
        return _from_float(float(value))
    raise InputError(f"{quoted(value)} is not a number")


def _from_text(text: str) -> Fraction:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"a number may have at most {MAX_CHARACTERS} characters")
    cleaned = re.sub(r"\s*/\s*", "/", text.strip().replace("−", "-"))
    if not NUMBER.fullmatch(cleaned):
        raise InputError(f"{quoted(text)} is not a number such as 2, -0.5 or 3/7")
    try:
        return Fraction(cleaned)
    except ZeroDivisionError:
        raise InputError(f"{quoted(text)} divides by zero") from None


def _from_float(number: float) -> Fraction:
    """What was typed to make this float: 0.1 is 1/10, and the result of 3/7 is 3/7."""
    if math.isnan(number):
        raise InputError("NaN is not a number")
    if math.isinf(number):
        raise InputError("infinity is not a finite number")
    is_short_decimal = float(f"{number:.12g}") == number
    simple = Fraction(number).limit_denominator(10**6)
    return simple if not is_short_decimal and float(simple) == number else Fraction(repr(number))
