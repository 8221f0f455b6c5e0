"""The best-response explorer: the money game with two moves, from any pair of mixtures."""

from functools import cache

import sympy as sp

from hrcourse.common.errors import InputError, quoted
from hrcourse.games.humble import analysis
from hrcourse.games.humble.explorers.common import share, shown
from hrcourse.play.protocol import Json
from hrcourse.theory import Game, inputs

LOW_MOVES = (0, 2, 4)
TURNS = 24
NUDGE = sp.Rational(1, 100)


@cache
def _games(low: int) -> tuple[Game, Game, sp.Rational]:
    money = analysis.money_game()
    small = money.restrict([low, low + 1])
    return money, small, analysis.mixed_chance(small)


def answer(message: Json) -> Json:
    """A chance that the page leaves out is the equilibrium's, which no slider could hit."""
    low = message.get("low", 0)
    if low not in LOW_MOVES:
        raise InputError(f"the lower move is one of {LOW_MOVES}, not {quoted(low)}")
    money, small, level = _games(int(low))
    nudged = level + NUDGE * sp.sign(inputs.exact(message.get("nudge", 0)))
    a, b = share(message, "a", nudged), share(message, "b", level)
    pace = share(message, "pace", "3/10")
    path = analysis.response_path(small, (a, b), pace, TURNS)
    against = {low: a, low + 1: 1 - a}
    best, best_of_all = small.best_responses("B", against), money.best_responses("B", against)
    return {
        "low": low,
        "pairs": LOW_MOVES,
        "level": shown(level),
        "a": shown(a),
        "b": shown(b),
        "pace": shown(pace),
        "path": [[float(x), float(y)] for x, y in path],
        "story": _story(small, path),
        "earnings": [
            {"move": move, "allowed": move in small.cols, "best": move in best, **shown(earned)}
            for move, earned in money.earnings("B", against).items()
        ],
        "temptation": ""
        if set(best) & set(best_of_all)
        else f"With all six moves allowed, B would do better still by showing {best_of_all[0]}.",
    }


def _story(game: Game, path: list[analysis.Point]) -> str:
    row, col = ([chance, 1 - chance] for chance in path[-1])
    if game.is_equilibrium(row, col):
        a, b = game.payoffs(row, col)
        gains = f"{a} each" if a == b else f"{a} and {b}"
        opening = "This is" if path[0] == path[-1] else "They arrive at"
        return (
            f"{opening} an equilibrium: nobody gains by moving. They earn {gains}, in yen a round."
        )
    (i, *_), (j, *_) = game.best_responses("A", col), game.best_responses("B", row)
    if not game.is_equilibrium(i, j):
        return f"After {TURNS} turns both are still heading the same way. Try a faster pace."
    gains = " and ".join(map(str, game[i, j]))
    return f"They drift to the corner where A shows {i} and B shows {j}, and earn {gains} yen."
