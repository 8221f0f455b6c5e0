"""A symmetric game, played in random pairs within one population. What earns more spreads."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hrcourse.theory.evolution.finite import Population
    from hrcourse.theory.evolution.flow import basins, replicator
    from hrcourse.theory.evolution.stability import invader, stable_strategies

__all__ = ["Population", "basins", "invader", "replicator", "stable_strategies"]
_HOMES = {
    "Population": "finite",
    "basins": "flow",
    "invader": "stability",
    "replicator": "flow",
    "stable_strategies": "stability",
}


def __getattr__(name: str) -> object:
    # Loaded on demand, so that playing against a population needs no sympy.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
