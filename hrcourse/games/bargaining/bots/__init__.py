"""The bots. All but `random` share one way of planning, and differ in their tempers."""

from collections.abc import Callable
from functools import partial
from random import Random

from hrcourse.games.bargaining.bots.plans import Temper
from hrcourse.games.bargaining.bots.tactics import Orders, chosen
from hrcourse.games.bargaining.rules import turns, tutorial
from hrcourse.games.bargaining.rules.board import members
from hrcourse.games.bargaining.rules.seat_view import View
from hrcourse.games.bargaining.rules.settings import Settings
from hrcourse.play.bots import Bot, Roster
from hrcourse.play.protocol import Move, Theory

CAUTIOUS = Temper(reach=0, modesty=40, respect=4, courtesy=8, pride=0, nerve=0.25, force=1)
AGGRESSIVE = Temper(0.5, 10, 0.5, 0, 6, 1.1, 2, guards=True, strikes="to coerce")
RETALIATOR = Temper(0, 40, 4, 0, 15, 0.7, 2, guards=True, strikes="to avenge")
READER = Temper(0, 20, 1.5, 16, 3, 0.6, 1, watches=True)


def at_random(view: View, rng: Random) -> Move:
    orders = Orders(view)
    orders.obey()
    if not orders.struck and rng.random() < (0.5 if view.offered else 0.15):
        return turns.ACCEPT if view.offered else turns.OFFER
    orders.lift(sum(1 << state for state in members(orders.allowed["lift"]) if rng.random() < 0.1))
    places = list(members(orders.allowed["place"]))
    for state in rng.choices(places, k=rng.randint(1, orders.may.pace)) if places else ():
        orders.place(state, 1)
        orders.challenged |= (rng.random() < 0.1) << state
    if rng.random() < 0.03:
        orders.strike(rng.choice(view.settings.rivals(view.me)), 1)
    return turns.written(orders.turn(), view.settings.board)


def _by_temper(temper: Temper, view: View, rng: Random) -> Move:
    return chosen(view, temper)


def _move(choose: Callable[[View, Random], Move], view: View, rng: Random) -> Move:
    """Standing in for somebody in the tutorial, any bot follows its script."""
    return tutorial.STEPS[view.turn - 1].move if view.settings.is_tutorial else choose(view, rng)


def _bot(name: str, about: str, temper: Temper | None = None) -> Bot:
    return Bot(name, about, partial(_move, partial(_by_temper, temper) if temper else at_random))


BOTS = [
    _bot("cautious", "Keeps to its own half, and fights only if much is at stake.", CAUTIOUS),
    _bot(
        "aggressive", "Claims widely, attacks for its prizes, and strikes if resisted.", AGGRESSIVE
    ),
    _bot("retaliator", "Claims little, but defends it, and repays every harm.", RETALIATOR),
    _bot("reader", "Infers your prizes from your moves, and gives way where you care.", READER),
    _bot("random", "Scatters chips by lot, and stops on a whim."),
]
ROSTER = Roster(BOTS, mysteries=[bot.name for bot in BOTS if bot.name != "random"])


def theory(settings: Settings) -> Theory:
    about = (
        "Theory picks no one outcome of this game. For comparison, all play like the reader bot."
    )
    return Theory(about, ROSTER.find("reader"), seats_alike=False, games=100)
