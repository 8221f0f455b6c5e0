"""A bot put together from habits, one for each decision, so that nobody need write whole moves."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from hrcourse.common.errors import quoted
from hrcourse.games.dilemma.rules import board
from hrcourse.games.dilemma.rules.board import View
from hrcourse.games.dilemma.rules.cards import ANSWERS, CARDS, CHALLENGES, TRACKS, Challenge, Hand
from hrcourse.play.bots import Bot
from hrcourse.play.protocol import IllegalMove, Move

BALANCED = Hand(meeting=4, deadline=4, chicken=6, apathy=6)


def playable(view: View) -> list[str]:
    return [card for card in CHALLENGES if getattr(view.hand, card)]


def any_track(view: View, rng: Random) -> str:
    return rng.choice(TRACKS)


def any_card(view: View, rng: Random) -> tuple[str, int] | None:
    held = playable(view)
    return (rng.choice(held), rng.choice(view.others)) if held else None


def any_answer(view: View, challenge: Challenge, rng: Random) -> str:
    return rng.choice(ANSWERS)


@dataclass(frozen=True)
class Character:
    """`track` places the turn's step, and is asked again for the free steps, which go together.

    `punish` lists (seat, track) pairs, and the cards for them come from the longest suits.
    """

    hand: Hand | Callable[[Random], Hand] = BALANCED
    track: Callable[[View, Random], str] = any_track
    card: Callable[[View, Random], tuple[str, int] | None] = any_card
    answer: Callable[[View, Challenge, Random], str] = any_answer
    punish: Callable[[View], Sequence[tuple[int, str]]] = lambda view: ()
    say: Callable[[View, str, int], str] = lambda view, card, target: ""

    def as_bot(self, name: str, about: str) -> Bot:
        return Bot(name, about, self.choose)

    def choose(self, view: View, rng: Random) -> Move:
        match view.phase:
            case board.HAND:
                return {"hand": (self.hand(rng) if callable(self.hand) else self.hand)._asdict()}
            case board.TRACK:
                return {"track": self.track(view, rng)}
            case board.CARD:
                return self._declare(view, rng)
            case board.ANSWER:
                return {"answers": [self.answer(view, c, rng) for c in view.challenges]}
            case board.STEPS:
                steps = {self.track(view, rng): view.free_steps} if view.free_steps else {}
                will_punish = view.settings.punishment and bool(self.punish(view))
                return {"steps": steps} | ({"punish": True} if will_punish else {})
        return {"discard": self._discards(view)}

    def _declare(self, view: View, rng: Random) -> Move:
        match self.card(view, rng):
            case None:
                return {"card": None}
            case [card, target]:
                remark = "" if view.settings.blind else self.say(view, card, target)
                return {"card": card, "target": target} | ({"say": remark} if remark else {})
            case other:
                raise IllegalMove(f"card must give (card, seat) or None, not {quoted(other)}")

    def _discards(self, view: View) -> list[Mapping[str, Any]]:
        hand, discards = view.hand or Hand(), []
        for target, track in list(self.punish(view))[: sum(hand)]:
            card = CARDS[hand.index(max(hand))]
            hand = hand.without(card)
            discards.append({"card": card, "target": target, "track": track})
        return list(discards)
