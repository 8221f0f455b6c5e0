"""Numbers on their way to and from an explorer's page."""

import sympy as sp

from hrcourse.common.errors import InputError, quoted
from hrcourse.play.protocol import Json
from hrcourse.theory import inputs
from hrcourse.theory.game.tables import number


def share(message: Json, name: str, default: object) -> sp.Rational:
    """A number from 0 to 1 that the page sent."""
    given = message.get(name) if isinstance(message, dict) else None
    value = inputs.exact(default if given is None else given)
    if not 0 <= value <= 1:
        raise InputError(f"{name} lies between 0 and 1, unlike {quoted(given)}")
    return value


def shown(value: sp.Rational) -> Json:
    """A number to draw, to write exactly, and to read with its decimal."""
    text, decimal = number(value), number(f"{float(value):.3f}".rstrip("0"))
    sign = "=" if (1000 * value).is_Integer else "≈"
    reading = text if value.is_Integer else f"{text} {sign} {decimal.rstrip('.')}"
    return {"value": float(value), "text": text, "reading": reading}
