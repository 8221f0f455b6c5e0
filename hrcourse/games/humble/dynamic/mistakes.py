"""What each move of a game against a machine cost, compared with the best move."""

from itertools import accumulate
from typing import NamedTuple

from hrcourse.common.errors import InputError
from hrcourse.games.humble import rules
from hrcourse.games.humble.bots.machines import Machine
from hrcourse.games.humble.dynamic.induction import Induction
from hrcourse.games.humble.rules import Score


class Choice(NamedTuple):
    """One round's move, the best one, and how much less the move was worth."""

    round: int
    move: int
    best: int
    cost: float


def choices(machine: Machine, aim: str, score: Score, seat: int) -> tuple[float, list[Choice]]:
    """The most that a seat could have won against a machine, and each of its moves judged."""
    s, first = score.settings, rules.start(score.settings, 0).score
    scores = list(
        accumulate(score.history, lambda old, r: rules.after(old, r.i, r.j), initial=first)
    )
    induction = Induction(machine, aim, s)
    minds = [induction.mind(before, seat) for before in scores[:-1]]
    if None in minds:
        raise InputError("the other side did not play as that bot would")
    judged, most = [], 0.0
    for stage in induction.stages():
        if stage.played < len(minds) and stage.mind == minds[stage.played]:
            worths = induction.worths(stage, scores[stage.played], seat)
            move, most = score.history[stage.played][:2][seat], max(worths)
            judged.append(Choice(stage.played + 1, move, worths.index(most), most - worths[move]))
    return most, judged[::-1]
