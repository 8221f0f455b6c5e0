"""The classic strategies for repeated games, stated for any table.

To *cooperate* is to play one's part of the deal. To *punish* is to hold the other's best payoff as
low as one action can. In the prisoner's dilemma both words have their usual meanings.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from random import Random

from hrcourse.games.matrix.rules import Settings, View
from hrcourse.games.matrix.rules.board import Action, Role
from hrcourse.play.bots import Bot

FORGIVENESS = 1 / 3


@lru_cache(maxsize=32)
def deal(role: Role) -> tuple[Action, Action]:
    """The cell with the largest total; in a symmetric game, among those where both do the same."""
    cells = list(product(range(len(role.actions)), range(len(role.others))))
    fair = [(i, j) for i, j in cells if i == j or not role.is_symmetric]
    i, j = max(fair, key=lambda at: role.mine[at[0]][at[1]] + role.theirs[at[0]][at[1]])
    return role.actions[i], role.others[j]


def punishment(role: Role) -> Action:
    return role.actions[min(range(len(role.actions)), key=lambda i: max(role.theirs[i]))]


def _tit_for_tat(view: View, rng: Random) -> Action:
    return view.theirs[-1] if view.score.history else deal(view.role)[0]


def _generous(view: View, rng: Random) -> Action:
    return deal(view.role)[0] if rng.random() < FORGIVENESS else _tit_for_tat(view, rng)


def _suspicious(view: View, rng: Random) -> Action:
    return view.theirs[-1] if view.score.history else punishment(view.role)


def _tit_for_two_tats(view: View, rng: Random) -> Action:
    mine, expected = deal(view.role)
    recent = view.theirs[-2:]
    return punishment(view.role) if len(recent) == 2 and expected not in recent else mine


def _grim(view: View, rng: Random) -> Action:
    mine, expected = deal(view.role)
    return mine if set(view.theirs) <= {expected} else punishment(view.role)


def _win_stay_lose_shift(view: View, rng: Random) -> Action:
    if not view.score.history:
        return deal(view.role)[0]
    payoffs = [payoff for row in view.role.mine for payoff in row]
    won = view.payoffs[-1] * len(payoffs) > sum(payoffs)
    return view.moves[(view.moves.index(view.mine[-1]) + (not won)) % len(view.moves)]


def _cannot_copy(settings: Settings, seat: int) -> str | None:
    role = settings.role(seat)
    return None if set(role.others) <= set(role.actions) else "it cannot copy the other's actions"


def _cannot_punish(settings: Settings, seat: int) -> str | None:
    role = settings.role(seat)
    if role.is_opposed or deal(role)[0] == punishment(role):
        return "this game has no cooperation that it could withdraw"
    return None


def _cannot_do_both(settings: Settings, seat: int) -> str | None:
    return _cannot_copy(settings, seat) or _cannot_punish(settings, seat)


def _fixed(pick: Callable[[Role], Action]) -> Callable[[View, Random], Action]:
    return lambda view, rng: pick(view.role)


BOTS = [
    Bot("tit-for-tat", "Copies your last move. It opens kindly.", _tit_for_tat, _cannot_copy),
    Bot(
        "generous-tit-for-tat",
        "Copies your last move, but one time in three it cooperates whatever you did.",
        _generous,
        _cannot_do_both,
    ),
    Bot(
        "suspicious-tit-for-tat",
        "Opens by punishing you, then copies your last move.",
        _suspicious,
        _cannot_do_both,
    ),
    Bot(
        "tit-for-two-tats",
        "Cooperates, unless you have let it down twice running.",
        _tit_for_two_tats,
        _cannot_punish,
    ),
    Bot("grim", "Cooperates until you let it down once, and never again.", _grim, _cannot_punish),
    Bot(
        "win-stay-lose-shift",
        "Repeats a move that paid more than the average of its table, and changes any other.",
        _win_stay_lose_shift,
    ),
    Bot("cooperator", "Always cooperates.", _fixed(lambda role: deal(role)[0]), _cannot_punish),
    Bot("defector", "Never cooperates.", _fixed(punishment), _cannot_punish),
]
