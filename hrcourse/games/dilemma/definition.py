"""The Student's Dilemma, put together for the hosts."""

from pathlib import Path

from hrcourse.games.dilemma import board, bots, debrief, rules, scene, story
from hrcourse.play.protocol import Definition

HERE = Path(__file__).parent

GAME = Definition(
    name="dilemma",
    title="The Student's Dilemma",
    tagline="A group project, a tournament and a sofa. Nobody wins, so what do you want?",
    rules=rules,
    settings=board.Settings,
    objectives=("Steps", "Project", "Game", "Slack"),
    bots=bots.ROSTER,
    view_module=HERE / "view.js",
    stylesheet=HERE / "view.css",
    scene=scene.scene,
    instructions=story.instructions,
    progress=story.progress,
    theory=bots.theory,
    tally=debrief.tally,
    designs=debrief.DESIGNS,
    questions=debrief.QUESTIONS,
    reflection=debrief.reflection,
    company=("reciprocator", "slacker", "maximiser", "punisher", "cooperator"),
    open_view=rules.open_view,
)
