"""A two-player game played again and again, with both players seeing every move.

The game of one round is the *stage game*. A payoff t rounds ahead counts δ^t times, where the
*discount factor* δ lies strictly between 0 and 1.
"""

from typing import TYPE_CHECKING

from hrcourse.common.lazy import on_demand
from hrcourse.theory.repeated.automaton import Automaton
from hrcourse.theory.repeated.usual import always, grim, tit_for_tat, trigger, win_stay_lose_shift

if TYPE_CHECKING:
    from hrcourse.theory.repeated.deviations import nash, one_deviation
    from hrcourse.theory.repeated.discounting import delta, payoffs
    from hrcourse.theory.repeated.finite import backward_induction
    from hrcourse.theory.repeated.folk import minmax, sustainable

__all__ = [
    "Automaton",
    "always",
    "backward_induction",
    "delta",
    "grim",
    "minmax",
    "nash",
    "one_deviation",
    "payoffs",
    "sustainable",
    "tit_for_tat",
    "trigger",
    "win_stay_lose_shift",
]
_HOMES = {
    "backward_induction": "finite",
    "delta": "discounting",
    "minmax": "folk",
    "nash": "deviations",
    "one_deviation": "deviations",
    "payoffs": "discounting",
    "sustainable": "folk",
}


# Loaded on demand, so that playing against an automaton needs no sympy.
__getattr__ = on_demand(__name__, _HOMES)


def __dir__() -> list[str]:
    return __all__
