"""A game's settings are a frozen dataclass. Fields made by `setting` get checks and a form."""

import dataclasses
from collections.abc import Mapping
from numbers import Integral
from typing import Any

from hrcourse.errors import InputError, quoted


def setting(default: int | bool, label: str, low: int = 0, high: int = 1000) -> Any:
    """A whole number within limits, or a switch if the default is True or False."""
    return dataclasses.field(default=default, metadata={"label": label, "low": low, "high": high})


def choice(default: str, label: str, options: Mapping[str, str], other: str) -> Any:
    """One of some values, each with its title, or a value of the user's own, titled `other`.

    It chooses what is played, so the menu shows it first. The game itself checks the value.
    """
    metadata = {"label": label, "options": options, "other": other}
    return dataclasses.field(default=default, metadata=metadata)


def choices(settings: Any) -> list[dict[str, Any]]:
    """The fields made by `choice`, described for a page."""
    described = []
    for field in dataclasses.fields(settings):
        if "options" in field.metadata:
            value, titles = getattr(settings, field.name), field.metadata["options"]
            options = [{"value": name, "title": title} for name, title in titles.items()]
            if value not in list(titles):
                options.insert(0, {"value": value, "title": field.metadata["other"]})
            described.append(
                {
                    "name": field.name,
                    "label": field.metadata["label"],
                    "options": options,
                    "chosen": [option["value"] for option in options].index(value),
                    "standard": value == field.default,
                }
            )
    return described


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
    """The fields made by `setting`, described for a page."""
    return [
        {
            "name": field.name,
            "value": getattr(settings, field.name),
            "default": field.default,
            "switch": isinstance(field.default, bool),
            **field.metadata,
        }
        for field in dataclasses.fields(settings)
        if "low" in field.metadata
    ]
