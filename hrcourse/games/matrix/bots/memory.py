"""A bot is given only the history. This spares a learner from relearning it at every move."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from hrcourse.games.matrix.rules import Round, View
from hrcourse.games.matrix.rules.board import Action

Learner = TypeVar("Learner")
GAMES_KEPT = 256


@dataclass
class Memory(Generic[Learner]):
    """`step` takes a learner, its view, its own move and the other's."""

    start: Callable[[View], Learner]
    step: Callable[[Learner, View, Action, Action], Learner]
    _kept: dict[object, tuple[tuple[Round, ...], Learner]] = field(default_factory=dict)

    def __call__(self, view: View) -> Learner:
        """The learner as it stands after all the rounds in the view."""
        history, seat = view.score.history, view.seat or 0
        key = view.secret, seat, view.role
        seen, learner = self._kept.pop(key, ((), None))
        if learner is None or history[: len(seen)] != seen:
            seen, learner = (), self.start(view)
        for played in history[len(seen) :]:
            learner = self.step(learner, view, played.moves[seat], played.moves[1 - seat])
        self._kept[key] = history, learner
        if len(self._kept) > GAMES_KEPT:
            del self._kept[next(iter(self._kept))]
        return learner
