"""The bargaining game, put together for the hosts."""

from pathlib import Path

from hrcourse.games.bargaining import bots, designs, narration, rules, scene
from hrcourse.games.bargaining.settings import Settings
from hrcourse.play.protocol import Definition

HERE = Path(__file__).parent

GAME = Definition(
    name="bargaining",
    title="Bargaining by Manoeuvre",
    tagline="Divide a map without a word, and without knowing what the other side wants. "
    "New to it? Choose the tutorial.",
    rules=rules,
    settings=Settings,
    objectives=("Cents",),
    bots=bots.ROSTER,
    view_module=HERE / "view.js",
    stylesheet=HERE / "view.css",
    scene=scene.scene,
    instructions=narration.instructions,
    progress=scene.progress,
    theory=bots.theory,
    tally=designs.tally,
    designs=designs.DESIGNS,
    company=("reader", "cautious", "retaliator"),
    seconds=90,
    open_view=rules.open_view,
)
