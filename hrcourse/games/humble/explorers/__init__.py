"""Sandboxes for Humble. The page sends its sliders; Python solves exactly, and answers."""

from collections.abc import Callable
from pathlib import Path

from hrcourse.games.humble.explorers import responses, survival, weights
from hrcourse.play.panel import Panel, imported
from hrcourse.play.protocol import Json

__all__ = ["best_response_explorer", "survival_explorer", "weights_explorer"]

HERE = Path(__file__).parent


def best_response_explorer() -> Panel:
    """Nudge a mixed equilibrium, and watch best responses carry the players away from it."""
    return _panel("responses.js", responses.answer, "Best-response explorer")


def weights_explorer() -> Panel:
    """Move through the λ-μ plane, and see the weighted game solved at each point."""
    return _panel("weights.js", weights.answer, "λ-μ explorer")


def survival_explorer() -> Panel:
    """Choose the players' mixtures, and see how long their games last."""
    return _panel("survival.js", survival.answer, "Survival explorer")


def _panel(module: str, answer: Callable[[Json], Json], title: str) -> Panel:
    return Panel(imported(HERE / module), [HERE / "explorers.css"], answer, title)
