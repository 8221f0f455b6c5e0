"""The survival explorer: the Markov chain, run afresh for each pair of mixtures."""

from fractions import Fraction
from functools import lru_cache

from hrcourse.common.errors import InputError
from hrcourse.games.humble.bots import mixtures
from hrcourse.games.humble.bots.mixtures import Chances
from hrcourse.games.humble.dynamic import chain
from hrcourse.games.humble.rules import Settings
from hrcourse.play.protocol import Json

MOVES = Settings().moves
MAX_WEIGHT = 60  # of a preset, on sliders that go to 100
PRESETS = {
    "Table 7": mixtures.spread(),
    "Even": dict.fromkeys(MOVES, Fraction(1, len(MOVES))),
    "0 and 1": mixtures.levelling(0, 1),
    "4 and 5": mixtures.levelling(4, 5),
}


def _chances(weights: Json) -> list[Fraction]:
    if not isinstance(weights, list) or not all(type(w) is int and w >= 0 for w in weights):
        raise InputError("weights are whole numbers, and none is negative")
    if not any(weights):
        raise InputError("at least one move needs some weight")
    return [Fraction(weight, sum(weights)) for weight in weights]


def _weights(chances: Chances) -> list[int]:
    return [round(MAX_WEIGHT * chances.get(m, 0) / max(chances.values())) for m in MOVES]


@lru_cache(maxsize=64)
def _outlook(p: tuple[Fraction, ...], q: tuple[Fraction, ...]) -> chain.Outlook:
    return chain.outlook(p, q, {})


def answer(message: Json) -> Json:
    """A preset is worked out for its exact chances, which the sliders can only come near."""
    if preset := PRESETS.get(message.get("preset")):
        weights = [_weights(preset)] * 2
        chances = [[preset.get(move, Fraction(0)) for move in MOVES]] * 2
    else:
        weights = message["weights"]
        chances = list(map(_chances, weights))
    outlook = _outlook(*map(tuple, chances))
    return {
        "presets": list(PRESETS),
        "weights": weights if preset else None,
        "chances": [list(map(float, mixture)) for mixture in chances],
        "survival": outlook.survival,
        "invalid": outlook.invalid_by,
        "ends": [outlook.completed, outlook.invalid, outlook.bankrupt],
        "rounds": outlook.rounds,
        "points": outlook.points,
        "payout": outlook.payout,
    }
