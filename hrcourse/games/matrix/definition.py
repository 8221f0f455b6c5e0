"""Brings together the rules, the bots and the view of matrix games."""

from dataclasses import replace
from pathlib import Path

from hrcourse.games.matrix import bots, designs, rules
from hrcourse.games.matrix.ui import scene, text
from hrcourse.play.protocol import Definition

UI = Path(__file__).parent / "ui"

GAME = Definition(
    name="matrix",
    order=2,
    title="Matrix games",
    tagline="One small table, many rounds, and an opponent who is watching your habits.",
    rules=rules,
    settings=rules.Settings,
    objectives=("Score",),
    bots=bots.ROSTER,
    view_module=UI / "view.js",
    stylesheet=UI / "view.css",
    scene=scene.scene,
    instructions=text.instructions,
    progress=text.progress,
    theory=bots.theory,
    designs=designs.DESIGNS,
)

# The same game and records, with a menu that leads to a population.
VILLAGE = replace(
    GAME,
    title="The village",
    tagline="Eight neighbours, two ways to agree. Can one newcomer change their habits?",
    company=["population"],
)
