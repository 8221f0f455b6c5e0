"""The judges of each sheet's exercises. Right answers are derived when an answer is checked."""

from importlib import import_module

from hrcourse.checks.exercise import Exercise
from hrcourse.common.errors import InputError, quoted

TITLES = {
    "00": "Start here",
    "01": "Humble shall be rewarded",
    "02": "Best responses and dominance",
    "03": "Zero-sum games",
    "04": "A calculator that learns to learn",
    "05": "Mixed equilibria",
    "06": "Two objectives",
    "07": "Repeated games",
    "08": "Survival",
    "09": "Teaching a partner",
    "10": "The Student's Dilemma",
    "11": "Risk dominance and evolution",
    "12": "Deciding in the dark",
    "13": "Bargaining by manoeuvre",
    "14": "Run your own experiment",
}


def exercises(number: str) -> dict[str, Exercise]:
    """A sheet's exercises by name, in order."""
    if number not in TITLES:
        raise InputError(f"there is no sheet {quoted(number)}; there are {', '.join(TITLES)}")
    found = vars(import_module(f"{__name__}.sheet{number}")).values()
    return {exercise.name: exercise for exercise in found if isinstance(exercise, Exercise)}
