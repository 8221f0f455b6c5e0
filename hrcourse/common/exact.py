"""Reading numbers exactly. Text is parsed, never evaluated."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real

from hrcourse.common.errors import InputError, quoted

MAX_CHARACTERS = 200
# The exponent is short because 1e999999999 would take minutes to write out.
NUMBER = re.compile(r"[-+]?(\d+/\d+|(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?)")
# The most digits that people type into a float, and the relative error that arithmetic leaves.
DOUBLE = (14, Fraction("1e-13"))
CANCELLATION = Fraction("1e-9")  # the relative error left by subtracting far larger numbers
NARROW_FLOATS = {4: (6, Fraction("2e-7")), 2: (3, Fraction("1e-3"))}  # numpy's, by their bytes


def fraction(value: object) -> Fraction:
    """The exact number that an integer, fraction, float or text such as "3/7" stands for."""
    if isinstance(value, Rational) and not isinstance(value, bool):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, str | Decimal):
        return _from_text(str(value))
    if isinstance(value, Real) and not isinstance(value, bool):
        return _from_float(value)
    raise InputError(f"{quoted(value)} is not a number")


def whole(value: object, what: str, low: int, high: int) -> int:
    """An argument that must be a whole number within these limits."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(
            f"{what} must be a whole number from {low:,} to {high:,}, not {quoted(value)}"
        )
    return int(value)


def is_rounded_zero(number: Fraction, largest: Fraction | float) -> bool:
    """Whether it is what floats leave of 0.1 + 0.2 - 0.3: tiny, and too long to have been typed."""
    return abs(number) < min(largest / 10**14, Fraction(1)) and _rounded(number, 12) != number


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


def _from_float(number: Real) -> Fraction:
    """What was meant by a float: 0.1 is 1/10, 3/7 is 3/7, and 0.1 + 0.2 is 3/10."""
    if math.isnan(number):
        raise InputError("NaN is not a number")
    if math.isinf(number):
        raise InputError("infinity is not a finite number")
    narrow = NARROW_FLOATS.get(getattr(number, "itemsize", 8))
    written = Fraction(str(number if narrow else float(number)))  # the shortest that gives it back
    typed, slack = narrow or DOUBLE
    if written.denominator == 1 or _rounded(written, min(typed, 12)) == written:
        return written
    is_long = _rounded(written, typed) != written
    if is_long:  # too long to have been typed: undo the rounding
        # Any number is this near to some fraction, so only a far simpler one counts.
        denominator = math.isqrt(int(Fraction(1, 1000) / slack / abs(written))) or 1
        for near in (written.limit_denominator(denominator), _rounded(written, typed * 3 // 4)):
            if abs(near - written) <= slack * abs(written):
                return near
    if narrow:
        return written
    if float(simple := written.limit_denominator(10**6)) == float(number):
        return simple
    # 1000.1 - 1000 keeps the error of 1000.1. If it prints short by chance, its few bits show that.
    short = _rounded(written, 6)
    error, last_bit = abs(short - written), Fraction(1, float(number).as_integer_ratio()[1])
    is_residue = error <= CANCELLATION * min(abs(written), Fraction(100))
    return short if is_residue and (is_long or error <= 2 * last_bit) else written


def _rounded(number: Fraction, digits: int) -> Fraction:
    return Fraction(f"{float(number):.{digits}g}")
