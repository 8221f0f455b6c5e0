"""The trust explorer. The page sends a symmetric game and a population; Python answers."""

from pathlib import Path

from hrcourse.games.matrix.trust.report import answer
from hrcourse.play.panel import Panel, imported

__all__ = ["trust_explorer"]

HERE = Path(__file__).parent


def trust_explorer() -> Panel:
    """Change four payoffs, and see what a careful player and an evolving population make of it."""
    return Panel(imported(HERE / "trust.js"), [HERE / "trust.css"], answer, "Trust explorer")
