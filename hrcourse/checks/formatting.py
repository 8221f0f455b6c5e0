"""Writes values in messages: a student's as they were typed, and others as people write them."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import islice
from typing import Any

import sympy as sp

from hrcourse.common.errors import quoted

MAX_CHARACTERS = 300


def typed(answer: Any) -> str:
    """13.51 stays 13.51, and "40%" stays "40%". Python has made a float of 3/7, which is undone."""
    text = _written(answer, str)
    return text[:MAX_CHARACTERS] + "…" * (len(text) > MAX_CHARACTERS)


def shown(value: Any) -> str:
    """A value that was worked out. Somebody who typed 0.486 would not know it as 243/500."""
    return _written(value, _readable)


def _written(value: Any, fraction: Callable[[Any], str]) -> str:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        entries = (f"{quoted(key)}: {_written(x, fraction)}" for key, x in value.items())
        return f"{{{', '.join(entries)}}}"
    if isinstance(value, list | tuple | set | frozenset):
        inside = ", ".join(_written(x, fraction) for x in islice(value, MAX_CHARACTERS))
        return f"({inside})" if isinstance(value, tuple) else f"[{inside}]"
    if isinstance(value, float | sp.Float):
        return _from_float(float(value))
    if type(value) is int or isinstance(value, Fraction | sp.Rational):
        is_short = abs(value.numerator) * value.denominator < 10**40
        return fraction(value) if is_short else str(sp.Rational(value).evalf(10))
    return repr(value) if isinstance(value, str) else str(value)


def _from_float(number: float) -> str:
    decimal = f"{number:.12g}"
    if float(decimal) == number or not abs(number) < 10**6:
        return decimal
    simple = Fraction(number).limit_denominator(1000)
    return str(simple) if abs(simple - number) < 1e-14 and simple.denominator % 10 else decimal


def _readable(number: Any) -> str:
    under = number.denominator
    is_decimal = under > 10**4 or (under >= 10 and 10**4 % under == 0 and under % 5 == 0)
    return f"{float(number):.10g}" if is_decimal else str(number)
