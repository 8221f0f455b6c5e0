"""After a game against a machine: the most that could have been won, and where it slipped away."""

from collections.abc import Sequence

from hrcourse.games.humble.bots.machines import MachineBot
from hrcourse.games.humble.rules import View
from hrcourse.play.bots import Bot
from hrcourse.play.protocol import Json, Reviewer

MAX_LISTED = 8
WORTH_A_MENTION = 0.05
QUESTIONS = {"The most points?": "points", "The most money?": "money"}


def questions(opponents: Sequence[Bot]) -> list[str]:
    return list(QUESTIONS) if opponents and isinstance(opponents[0], MachineBot) else []


def answer(question: str, view: View, opponents: Sequence[Bot]) -> Json:
    from hrcourse.games.humble.dynamic import mistakes  # loads numpy, so only when asked for

    (bot,), aim, score, seat = opponents, QUESTIONS[question], view.score, view.seat or 0
    assert isinstance(bot, MachineBot)
    most, choices = mistakes.choices(bot.machine(score.settings), aim, score, seat)
    won, unit = (score.points[seat], "points") if aim == "points" else (score.payout[seat], "yen")
    slips = [choice for choice in choices if choice.cost >= WORTH_A_MENTION]
    worst = sorted(sorted(slips, key=lambda choice: -choice.cost)[:MAX_LISTED])
    lost = sum(choice.cost for choice in choices)
    luck = won - (most - lost)
    lines = [f"Against {bot.name}, the best play wins {_amount(most)} {unit}. You won {won}."]
    if abs(luck) >= WORTH_A_MENTION or most != round(most):
        lines = [
            f"Against {bot.name}, the best play wins {_amount(most)} {unit} on average. You won "
            f"{won}: your choices cost {_amount(lost)}, and luck "
            f"{'gave you' if luck > 0 else 'cost'} {_amount(abs(luck))}."
        ]
    if not slips:
        lines.append("None of your moves gave anything away.")
    elif len(slips) > len(worst):
        lines.append(f"These are the costliest {len(worst)} of {len(slips)} slips.")
    rows = [[str(c.round), str(c.move), str(c.best), _amount(c.cost)] for c in worst]
    return {"text": " ".join(lines), "head": ["Round", "You showed", "Best", "Cost"], "rows": rows}


def _amount(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


REVIEWER = Reviewer(questions, answer)
