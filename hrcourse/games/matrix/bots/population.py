"""A whole village as one bot. Each round a villager, drawn by lot, meets the other player.

Afterwards that villager thinks again, as in `theory.evolution.Population`. The other player counts
as one more member of the village, whose habit is the move that they have just made.
"""

from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import NamedTuple

from hrcourse.common.errors import InputError, quoted
from hrcourse.common.words import counted
from hrcourse.games.matrix.bots.gauges import gauge, panel
from hrcourse.games.matrix.bots.memory import Memory
from hrcourse.games.matrix.rules import Settings, View
from hrcourse.games.matrix.rules.board import Action
from hrcourse.games.matrix.ui.text import written
from hrcourse.play.bots import Bot
from hrcourse.play.protocol import Json
from hrcourse.theory.evolution import revision

STANDARD_SIZE, MAX_SIZE, MAX_ACTIONS = 8, 24, 6
MUTATION = Fraction(1, 10)
SETTLED = Fraction(3, 4)
CHARTED = 60  # rounds
ABOUT = "Each round you meet one of a village, who then reconsiders what to play."
Counts = tuple[int, ...]


class Meeting(NamedTuple):
    villager: int
    old_habit: int
    mutated: bool


class Village(NamedTuple):
    """A habit is an action's position. `censuses` counts them, at first and after each round."""

    habits: tuple[int, ...]
    censuses: tuple[Counts, ...]
    last: Meeting | None = None

    def lot(self, view: View) -> tuple[int, Random]:
        """Whom the coming round's meeting is with, and the generator for what comes of it."""
        rng = Random(f"{view.secret}/village/{len(self.censuses)}")
        return rng.randrange(len(self.habits)), rng


def even(actions: int) -> Counts:
    return (-(-STANDARD_SIZE // actions),) * actions


def _founded(counts: Counts) -> Village:
    return Village(tuple(k for k, count in enumerate(counts) for _ in range(count)), (counts,))


def _after(village: Village, view: View, mine: Action, theirs: Action) -> Village:
    villager, rng = village.lot(view)
    habits, actions = list(village.habits), range(len(view.moves))
    old, mutated = habits[villager], rng.random() < MUTATION
    others = list(village.censuses[-1])
    others[old] -= 1
    others[view.moves.index(theirs)] += 1
    choices = actions if mutated else revision.best_responses(view.role.mine, others, old)
    habits[villager] = rng.choice(choices)
    census = tuple(map(habits.count, actions))
    return Village(tuple(habits), (*village.censuses, census), Meeting(villager, old, mutated))


@lru_cache(maxsize=16)
def _memory(counts: Counts | None) -> Memory[Village]:
    return Memory(lambda view: _founded(counts or even(len(view.moves))), _after)


def village_of(view: View, counts: Counts | None = None) -> Village:
    return _memory(counts)(view)


def _bot(name: str, counts: Counts | None) -> Bot:
    def choose(view: View, rng: Random) -> Action:
        village = village_of(view, counts)
        return view.moves[village.habits[village.lot(view)[0]]]

    def refusal(settings: Settings, seat: int) -> str | None:
        role = settings.role(seat)
        if not role.is_symmetric or not 2 <= len(role.actions) <= MAX_ACTIONS:
            return f"a village needs a symmetric game with from 2 to {MAX_ACTIONS} actions"
        if counts and len(counts) != len(role.actions):
            return f"it has {len(counts)} numbers for {len(role.actions)} actions"
        return None

    return Bot(name, ABOUT, choose, refusal, lambda view: _hood(village_of(view, counts), view))


POPULATION = _bot("population", None)


def village(numbers: str) -> Bot:
    """The village that starts with so many on each action, as in "6 2"."""
    parts = numbers.replace(",", " ").split()
    counts = tuple(int(part) for part in parts if part.isdecimal() and len(part) < 4)
    if not 2 <= len(counts) == len(parts) <= MAX_ACTIONS or not 1 <= sum(counts) <= MAX_SIZE:
        raise InputError(
            f"a village is a whole number for each action, as in 6 2, with from 1 to {MAX_SIZE} "
            f"in all, not {quoted(numbers)}"
        )
    return _bot(f"village: {' '.join(map(str, counts))}", counts)


def example(settings: Settings) -> str:
    if POPULATION.refusal(settings, 1):
        return ""
    first, *rest = even(len(settings.role(1).actions))
    return " ".join(map(str, [2 * first, *rest]))


def _hood(village: Village, view: View) -> Json:
    """It tells of past meetings only, so the coming one stays secret."""
    census, table = village.censuses[-1], view.role.mine
    earned, low, high = revision.earnings(table, census), min(map(min, table)), max(map(max, table))
    bars = (
        gauge(action, (payoff - low) / (high - low or 1), active=payoff == max(earned))
        | {"text": f"{float(payoff):.3g}".replace("-", "−")}
        for action, payoff in zip(view.moves, earned, strict=True)
    )
    about = (
        "Whoever you meet then takes a best response to everybody else, you included. "
        f"But one time in {1 / MUTATION} they draw an action by lot."
    )
    return {
        "panels": [panel("What each action earns against the village, on average", about, bars)],
        "village": {
            "actions": view.moves,
            "habits": village.habits,
            "met": village.last.villager if village.last else None,
            "news": _news(village, view),
            "censuses": village.censuses[-CHARTED:],
            "ending": {"headline": _headline(census, view), "reason": _epilogue(village, view)}
            if view.score.over
            else None,
        },
    }


def _news(village: Village, view: View) -> str:
    if village.last is None:
        return "You will meet one of them, drawn by lot."
    villager, old, mutated = village.last
    was, now = view.moves[old], view.moves[village.habits[villager]]
    if was == now:
        return f"The one you met stays with {was}."
    return f"The one you met turns from {was} to {now}{', on a whim' * mutated}."


def _headline(census: Counts, view: View) -> str:
    if max(census) < SETTLED * sum(census):
        return "The village is divided"
    return f"The village has settled on {view.moves[census.index(max(census))]}"


def _epilogue(village: Village, view: View) -> str:
    first, last = (
        ", ".join(f"{n} on {a}" for a, n in zip(view.moves, census, strict=True) if n)
        for census in (village.censuses[0], village.censuses[-1])
    )
    played = zip(village.censuses, map(view.moves.index, view.theirs), strict=False)
    best = sum(revision.best_responses(view.role.mine, c, move) == [move] for c, move in played)
    return (
        f"You earned {written(view.score.totals[0 if view.seat else 1])}. "
        f"The village began with {first}, and ended with {last}. Your move was a best response "
        f"to it in {best} of {counted(view.score.rounds, 'round')}."
    )
