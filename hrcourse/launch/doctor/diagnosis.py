"""Defines what each of the doctor's checks reports."""

from typing import NamedTuple

FINE, NOTE, FAULT = "ok", "note", "FAULT"


class Diagnosis(NamedTuple):
    """A fault stops something from working. A note matters only to some uses."""

    level: str
    text: str
    remedy: str = ""


def last_line(error: BaseException) -> str:
    lines = str(error).strip().splitlines() or [""]
    return f"{type(error).__name__}: {lines[-1]}"[:300].removesuffix(": ")
