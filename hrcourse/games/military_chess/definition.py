"""Military Chess, put together for the hosts."""

from pathlib import Path

from hrcourse.games.military_chess import advice, bots, rules, scene, story
from hrcourse.games.military_chess.state import Settings
from hrcourse.play.protocol import Definition

HERE = Path(__file__).parent

GAME = Definition(
    name="military-chess",
    title="Military Chess",
    tagline="You can see every piece, and not one enemy rank. Find the flag.",
    rules=rules,
    settings=Settings,
    objectives=("Score", "Pieces left"),
    bots=bots.ROSTER,
    view_module=HERE / "view.js",
    stylesheet=HERE / "view.css",
    scene=scene.scene,
    instructions=story.instructions,
    progress=story.progress,
    theory=bots.theory,
    seconds=90,  # the set-up is a move too
    slow_bots=True,
    adviser=advice.adviser,
    open_view=rules.open_view,
    tally=scene.tally,
    company=("veto", "veto", "veto"),
)
