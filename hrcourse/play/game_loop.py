"""The game loop. Every move, whether at a table, in a class or in a tournament, is made here."""

import json
import operator
from collections.abc import Mapping, Sequence
from typing import Any

from hrcourse.common.errors import quoted
from hrcourse.play.bots import Bot
from hrcourse.play.protocol import IllegalMove, Move, Outcome, Rules
from hrcourse.play.record import BOT, PERSON, Entry

# Makes a named tuple in half the usual time, which tells in a tournament.
_new = tuple.__new__


class GameLoop:
    """A game's state, and the moves that led to it. Moves change it only by succeeding."""

    def __init__(self, rules: Rules, settings: Any, seed: int) -> None:
        self.rules, self.settings, self.seed = rules, settings, seed
        self.seats = rules.seats(settings)
        self.state = rules.start(settings, seed)
        self.moves: list[Entry] = []
        self._turns = [0] * len(self.seats)
        self._keys = [f"{seed}/{seat}/" for seat in range(len(self.seats))]

    @property
    def to_act(self) -> Sequence[int]:
        return self.rules.to_act(self.state)

    @property
    def outcome(self) -> Outcome | None:
        return self.rules.outcome(self.state)

    def view(self, seat: int | None) -> Any:
        return self.rules.view(self.state, seat)

    def turn(self, seat: int) -> int:
        """How many moves a seat has made. A page quotes it, so that a repeat can be told apart."""
        return self._turns[seat]

    def generator(self, bot: Bot, seat: int, turn: int) -> Any:
        """A bot's `rng` for one move. So a resumed game goes on as it would have anyway."""
        return bot.generator(f"{self._keys[seat]}{turn}")

    def choice_of(self, bot: Bot, seat: int) -> Move:
        return bot.choose(self.view(seat), self.generator(bot, seat, self._turns[seat]))

    def play(self, seat: int, move: Move, by: str = PERSON) -> None:
        if seat not in self.to_act:
            raise IllegalMove("it is not that seat's turn" if self.to_act else "the game is over")
        self._apply(seat, move, by)

    def _apply(self, seat: int, move: Move, by: str) -> None:
        if type(move) is not int:
            move = plain(move)
        self.state = self.rules.apply(self.state, seat, move)
        self.moves.append(_new(Entry, (seat, move, by)))
        self._turns[seat] += 1

    def run(self, bots: Mapping[int, Bot]) -> None:
        """Let the bots in these seats move until none is awaited. One that fails stays awaited."""
        to_act, view, turns = self.rules.to_act, self.rules.view, self._turns
        while True:
            for seat in to_act(self.state):
                if bot := bots.get(seat):
                    rng = self.generator(bot, seat, turns[seat])
                    self._apply(seat, bot.choose(view(self.state, seat), rng), BOT)
                    break
            else:
                return


def plain(move: Move) -> Move:
    """A move as it will read back from a record. Numpy's and sympy's integers become plain."""
    if type(move) is int or (type(move) is str and move.isascii()):
        return move
    try:
        return json.loads(json.dumps(move, default=operator.index))
    except (TypeError, ValueError, RecursionError):
        raise IllegalMove(f"{quoted(move)} is not a move") from None
