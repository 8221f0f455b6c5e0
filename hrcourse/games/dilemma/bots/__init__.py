"""Bots. Six are after players whom Ackerman and Hardy (2002) describe; their details are ours."""

from collections.abc import Callable, Sequence
from math import exp
from random import Random

from hrcourse.common.errors import InputError, quoted
from hrcourse.common.exact import fraction
from hrcourse.games.dilemma import rationality
from hrcourse.games.dilemma.bots.character import Character, any_card, playable
from hrcourse.games.dilemma.rules import cards
from hrcourse.games.dilemma.rules.board import Settings, View, behind
from hrcourse.games.dilemma.rules.cards import (
    ANSWERS,
    CHALLENGES,
    COOPERATE,
    DEFECT,
    PAYS,
    SLEEP,
    TRACKS,
    Challenge,
    Hand,
)
from hrcourse.play.bots import Bot, Family, Roster
from hrcourse.play.protocol import Theory

CARE = 6
MAX_CARE = 100
SLACKERS_MARGIN = 2 / 5  # of the gap that would fail it


def _steps(card: str, mine: str, theirs: str) -> int:
    return sum(PAYS[card][mine + theirs])


def _expected(card: str, mine: str, chance: float) -> float:
    return chance * _steps(card, mine, COOPERATE) + (1 - chance) * _steps(card, mine, DEFECT)


def _trust(view: View, other: int, card: str) -> float:
    """The chance that somebody cooperates on a card, by their record on it with anybody."""
    given = [c.seen_by(other)[0] for c in view.played if c.card == card and c.involves(other)]
    return (given.count(COOPERATE) + 1) / (len(given) + 2)


def _betrayed(challenge: Challenge, seat: int) -> bool:
    """Whether this seat cooperated and got nothing for it."""
    return challenge.seen_by(seat) == "CD" and not any(challenge.pays(seat))


def _holds_grudge(view: View, other: int) -> bool:
    """Whether they defected when the two last met on a card where working together pays."""
    telling = [c for c in view.met(other) if c.card in cards.CARDS_OF["project"]]
    return bool(telling) and telling[-1].seen_by(other)[0] == DEFECT


def _in_order(*liked: str) -> Callable[[View, Random], tuple[str, int] | None]:
    """Plays the first of these cards that it has, on anybody."""

    def card(view: View, rng: Random) -> tuple[str, int] | None:
        held = [card for card in liked if card in playable(view)]
        return (held[0], rng.choice(view.others)) if held else None

    return card


def _best(worth: dict[tuple[str, int], float], rng: Random) -> tuple[str, int] | None:
    most = max(worth.values(), default=0)
    return rng.choice([play for play in worth if worth[play] == most]) if worth else None


# random


def _any_hand(rng: Random) -> Hand:
    first, second = sorted(rng.sample(range(1, cards.POINTS), 2))
    points = first, second - first, cards.POINTS - second
    drawn = [
        rng.choice(cards.CARDS_OF[track])
        for track, bought in zip(TRACKS, points, strict=True)
        for _ in range(bought * cards.CARDS_A_POINT)
    ]
    return Hand(*map(drawn.count, cards.CARDS))


# maximiser


def _best_answer(view: View, challenge: Challenge, rng: Random) -> str:
    chance = _trust(view, challenge.other(view.me), challenge.card)
    return max(ANSWERS, key=lambda answer: _expected(challenge.card, answer, chance))


def _best_card(view: View, rng: Random) -> tuple[str, int] | None:
    worth = {
        (card, other): max(_expected(card, answer, chance) for answer in ANSWERS)
        for card in playable(view)
        for other in view.others
        for chance in [_trust(view, other, card)]
    }
    return _best(worth, rng)


# careful


def _floor(card: str, answer: str) -> int:
    return min(_steps(card, answer, theirs) for theirs in ANSWERS)


def _safest(card: str) -> str:
    return max(ANSWERS, key=lambda answer: _floor(card, answer))


SAFEST_FIRST = sorted(CHALLENGES, key=lambda card: -_floor(card, _safest(card)))


def _towards_allocation(view: View, rng: Random) -> str:
    """The track that is furthest behind its share of the opening points."""
    mine, points = view.positions[view.me], view.allocations[view.me]
    return min(TRACKS, key=lambda track: (getattr(mine, track) + 1) / getattr(points, track))


# reciprocator


def _in_kind(view: View, challenge: Challenge, rng: Random) -> str:
    is_let_down = _holds_grudge(view, challenge.other(view.me))
    return DEFECT if is_let_down or challenge.card == "apathy" else COOPERATE


def _with_a_friend(view: View, rng: Random) -> tuple[str, int] | None:
    """A card that needs trust goes to its most reliable partner. Failing one, it plays safe."""
    friends = [other for other in view.others if not _holds_grudge(view, other)]
    held = [card for card in ("deadline", "meeting") if card in playable(view)]
    if not (friends and held):
        return _in_order(*SAFEST_FIRST)(view, rng)
    together = {(held[0], f): sum(c.answers == "CC" for c in view.met(f)) for f in friends}
    return _best({play: float(count) for play, count in together.items()}, rng)


# slacker


def _keep_up(view: View, rng: Random) -> str:
    is_in_danger = behind(view.positions, view.me, "project") >= SLACKERS_MARGIN * view.settings.gap
    return "project" if is_in_danger else "slack"


def _least_effort(view: View, challenge: Challenge, rng: Random) -> str:
    meetings = [c for c in view.challenges if c.card == "meeting" and c.target == view.seat]
    naps = view.hand.sleep if view.hand else 0
    return SLEEP if challenge in meetings[:naps] else DEFECT


# punisher


def _spite(view: View) -> list[tuple[int, str]]:
    def pride(other: int) -> str:
        position = view.positions[other]
        return TRACKS[position.index(max(position))]

    if view.is_last_turn:
        leader = max(view.others, key=lambda other: sum(view.positions[other]))
        return [(leader, pride(leader))] * view.cards_left[view.me]
    traitors = [c.other(view.me) for c in view.challenges if _betrayed(c, view.me)]
    return [(other, pride(other)) for other in traitors for _ in range(2)]


def _has_wronged(view: View, other: int) -> bool:
    return any(_betrayed(c, view.me) for c in view.met(other))


def _unforgiving(view: View, challenge: Challenge, rng: Random) -> str:
    is_enemy = _has_wronged(view, challenge.other(view.me))
    return DEFECT if is_enemy or challenge.card == "apathy" else COOPERATE


# counter


def indifference(card: str) -> float | None:
    """The chance of cooperation, short of certainty, at which both answers bring equal steps."""
    temptation = _steps(card, DEFECT, COOPERATE) - _steps(card, COOPERATE, COOPERATE)
    fear = _steps(card, DEFECT, DEFECT) - _steps(card, COOPERATE, DEFECT)
    return fear / (fear - temptation) if fear * temptation < 0 else None


def _in_equilibrium(view: View, challenge: Challenge, rng: Random) -> str:
    return COOPERATE if rng.random() < (indifference(challenge.card) or 0) else DEFECT


def weighted(weights: Sequence[object], care: object = CARE) -> Bot:
    """A bot that chooses steps and answers just as the model of play rationality says."""
    is_listed = isinstance(weights, list | tuple) and len(weights) == len(TRACKS)
    given = [fraction(weight) for weight in weights] if is_listed else []
    if not given or min(given) < 0 or not any(given):
        raise InputError(
            f"give weights for Project, Game and Slack, none negative, not {quoted(weights)}"
        )
    if not 0 <= (sharpness := fraction(care)) <= MAX_CARE:
        raise InputError(f"care goes from 0 to {MAX_CARE}, not {quoted(care)}")
    shares = tuple(float(weight / sum(given)) for weight in given)

    def track(view: View, rng: Random) -> str:
        return rng.choices(TRACKS, rationality.track_chances(shares, float(sharpness)))[0]

    def answer(view: View, challenge: Challenge, rng: Random) -> str:
        chance = rationality.expectation(view.turns, view.me, challenge.card)
        advantage = sharpness * rationality.edge(challenge.card, COOPERATE, chance).worth(shares)
        return COOPERATE if rng.random() < exp(rationality.log_chance(advantage)) else DEFECT

    points = [1] * len(TRACKS)
    while sum(points) < cards.POINTS:
        points[max(range(len(TRACKS)), key=lambda k: cards.POINTS * shares[k] - points[k])] += 1
    hand = Hand(points[0], points[0], 2 * points[1], 2 * points[2])
    name = f"weights: {' '.join(map(str, [*given, *[sharpness] * (sharpness != CARE)]))}"
    return Character(hand, track, any_card, answer).as_bot(name, WEIGHTS_ABOUT)


WEIGHTS_ABOUT = "Values the tracks at given weights, and usually takes the more valuable option."


def _to_order(recipe: str) -> Bot:
    numbers = recipe.replace(",", " ").split()
    return weighted(numbers[:3], numbers[3]) if len(numbers) == 4 else weighted(numbers)


COUNTER = Character(
    Hand(deadline=2, chicken=2, apathy=16),
    card=_in_order("apathy", "deadline", "chicken"),
    answer=_in_equilibrium,
).as_bot("counter", "Counts steps on any track alike, and plays an equilibrium of each card.")

BOTS = [
    Character(_any_hand).as_bot("random", "Draws lots for its hand, steps, cards and answers."),
    Character(
        Hand(deadline=14, chicken=2, apathy=4),
        lambda view, rng: "project",
        _best_card,
        _best_answer,
    ).as_bot("maximiser", "Wants only the grade, and takes the most steps that it can expect."),
    Character(
        Hand(meeting=4, deadline=4, chicken=4, apathy=8),
        _towards_allocation,
        _in_order(*SAFEST_FIRST),
        lambda view, challenge, rng: _safest(challenge.card),
    ).as_bot("careful", "Never risks a zero."),
    Character(
        Hand(meeting=4, deadline=8, chicken=4, apathy=4),
        _towards_allocation,
        _in_order("deadline", "meeting", "chicken", "apathy"),
        lambda view, challenge, rng: COOPERATE,
        say=lambda view, card, target: "together",
    ).as_bot("cooperator", "Trusts everybody, and cooperates whatever happens."),
    Character(
        Hand(meeting=2, deadline=10, chicken=4, apathy=4),
        _towards_allocation,
        _with_a_friend,
        _in_kind,
        say=lambda view, card, target: (
            "grudge" if _holds_grudge(view, target) else "promise" * (card != "apathy")
        ),
    ).as_bot("reciprocator", "Answers in kind, and takes its cards to partners who cooperate."),
    Character(
        Hand(deadline=2, chicken=2, apathy=12, sleep=4),
        _keep_up,
        _in_order("apathy", "chicken", "deadline"),
        _least_effort,
        say=lambda view, card, target: (
            "sorry" * any(_betrayed(c, target) for c in view.met(target))
        ),
    ).as_bot("slacker", "Slacks, sleeps through meetings, and works only to keep from failing."),
    Character(
        Hand(meeting=2, deadline=6, chicken=8, apathy=4),
        _towards_allocation,
        any_card,
        _unforgiving,
        _spite,
        lambda view, card, target: "grudge" * _has_wronged(view, target),
    ).as_bot("punisher", "Hits back twice at a betrayal, and drags the leader down at the end."),
    COUNTER,
]
ROSTER = Roster(
    BOTS,
    mysteries=["maximiser", "careful", "cooperator", "reciprocator", "slacker", "punisher"],
    families=[
        Family(
            "weights",
            WEIGHTS_ABOUT,
            "Weights for Project, Game and Slack",
            lambda settings: "5 3 2",
            _to_order,
        )
    ],
)


def theory(settings: Settings) -> Theory:
    about = (
        "Players who count all steps alike: they prefer Apathy, defect on it and in meetings, "
        "and play the mixed equilibria of the other two cards."
    )
    return Theory(about, COUNTER, seats_alike=True)
