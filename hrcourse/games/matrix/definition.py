"""Matrix games, put together for the hosts."""

from dataclasses import replace
from pathlib import Path

from hrcourse.games.matrix import bots, rules
from hrcourse.games.matrix.ui import scene
from hrcourse.play.protocol import Definition, Design

UI = Path(__file__).parent / "ui"

RISK = Design(
    "Payoff or risk: two coordination games",
    {f"Game {number}": {"game": f"coordination-{number}", "rounds": 10} for number in (1, 2)},
    [
        "Before round 1, how likely did you think it that your partner would pick A? "
        "| under 20% | 20 to 40% | 40 to 60% | 60 to 80% | over 80%",
        "What decided your first pick?",
    ],
)
NEWCOMERS = Design(
    "Payoff or risk: each against a village",
    {f"Game {number}": {"game": f"coordination-{number}", "rounds": 30} for number in (1, 2)},
    ["Did you try to change the village's habit? | yes | no"],
    {"pairing": "bots", "opponent": "population"},
)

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
    instructions=scene.instructions,
    progress=scene.progress,
    theory=bots.theory,
    designs=[RISK, NEWCOMERS],
)

# The same game and records, with a menu that leads to a population.
VILLAGE = replace(
    GAME,
    title="The village",
    tagline="Eight neighbours, two ways to agree. Can one newcomer change their habits?",
    company=["population"],
)
