"""A symmetric game, played in random pairs within one population. What earns more spreads."""

from typing import TYPE_CHECKING

from hrcourse.common.lazy import on_demand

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


# Loaded on demand, so that playing against a population needs no sympy.
__getattr__ = on_demand(__name__, _HOMES)


def __dir__() -> list[str]:
    return __all__
