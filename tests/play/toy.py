"""A game unlike Humble in every way: two to six seats, turns, dealt secrets and compound moves."""

from dataclasses import dataclass
from pathlib import Path
from random import Random
from types import SimpleNamespace

from hrcourse.play.bots import Bot, Roster
from hrcourse.play.protocol import Definition, IllegalMove, Outcome
from hrcourse.play.settings import setting, validate


@dataclass(frozen=True)
class Settings:
    seats: int = setting(3, "Seats", 2, 6)

    def __post_init__(self):
        validate(self)


def start(settings, seed):
    return tuple(Random(seed).sample(range(10**6, 10**7), settings.seats)), ()


def to_act(state):
    cards, guesses = state
    return [len(guesses)] if len(guesses) < len(cards) else []


def apply(state, seat, move):
    if move not in [{"odd": True}, {"odd": False}]:
        raise IllegalMove("guess odd or even")
    return state[0], (*state[1], move["odd"])


def outcome(state):
    odd = sum(state[0]) % 2 == 1
    return None if to_act(state) else Outcome("done", tuple((int(g == odd),) for g in state[1]))


TOY = Definition(
    name="toy",
    title="Odd or even",
    tagline="",
    rules=SimpleNamespace(
        seats=lambda settings: "ABCDEF"[: settings.seats],
        start=start,
        to_act=to_act,
        options=lambda state, seat: {"odd": [True, False]},
        apply=apply,
        view=lambda state, seat: {
            "card": None if seat is None else state[0][seat],
            "guesses": state[1],
        },
        outcome=outcome,
    ),
    settings=Settings,
    objectives=("Right",),
    bots=Roster([Bot("random", "", lambda view, rng: {"odd": rng.random() < 0.5})], ["random"]),
    view_module=Path(),
    stylesheet=Path(),
    scene=lambda view, names: view,
    instructions=lambda settings: [],
    progress=lambda view: f"{len(view['guesses'])} guesses",
)
