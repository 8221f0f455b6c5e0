"""Ready-made class experiments on payoff and risk."""

from hrcourse.play.protocol import Design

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
DESIGNS = [RISK, NEWCOMERS]
