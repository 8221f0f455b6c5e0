"""The search for the mixture that most often lasts the whole game, when both players use it."""

from fractions import Fraction
from typing import Any

import numpy as np

from hrcourse.games.humble.dynamic.chain import Chain
from hrcourse.games.humble.dynamic.space import Array
from hrcourse.games.humble.rules import Settings
from hrcourse.play import settings as settings_of


def safest_mixture(**settings: Any) -> list[float]:
    """Chances for 0, 1, 2, … tokens. They are the peak reached by climbing from the even ones."""
    from scipy.optimize import minimize  # slow to load, and needed only here

    s = settings_of.build(Settings, settings)

    def cost(weights: Array) -> float:
        chances = dict(enumerate(map(Fraction, weights / weights.sum())))
        return -float(np.log(Chain(chances, chances, s, totals=False).outlook().completed + 1e-300))

    even = np.full(len(s.moves), 1 / len(s.moves))
    whole = {"type": "eq", "fun": lambda weights: weights.sum() - 1}
    found = minimize(cost, even, method="SLSQP", bounds=[(1e-9, 1)] * len(even), constraints=whole)
    return list(map(float, found.x / found.x.sum()))
