"""Matrix games, put together for the hosts."""

from pathlib import Path

from hrcourse.games.matrix import bots, rules, scene
from hrcourse.play.protocol import Definition

HERE = Path(__file__).parent

GAME = Definition(
    name="matrix",
    title="Matrix games",
    tagline="One small table, many rounds, and an opponent who is watching your habits.",
    rules=rules,
    settings=rules.Settings,
    objectives=("Score",),
    bots=bots.ROSTER,
    view_module=HERE / "view.js",
    stylesheet=HERE / "view.css",
    scene=scene.scene,
    instructions=scene.instructions,
    progress=scene.progress,
    theory=bots.theory,
)
