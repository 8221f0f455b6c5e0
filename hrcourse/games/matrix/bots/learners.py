"""Fictitious play and the predictor, as bots."""

from collections import Counter
from random import Random

from hrcourse.games.matrix.bots.gauges import gauge, panel
from hrcourse.games.matrix.bots.memory import Memory
from hrcourse.games.matrix.bots.predictor import EXPERTS, Predictor
from hrcourse.games.matrix.bots.simple import by_lot
from hrcourse.games.matrix.rules import View
from hrcourse.games.matrix.rules.board import Action
from hrcourse.play.bots import Bot
from hrcourse.play.protocol import Json


def _fictitious(view: View, rng: Random) -> Action:
    counts = Counter(view.theirs).items()
    earned = {a: sum(n * view.role.payoff(a, seen) for seen, n in counts) for a in view.moves}
    most = max(earned.values())
    return rng.choice([action for action in view.moves if earned[action] == most])


def _fictitious_hood(view: View) -> Json:
    counts, rounds = Counter(view.theirs), max(view.score.rounds, 1)
    shares = (gauge(action, counts[action] / rounds) for action in view.role.others)
    about = "It plays the best response to these shares, and breaks ties by lot."
    return {"panels": [panel("Your moves so far", about, shares)]}


FICTITIOUS_PLAY = Bot(
    "fictitious-play",
    "Counts all your moves so far, and plays the best response to that mixture (Brown, 1951).",
    _fictitious,
    hood=_fictitious_hood,
)


def _learn(predictor: Predictor, view: View, mine: Action, theirs: Action) -> Predictor:
    return predictor.learn(view.moves.index(mine), view.role.others.index(theirs))


predictor_of: Memory[Predictor] = Memory(lambda view: Predictor(view.role), _learn)


def _predictor_hood(view: View) -> Json:
    predictor = predictor_of(view)
    trusted = sorted(zip(predictor.weights, EXPERTS, strict=True), key=lambda pair: -pair[0])[:3]
    plan = zip(view.moves, predictor.mixture, view.role.maximin[1], strict=True)
    return {
        "panels": [
            panel(
                "Its forecast of your move",
                f"The average of {len(EXPERTS)} experts' forecasts.",
                map(gauge, view.role.others, predictor.forecast),
            ),
            panel(
                "The experts it trusts most",
                "Each looks for a different pattern.",
                (gauge(expert, weight) for weight, expert in trusted),
            ),
            panel(
                "Its own chances",
                f"The marks are the safe mixture. It strays as far as its budget allows, which "
                f"began at {predictor.stake:.3g} and is now {predictor.budget:.3g}.",
                (gauge(*entry) for entry in plan),
            ),
        ]
    }


PREDICTOR = Bot(
    "predictor",
    "Looks for many kinds of pattern at once, and bets on them only what it can afford to lose.",
    lambda view, rng: by_lot(view, predictor_of(view).mixture, rng),
    hood=_predictor_hood,
)
