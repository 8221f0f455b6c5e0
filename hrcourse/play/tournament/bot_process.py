"""The process in which one user's bot plays one seat. It is sent that seat's views, and no more."""

import faulthandler
import inspect
import io
import os
import pickle
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import Any

from hrcourse.common.errors import InputError
from hrcourse.isolation.child import Channel, OutOfTime
from hrcourse.isolation.frames import Frame
from hrcourse.play.bots import Bot, from_function
from hrcourse.play.game_loop import plain
from hrcourse.play.protocol import IllegalMove, Json
from hrcourse.play.tournament import faults, user_code, view_stream
from hrcourse.play.tournament.faults import Place


class Runner:
    """Makes a fresh copy of the bot for each game, so that no game can affect the next."""

    def __init__(self) -> None:
        self._folder, self._modules = Path.cwd(), set[str]()
        self._source: user_code.UserCode
        self._choose: Callable[[Any, str], Any]
        self._returned: Place | None = None

    def load(self, request: Frame) -> Json:
        # The class of the settings brings the game's modules, whose import is not the bot's time.
        self._source, _ = pickle.loads(request.body)
        user_code.import_libraries(self._source)
        self._modules = set(sys.modules)
        return self.start(request)

    def start(self, request: Frame) -> Json:
        self._forget_last_game()
        self._views = view_stream.Reader()
        user_code.seed_globals(request.head["key"])
        given: Any = self._source.open()
        if _view_only(given):
            self._choose = lambda view, key: given(view)
        else:
            bot = given if isinstance(given, Bot) else from_function(given)
            self._choose = lambda view, key: bot.choose(view, bot.generator(key))
        return {}

    def move(self, request: Frame) -> Json:
        view, self._returned = self._views.loads(request.body), None
        sys.setprofile(self._note_return if request.head["traced"] else None)
        try:
            move = self._choose(view, request.head["key"])
        finally:
            sys.setprofile(None)
        try:
            return {"move": plain(move), "place": self._returned}
        except IllegalMove as error:
            return {"illegal": str(error), "place": self._returned}

    def _forget_last_game(self) -> None:
        """A helper module must be imported afresh too, or it would keep its state."""
        sys.modules.pop(user_code.SCRIPT, None)
        if len(sys.modules) != len(self._modules):
            for name in user_code.own_modules(sys.modules.keys() - self._modules):
                del sys.modules[name]
            self._modules = set(sys.modules)
        sys.stdin, sys.stdout = io.StringIO(), sys.__stdout__  # exit() closes the first
        os.chdir(self._folder)
        if isinstance(self._source, user_code.Script):
            given = {"__pycache__", *(Path(name).parts[0] for name in self._source.files)}
            for path in (path for path in self._folder.iterdir() if path.name not in given):
                with suppress(OSError):
                    shutil.rmtree(path) if path.is_dir() else path.unlink()

    def _note_return(self, frame: FrameType, event: str, value: object) -> None:
        code = frame.f_code
        if event == "return" and faults.is_own(code.co_filename):
            self._returned = Place(code.co_filename, frame.f_lineno, code.co_name)


def _view_only(function: object) -> bool:
    """Whether it is a plain function of one argument, which needs no generator made for it."""
    if not inspect.isfunction(function) or vars(function):
        return False
    return function.__code__.co_argcount == 1 and not function.__code__.co_kwonlyargcount


def _with_stack(end: Callable[..., Any]) -> Callable[..., Any]:
    def ending(*arguments: Any) -> Any:
        faulthandler.dump_traceback(2, all_threads=False)
        return end(*arguments)

    return ending


def serve(channel: Channel) -> None:
    for name in "_exit", "kill":  # so that a bot which ends its process can be shown the line
        setattr(os, name, _with_stack(getattr(os, name)))
    runner = Runner()
    for request in channel:
        try:
            reply = channel.timed(getattr(runner, request.head["do"]), request)
        except BaseException as error:
            _, _, cause, place, fatal = faults.raised(error, 0, 0)
            is_loading = request.head["do"] != "move"
            if is_loading and isinstance(error, user_code.Unusable | InputError):
                cause = str(error)
            late = isinstance(error, OutOfTime)
            reply = {"cause": cause, "place": place, "fatal": fatal or is_loading, "late": late}
        channel.send(Frame(reply))
