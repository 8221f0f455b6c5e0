"""Humble in words: its rules, and how far a game has got."""

from hrcourse.common.words import counted
from hrcourse.games.humble.rules import PLAYING, Settings, View


def instructions(s: Settings) -> list[str]:
    early_end = ", or sooner if either capital falls to 0 or below" if s.bankruptcy else ""
    return [
        f"Each round, both players secretly choose from 0 to {s.tokens} tokens, and show them at "
        "the same moment. The tokens come back for the next round.",
        f"Whoever shows more wins the round, and scores the difference in points, up to "
        f"{s.most_points}. The player with more points at the end wins the game.",
        f"Money is the second aim. Each starts with a capital of ¥{s.capital}. The loser of a "
        f"round pays the winner ¥{s.stake}. After a draw, each pays ¥{s.draw_fee}, and "
        f"¥{s.token_fee} for each token shown, into the fund for next games.",
        f"Rewards are counted apart, and paid at the end: ¥{s.token_reward} for each token that "
        "you kept back in a round.",
        "A round is lucky if it is won by exactly one token, with an odd number. Its winner gets "
        f"an extra reward of ¥{s.lucky_winner}, and its loser ¥{s.lucky_loser}.",
        f"More than {s.lucky_limit} lucky rounds, or more than {s.streak_limit} in a row, make "
        "the game invalid: both players lose all their points and money.",
        f"The game ends after {counted(s.rounds, 'round')}{early_end}. You take home your capital "
        "and your rewards. No talking.",
    ]


def progress(view: View) -> str:
    score = view.score
    played = f"{score.rounds} of {counted(score.settings.rounds, 'round')}"
    return played if score.status == PLAYING else f"{played}, {score.status}"
