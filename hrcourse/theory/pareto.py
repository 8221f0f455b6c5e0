"""Comparing lists of payoffs, entry by entry."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from hrcourse.theory.inputs import require_numbers

Key = TypeVar("Key")
Vector = Sequence[Any]


def beats_everywhere(u: Vector, v: Vector) -> bool:
    """u is larger in every entry."""
    return all(x > y for x, y in zip(u, v, strict=True))


def beats(u: Vector, v: Vector) -> bool:
    """u is smaller in no entry, and larger in at least one."""
    return all(x >= y for x, y in zip(u, v, strict=True)) and list(u) != list(v)


def efficient(outcomes: Mapping[Key, Vector], weak: bool = False) -> list[Key]:
    """The options that no other beats; if weak, that no other beats everywhere."""
    require_numbers(x for outcome in outcomes.values() for x in outcome)
    improves = beats_everywhere if weak else beats
    return [k for k, v in outcomes.items() if not any(improves(u, v) for u in outcomes.values())]
