"""Humble in words and numbers, ready for view.js to draw. It is made from a View alone."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from hrcourse.common.words import counted, does
from hrcourse.games.humble import rules
from hrcourse.games.humble.rules import BANKRUPT, INVALID, PLAYING, Round, Score, Settings, View
from hrcourse.play.protocol import Json

SEATS = (0, 1)
Names = Sequence[str]


def scene(view: View, names: Names) -> Json:
    score, s = view.score, view.score.settings
    capitals = [
        list(accumulate((played.capital[seat] for played in score.history), initial=s.capital))
        for seat in SEATS
    ]
    return {
        "seat": view.seat,
        "tokens": s.tokens,
        "played": score.rounds,
        "rounds": s.rounds,
        "players": [
            {
                "name": names[seat],
                "points": score.points[seat],
                "capital": score.capital[seat],
                "capitals": capitals[seat],
                "rewards": score.rewards[seat],
                "chosen": view.chosen[seat],
            }
            for seat in SEATS
        ],
        "fund": score.fund,
        "lucky": {"count": score.lucky, "limit": s.lucky_limit},
        "streak": {"count": score.streak, "limit": s.streak_limit},
        "warning": _warning(score),
        # Flat lists, which are far quicker to send to a whole class than a table for each round.
        "sheet": {
            "shown": [n for played in score.history for n in played[:2]],
            "points": [n for played in score.history for n in played.points],
            "rewards": [n for played in score.history for n in played.rewards],
            "lucky": [k for k, played in enumerate(score.history) if played.lucky],
        },
        "last": _explain(score.history[-1], s, names) if score.history else None,
        "debrief": None if score.status == PLAYING else _debrief(score, names),
    }


def _warning(score: Score) -> str:
    s = score.settings
    if score.status == PLAYING and score.lucky == s.lucky_limit:
        return "One more lucky round would make the game invalid."
    if score.status == PLAYING and score.streak == s.streak_limit:
        return "If this round is lucky, the game is invalid."
    return ""


def _explain(played: Round, s: Settings, names: Names) -> Json:
    """One round's arithmetic."""
    shown = played.i, played.j
    high, low = max(shown), min(shown)
    winner = None if high == low else shown.index(high)
    if winner is None:
        verdict, scored = "A draw", "Nobody scores in a draw."
        fee = -played.capital[0]
        paid = f"Each pays the fund {s.draw_fee} + {s.token_fee} × {high} = {fee}."
    else:
        verdict = f"{does(names[winner], 'win')} the round"
        capped = f", but {s.most_points} is the most" if high - low > s.most_points else ""
        scored = f"{high} − {low} = {high - low}{capped}."
        paid = f"The loser pays the winner {s.stake}."
    kept = f"Tokens kept: {s.tokens - played.i} and {s.tokens - played.j}"
    kept += "." if s.token_reward == 1 else f", at {s.token_reward} each."
    if played.lucky:
        kept += (
            f" Lucky, since {high} is odd and wins by one: {s.lucky_winner} more for the winner, "
            f"{s.lucky_loser} more for the loser."
        )
    return {
        "shown": shown,
        "winner": winner,
        "lucky": played.lucky,
        "verdict": verdict,
        "lines": [
            {"label": "Points", "values": played.points, "why": scored},
            {"label": "Capital", "values": played.capital, "why": paid},
            {"label": "Rewards", "values": played.rewards, "why": kept},
        ],
    }


def _debrief(score: Score, names: Names) -> Json:
    s = score.settings
    shown = [Counter(played[seat] for played in score.history) for seat in SEATS]
    return {
        "headline": _headline(score, names),
        "reason": _reason(score, names),
        "accounts": [
            {"label": label, "values": values} for label, values in _accounts(score).items()
        ],
        "payout": score.payout,
        "habits": [[shown[seat][move] for move in s.moves] for seat in SEATS],
        "remarks": _remarks(score, names),
    }


def _headline(score: Score, names: Names) -> str:
    if score.status == INVALID:
        return "Too lucky: the game is invalid"
    high, low = max(score.points), min(score.points)
    if high == low:
        return f"Level on {counted(high, 'point')} each"
    return f"{does(names[score.points.index(high)], 'win')}, {counted(high, 'point')} to {low}"


def _reason(score: Score, names: Names) -> str:
    s, when = score.settings, f"Round {score.rounds}"
    if score.status == INVALID:
        if score.lucky > s.lucky_limit:
            many, limit = counted(score.lucky, "lucky round"), s.lucky_limit
        else:
            many, limit = f"{counted(score.streak, 'lucky round')} in a row", s.streak_limit
        return f"{when} made {many}, and the limit is {limit}. All points and money are void."
    if score.status == BANKRUPT:
        broke = " and ".join(names[seat] for seat in SEATS if score.capital[seat] <= 0)
        return f"{broke} ran out of capital in round {score.rounds} of {s.rounds}."
    return f"The game ran its full {counted(s.rounds, 'round')}."


def _accounts(score: Score) -> dict[str, list[int]]:
    """Where each player's money came from. The lines add up to the payout."""
    s, history = score.settings, score.history
    kept = [sum(rules.reward_for_keeping(r.j if k else r.i, s) for r in history) for k in SEATS]
    lines = {
        "Starting capital": [s.capital, s.capital],
        "Rounds won and lost": [sum(r.capital[k] for r in history if r.i != r.j) for k in SEATS],
        "Paid to the fund": [sum(r.capital[k] for r in history if r.i == r.j) for k in SEATS],
        "Tokens kept": kept,
        "Lucky bonuses": [score.rewards[k] - kept[k] for k in SEATS],
    }
    if score.status == INVALID:
        lines["Forfeited"] = [-score.capital[k] - score.rewards[k] for k in SEATS]
    return lines


def _remarks(score: Score, names: Names) -> list[str]:
    """Facts about this game, and a question. What they mean is for the lessons to say."""
    history = score.history
    wins = sum(r.i > r.j for r in history), sum(r.j > r.i for r in history)
    remarks = [
        f"{names[0]} won {counted(wins[0], 'round')} and {names[1]} won {wins[1]}, with "
        f"{counted(score.rounds - sum(wins), 'draw')} and {counted(score.lucky, 'lucky round')}."
    ]
    points_lead, money_lead = (a - b for a, b in (score.points, score.payout))
    if points_lead * money_lead < 0:
        richer = names[0 if money_lead > 0 else 1]
        remarks.append(f"{richer} scored fewer points, yet took home more money.")
    elif points_lead == 0 and money_lead:
        remarks.append(f"{names[0 if money_lead > 0 else 1]} did better on the second aim, money.")
    return [*remarks, "What would you do differently in another game?"]
