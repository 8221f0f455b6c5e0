"""A game's settings are a frozen dataclass. Fields made by `setting` get checks and a form."""

import dataclasses
from collections.abc import Mapping
from numbers import Integral
from typing import Any

from hrcourse.errors import InputError, quoted


def setting(default: int | bool, label: str, low: int = 0, high: int = 1000) -> Any:
    """A whole number within limits, or a switch if the default is True or False."""
    return dataclasses.field(default=default, metadata={"label": label, "low": low, "high": high})


def validate(settings: Any) -> None:
    """Call from __post_init__."""
    for field in form(settings):
        value, low, high = field["value"], field["low"], field["high"]
        called = f"{field['label']} ({field['name']})"
        if field["switch"]:
            if not isinstance(value, bool):
                raise InputError(f"{called} must be True or False, not {quoted(value)}")
        elif isinstance(value, bool) or not isinstance(value, Integral) or not low <= value <= high:
            raise InputError(
                f"{called} must be a whole number from {low} to {high}, not {quoted(value)}"
            )
        else:
            object.__setattr__(settings, field["name"], int(value))


def build(kind: type[Any], values: Mapping[str, Any]) -> Any:
    known = [field.name for field in dataclasses.fields(kind)]
    if not isinstance(values, Mapping):
        raise InputError(f"settings are names with values, not {quoted(values)}")
    for name in values:
        if name not in known:
            raise InputError(f"there is no setting {quoted(name)}; there are {', '.join(known)}")
    return kind(**values)


def form(settings: Any) -> list[dict[str, Any]]:
    """The adjustable fields, described for a page."""
    return [
        {
            "name": field.name,
            "value": getattr(settings, field.name),
            "default": field.default,
            "switch": isinstance(field.default, bool),
            **field.metadata,
        }
        for field in dataclasses.fields(settings)
        if "label" in field.metadata
    ]
