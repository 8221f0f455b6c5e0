"""The partners of Wierzbicki's §2.4, who take turns to win.

They share one convention. Whoever lost the last round is *due* to win the next, so shows high
while the other shows 0. After a draw nobody is due, and both move by lot. Each bot adds a trait.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import NamedTuple

from hrcourse.games.humble.bots import mixtures
from hrcourse.games.humble.bots.machines import Machine, bot_of
from hrcourse.games.humble.rules import Score, Settings, View, is_lucky
from hrcourse.play.bots import Bot

TRUST_TO_CLIMB, TRUST_FOR_LUCK = 6, 10
LAST_ROUNDS = 4
CHANCE_OF_SHAVING = 1 / 5
LESSON_KEPT = 3  # rounds for which the learner goes on after a pattern breaks
SPREAD = mixtures.spread()


def _alternating(high: int, bears_grudge: bool, s: Settings) -> Machine:
    def after(state: str, own: int, other: int) -> str:
        if state == "angry" or (bears_grudge and state == "high" and other >= own):
            return "angry"
        return "high" if state == "low" else "low"

    return Machine("low", {"low": 0, "high": min(high, s.tokens), "angry": s.tokens}.get, after)


def _teaching(s: Settings) -> Machine:
    by_lot = dict.fromkeys(s.moves, Fraction(1, len(s.moves)))
    return Machine(
        "low",
        {"low": 0, "high": s.tokens, "by lot": by_lot}.get,
        lambda state, own, other: "by lot" if own == other else "low" if own > other else "high",
    )


class Standing(NamedTuple):
    """Where a partnership stands. Both players can work it out from the moves alone."""

    due: int | None = None
    trust: int = 0  # rounds in a row that went by the convention
    owed: bool = False  # a lucky round has yet to be returned
    due_afterwards: int | None = None


def standing(score: Score) -> Standing:
    now = Standing()
    for played in score.history:
        winner = int(played.j > played.i)
        if played.i == played.j:
            now = Standing()
        elif played.lucky and now.owed and winner == now.due:
            now = Standing(now.due_afterwards, now.trust + 1)
        elif played.lucky:
            now = Standing(1 - winner, now.trust, True, winner if now.due is None else now.due)
        else:
            now = Standing(1 - winner, now.trust + 1 if winner == now.due else 0)
    return now


def _has_luck_to_spare(score: Score, rounds: int) -> bool:
    s = score.settings
    return score.lucky + rounds <= s.lucky_limit and score.streak + rounds <= s.streak_limit


def _harmless(score: Score) -> Sequence[int]:
    """The moves to draw lots among: only the extremes, if one more lucky round would be fatal."""
    moves = score.settings.moves
    return moves if _has_luck_to_spare(score, 1) else (moves[0], moves[-1])


@dataclass(frozen=True)
class Style:
    """A teacher, with some of the paper's refinements."""

    replies_in_kind: bool = True
    climbs: bool = False
    counts_luck: bool = False
    rescues: bool = False
    leaves: bool = False
    cheats: bool = False

    def __call__(self, view: View, rng: Random) -> int:
        score, s, seat = view.score, view.score.settings, view.seat or 0
        now, left = standing(score), s.rounds - score.rounds
        if not score.history:
            return 0
        if self.rescues and s.bankruptcy and min(score.capital) <= 2 * s.stake < max(score.capital):
            return s.tokens if score.capital[seat] == min(score.capital) else 0
        if self.leaves and left <= LAST_ROUNDS and _can_fight(score, seat, left):
            return s.tokens
        if self.cheats and left == 1:
            return s.tokens
        if now.due is None:
            return rng.choice(_harmless(score))
        if self.replies_in_kind and now.owed and _has_luck_to_spare(score, 1):
            return view.theirs[-1]
        if now.due == seat:
            wins = score.history[-2:-5:-2]
            is_cheated = all(r.points[seat] == 1 and not r.lucky for r in wins)
            is_safe = self.climbs and now.trust >= TRUST_TO_CLIMB and not is_cheated
            return min(max(s.most_points, 2), s.tokens) if is_safe else s.tokens
        return self._yielding(view, now, rng)

    def _yielding(self, view: View, now: Standing, rng: Random) -> int:
        """Its move when the other is due to win."""
        score, mine, theirs = view.score, view.mine, view.theirs
        if now.trust < 2 or score.streak:
            return 0
        expected = theirs[-2]
        twin = expected ^ 1  # the one move that makes a lucky round with it
        has_time = view.round < score.settings.rounds
        offers = self.counts_luck and now.trust >= TRUST_FOR_LUCK and now.trust % 4 < 2
        if offers and has_time and twin in view.moves and _has_luck_to_spare(score, 2):
            return twin
        # To shave is to lose by one token, which halves the winner's points.
        was_shaved = mine[-1] - theirs[-1] == 1 and not mine[-2]
        shaves = self.cheats and rng.random() < CHANCE_OF_SHAVING
        if (shaves or (self.replies_in_kind and was_shaved)) and expected % 2 == 0:
            return max(expected - 1, 0)
        return 0


def _can_fight(score: Score, seat: int, rounds: int) -> bool:
    """Whether its capital would outlast that many draws at the top."""
    s = score.settings
    return not s.bankruptcy or score.capital[seat] > -(rounds - 1) * s.table[-1][-1].capital[0]


def _zigzags(moves: Sequence[int]) -> bool:
    """Whether four moves go up and down by turns, repeating or else returning to 0."""
    if len(moves) < 4:
        return False
    a, b, c, d = moves
    is_steady = (a, b) == (c, d) or a == c == 0 or b == d == 0
    return is_steady and (max(a, c) < min(b, d) or min(a, c) > max(b, d))


def _learner(view: View, rng: Random) -> int:
    theirs, score = view.theirs, view.score
    ends = range(len(theirs), max(len(theirs) - LESSON_KEPT, 3), -1)
    is_taught = any(_zigzags(theirs[end - 4 : end]) for end in ends)
    has_an_inkling = len(theirs) > 2 and theirs[-1] == theirs[-3] != theirs[-2]
    in_pairs = len(theirs) > 5 and theirs[-1] != theirs[-3] and theirs[-2:] == theirs[-6:-4]
    in_pairs = in_pairs and theirs[-2] != theirs[-4] and len(set(theirs[-6:])) == 2
    if not (is_taught or in_pairs or (has_an_inkling and rng.random() < 1 / 2)):
        moves = _harmless(score)
        return rng.choices(moves, [float(SPREAD.get(move, SPREAD[5])) for move in moves])[0]
    # To copy an alternating player, one round late, is to take turns with them.
    move, expected = (
        (theirs[-2], theirs[-4]) if in_pairs and not is_taught else (theirs[-1], theirs[-2])
    )
    if is_lucky(move, expected) and not _has_luck_to_spare(score, 1):
        others = [m for m in view.moves if abs(m - expected) > 1] or [expected]
        return min(others, key=lambda m: abs(m - move))
    return move


def _alternator(name: str, high: int, bears_grudge: bool) -> Bot:
    grudge = " If ever it is denied its win, it shows all its tokens for good." * bears_grudge
    about = f"Shows 0 and {high} by turns.{grudge}"
    return bot_of(name, about, lambda s: _alternating(high, bears_grudge, s))


BOTS = [
    bot_of(
        "teacher",
        "Shows 0 after a win and all its tokens after a loss. After a draw it moves by lot.",
        _teaching,
    ),
    Bot("learner", "Starts out guessing, but can be taught by example.", _learner),
    Bot(
        "reciprocator",
        "A teacher who replies in kind: show 4 against its 5, and it shows 4 against yours.",
        Style(),
    ),
    Bot(
        "climber",
        "A reciprocator who, once it trusts you, wins with 2 and not 5, to earn more.",
        Style(climbs=True),
    ),
    Bot(
        "lucky-counter",
        "A climber who offers lucky rounds in pairs, and counts them to stay within the rules.",
        Style(climbs=True, counts_luck=True),
    ),
    Bot(
        "rescuer",
        "A teacher who shows 0 whenever your capital is nearly gone, so that you can win.",
        Style(replies_in_kind=False, rescues=True),
    ),
    Bot(
        "leaver",
        f"A climber who ends the partnership, and fights for the last {LAST_ROUNDS} rounds.",
        Style(climbs=True, leaves=True),
    ),
    Bot(
        "exploiter",
        "Looks like a climber, but shaves a point here and there, and takes the last round.",
        Style(climbs=True, cheats=True),
    ),
    _alternator("alternator-2", 2, bears_grudge=False),
    _alternator("grudger-5", 5, bears_grudge=True),
    _alternator("grudger-2", 2, bears_grudge=True),
]
