"""A sandbox for the decision module. The page sends its sliders, and Python decides exactly."""

from fractions import Fraction
from pathlib import Path

from hrcourse.common.errors import InputError
from hrcourse.games.military_chess.analysis import shown
from hrcourse.games.military_chess.example import example
from hrcourse.play.panel import Panel, imported
from hrcourse.play.protocol import Json

__all__ = ["veto_explorer"]

HERE = Path(__file__).parent
LIMITS = {"percent": (1, 60), "ruin": (-100, 10), "danger": (1, 100)}


def veto_explorer() -> Panel:
    """Change a rare loss, its chance and D, and see when the veto steps in."""
    return Panel(imported(HERE / "veto.js"), [HERE / "veto.css"], answer, "Veto explorer")


def answer(message: Json) -> Json:
    for name, (low, high) in LIMITS.items():
        value = message.get(name) if isinstance(message, dict) else None
        if type(value) is not int or not low <= value <= high:
            raise InputError(f"{name} must be a whole number from {low} to {high}")
    percent, ruin, danger = (message[name] for name in LIMITS)
    decision = example(Fraction(percent, 100), ruin, danger)
    low, high = LIMITS["percent"]
    across = [example(Fraction(k, 100), ruin, danger) for k in range(low, high + 1)]
    return {
        "limits": LIMITS,
        "values": {name: message[name] for name in LIMITS},
        "chances": [f"{float(chance):.0%}" for chance in decision.chances or ()],
        "rows": [
            row | {"E": shown(round(decision.expected[row["move"]], 2))}
            for _, row in sorted(decision.rows().items())
        ],
        "reasons": decision.reasons(),
        "cost": shown(
            round(max(decision.expected.values()) - decision.expected[decision.choice], 2)
        ),
        "strips": {
            "By expected value": [[*each.vetoed, each.choice][0] for each in across],
            "With the veto": [each.choice for each in across],
        },
    }
