"""The JSON that shows a bot's workings: panels of labelled gauges."""

from collections.abc import Iterable
from fractions import Fraction

from hrcourse.play.protocol import Json


def gauge(
    label: object, share: Fraction | float, mark: Fraction | None = None, active: bool = False
) -> Json:
    """A bar from 0 to 1, perhaps with a mark to compare it against."""
    return {
        "label": str(label),
        "share": round(float(share), 4),
        "mark": None if mark is None else float(mark),
        "active": active,
    }


def panel(title: str, about: str, gauges: Iterable[Json] = ()) -> Json:
    return {"title": title, "about": about, "gauges": list(gauges)}
