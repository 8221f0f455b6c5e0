"""A process that plays the batches sent to it. Users' bots run here and nowhere else."""

import inspect
import io
import math
import os
import pickle
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from time import monotonic
from types import FrameType
from typing import Any

from hrcourse.errors import InputError
from hrcourse.play.bots import Bot, from_function
from hrcourse.play.tournament import faults, parcels, referee
from hrcourse.play.tournament.faults import Fault, Place
from hrcourse.play.tournament.referee import Deferred, Forfeit, Played, Seated, Terms
from hrcourse.play.tournament.schedule import Batch, Lineup, seed_of
from hrcourse.play.tournament.watch import LOADING_SECONDS, Watch

MOST_MEMORY = 2 * 2**30


class Steward:
    """Plays games with users' bots in them, so that no game can affect the next."""

    def __init__(self, terms: Terms, own: Mapping[str, parcels.Parcel], watch: Watch) -> None:
        self._terms, self._own, self._watch = terms, own, watch
        self._modules = set(sys.modules)
        self._returned: Place | None = None

    def play(self, batch: Batch) -> list[Played]:
        if not any(name in self._own for name in batch.lineup):
            return referee.play_stock(self._terms, batch)
        try:
            if not batch.games:
                self._seat(batch.lineup[0], 0, 0)
            played = []
            for game in batch.games:
                played.append(latest := self._game(batch.lineup, game))
                if latest.fault and latest.fault.fatal:
                    break
            return played
        except Forfeit as forfeit:
            return [Played(None, forfeit.fault._replace(fatal=True))]
        finally:
            self._watch.rest()

    def _game(self, lineup: Lineup, game: int) -> Played:
        self._forget_own_modules()
        libraries = len(sys.modules)
        played = self._attempt(lineup, game)
        self._forget_own_modules()
        # A library's first import takes time, and may draw lots or bring an unseeded generator.
        if len(sys.modules) != libraries:
            played = self._attempt(lineup, game)
        fault = played.fault
        if fault and not fault.place and fault.round and lineup[fault.seat] in self._own:
            # A bad move leaves no traceback, so play again and see where it was returned.
            self._returned = None
            self._attempt(lineup, game, fault)
            return played._replace(fault=fault._replace(place=self._returned))
        return played

    def _attempt(self, lineup: Lineup, game: int, suspect: Fault | None = None) -> Played:
        seed = seed_of(self._terms.seed, lineup, game)
        parcels.seed_globals(seed)
        sys.stdin, sys.stdout = io.StringIO(), sys.__stdout__  # exit() closes the first
        players = []
        for seat, name in enumerate(lineup):
            start = monotonic()
            choose, generator = self._seat(name, game, seat)
            # Loading counts as thinking, since it is repeated for every game.
            left = self._terms.seconds - (monotonic() - start) if name in self._own else math.inf
            traced = suspect.round if suspect and suspect.seat == seat else 0
            if self._terms.game.slow_bots and name not in self._own:
                players.append(Seated(partial(self._untimed, choose), generator))
            else:
                players.append(Seated(self._timed(choose, game, seat, left, traced), generator))
        return referee.play(self._terms, players, seed)

    def _seat(self, name: str, game: int, seat: int) -> Seated:
        if name not in self._own:
            return Seated(self._terms.game.bots.find(name).choose)
        self._forget_own_modules()
        self._watch.enter(game, seat, 0, monotonic(), max(LOADING_SECONDS, self._terms.seconds))
        try:
            given: Any = self._own[name].open()
            if isinstance(given, Bot):
                return Seated(given.choose, Random)
            if _view_only(given):
                return Seated(lambda view, rng: given(view), Deferred)
            return Seated(from_function(given).choose, Random)
        except (parcels.Unusable, InputError) as error:
            place = faults.raised(error, seat, 0).place
            raise Forfeit(Fault(seat, 0, str(error), place)) from None
        except BaseException as error:
            raise Forfeit(faults.raised(error, seat, 0)) from None

    def _forget_own_modules(self) -> None:
        """A helper module must be imported afresh too, or it would keep its state."""
        sys.modules.pop(parcels.SCRIPT, None)
        if len(sys.modules) != len(self._modules):
            for name in parcels.own_modules(sys.modules.keys() - self._modules):
                del sys.modules[name]
            self._modules = set(sys.modules)

    def _untimed(self, choose: Callable[[Any, Random], Any], view: Any, rng: Random) -> Any:
        """A game's own slow bot may take longer over one move than a user's has for a game."""
        self._watch.rest()
        return choose(view, rng)

    def _timed(
        self, choose: Callable[[Any, Random], Any], game: int, seat: int, left: float, traced: int
    ) -> Callable[[Any, Random], Any]:
        enter, seconds = self._watch.enter, self._terms.seconds
        round = 0

        def timed(view: Any, rng: Random) -> Any:
            nonlocal left, round
            round += 1
            enter(game, seat, round, start := monotonic(), seconds)
            if round == traced:
                sys.setprofile(self._note_return)
            try:
                move = choose(view, rng)
            except BaseException as error:
                raise Forfeit(faults.raised(error, seat, round)) from None
            finally:
                if round == traced:
                    sys.setprofile(None)
            left -= monotonic() - start
            if left < 0:
                cause = f"it had thought for more than {seconds:g} seconds in one game"
                raise Forfeit(Fault(seat, round, cause, fatal=True))
            return move

        return timed

    def _note_return(self, frame: FrameType, event: str, value: object) -> None:
        code = frame.f_code
        if event == "return" and faults.is_own(code.co_filename):
            self._returned = Place(code.co_filename, frame.f_lineno, code.co_name)


def _view_only(function: Callable[..., Any]) -> bool:
    """Whether it is a plain function of one argument, which needs no generator made for it."""
    if not inspect.isfunction(function) or vars(function):
        return False
    return function.__code__.co_argcount == 1 and not function.__code__.co_kwonlyargcount


def _limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        with suppress(ValueError, OSError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))


def main(stem: str) -> None:
    # The pipes move aside, so that a bot's print() and input() cannot touch them.
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    _limit_memory()
    terms, own = parcels.unpack(Path(stem).with_name("terms").read_bytes())
    steward = Steward(terms, own, Watch(Path(stem)))
    os.dup2(nowhere, 2)
    with suppress(EOFError, BrokenPipeError):  # the parent has gone
        while True:
            pickle.dump(steward.play(pickle.load(orders)), replies)
            replies.flush()
