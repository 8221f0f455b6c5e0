"""A matrix game in words and numbers, ready for view.js to draw. It is made from a View alone."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

from hrcourse.common.words import counted, does
from hrcourse.games.matrix import habits, luck
from hrcourse.games.matrix.rules import Score, View
from hrcourse.games.matrix.ui.text import written
from hrcourse.play.protocol import Json

SEATS = (0, 1)
RECENT = 12
MIN_TO_JUDGE = 10
Names = Sequence[str]


def scene(view: View, names: Names) -> Json:
    score, s = view.score, view.score.settings
    row = s.classic.board.roles[0]
    return {
        "title": s.classic.title,
        "seat": view.seat,
        "played": score.rounds,
        "rounds": None if s.uncertain else s.rounds,
        "players": [
            {
                "name": names[seat],
                "role": s.role(seat).name,
                "side": s.side(seat),
                "actions": s.role(seat).actions,
                "total": written(score.totals[seat]),
                "chosen": view.chosen[seat],
            }
            for seat in SEATS
        ],
        "zeroSum": row.is_zero_sum,
        "payoffs": [
            [[written(a), written(b)] for a, b in zip(*lines, strict=True)]
            for lines in zip(row.mine, row.theirs, strict=True)
        ],
        "recent": [
            {"moves": played.moves, "payoffs": [written(x, "+") for x in played.payoffs]}
            for played in score.history[-RECENT:]
        ],
        "debrief": _debrief(score, view.seat, names) if score.over else None,
    }


def _debrief(score: Score, viewer: int | None, names: Names) -> Json:
    totals, opposed = score.totals, score.settings.role(0).is_opposed
    leader = None if totals[0] == totals[1] else totals.index(max(totals))
    ahead = "Level at the end" if leader is None else f"{does(names[leader], 'finish')} ahead"
    judged = SEATS if viewer is None else (viewer,)
    return {
        "headline": ahead,
        "reason": f"After {counted(score.rounds, 'round')}: {names[0]} {written(totals[0])}, "
        f"{names[1]} {written(totals[1])}.",
        "chart": _funnel(score, judged[0]) if opposed else _race(score),
        "verdict": _luck(score, judged[0], names[judged[0]]) if opposed else _totals(score),
        "habits": [_habits(score, seat, names[seat]) for seat in judged],
    }


def _funnel(score: Score, seat: int) -> Json:
    totals, means, spreads = luck.luck(score, seat)
    band = [[float(m) - 2 * s, float(m) + 2 * s] for m, s in zip(means, spreads, strict=True)]
    return {"lines": [{"seat": seat, "totals": list(map(float, totals))}], "band": band}


def _race(score: Score) -> Json:
    lines = [
        {
            "seat": seat,
            "totals": list(accumulate((float(r.payoffs[seat]) for r in score.history), initial=0)),
        }
        for seat in SEATS
    ]
    return {"lines": lines, "band": None}


def _luck(score: Score, seat: int, name: str) -> str:
    result = luck.luck(score, seat)
    mean, total = written(result.means[-1]), written(result.totals[-1])
    scored = f"{name} scored {total}."
    if result.distance is None:
        return f"{scored} The safest play would have scored exactly {mean} against the same moves."
    scored += (
        f" Drawing moves from the safest mixture would score about {mean}, give or take "
        f"{result.spreads[-1]:.3g}."
    )
    if score.rounds < MIN_TO_JUDGE:
        return f"{scored} So few rounds cannot tell skill from luck."
    way = "above" if result.distance > 0 else "below"
    gap = f"{scored} That is {abs(result.distance):.1f} standard deviations {way} it"
    if result.chance > 0.05:
        return (
            f"{gap}, which is well within luck."
            if result.chance > 0.2
            else f"{gap}: it could be luck."
        )
    rarity = (
        f"about once in {1 / result.chance:.0f}" if result.chance > 0.001 else "under once in 1000"
    )
    return f"{gap}. Luck alone strays so far {rarity} games."


def _totals(score: Score) -> str:
    role = score.settings.role(0)
    rows = zip(role.mine, role.theirs, strict=True)
    most = max(a + b for row in rows for a, b in zip(*row, strict=True))
    return (
        f"This game is not zero-sum, so being ahead matters less than the size of a total. "
        f"Together the players made {written(sum(score.totals, Fraction(0)))}, and the most that "
        f"they could have made is {written(most * score.rounds)}."
    )


def _habits(score: Score, seat: int, name: str) -> Json:
    who = "you" if name == "You" else name
    if found := habits.habits(score, seat, who):
        lines = [
            f"{habit} In those rounds {who} scored {written(habit.payoff)}." for habit in found
        ]
        return {"title": f"What gave {who} away", "lines": lines}
    # A favourite move counts as a habit only where the other can exploit it.
    favourite = "favourite move, " * score.settings.role(seat).is_opposed
    lines = [f"No {favourite}reaction or cycle stands out from chance."]
    nearest = habits.suspects(score, seat, who)[:1]
    lines += [f"The nearest thing to one: {habit}" for habit in nearest if habit.evidence > 1]
    return {"title": f"Nothing clearly gave {who} away", "lines": lines}
