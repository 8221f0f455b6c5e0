"""A bot is a function of its seat's view, and of a random generator if it asks for one."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from hrcourse.common.errors import InputError, quoted


@dataclass(frozen=True)
class Bot:
    """A named way of playing. `refusal` says why it cannot take a seat with some settings.

    `hood` turns its view into JSON about its workings, for everybody to see. That must not depend
    on a move or a draw that is still secret. `generator` makes the `rng` for one move from its key.
    """

    name: str
    about: str
    choose: Callable[[Any, Random], Any] = field(repr=False)
    refusal: Callable[[Any, int], str | None] = field(
        default=lambda settings, seat: None, repr=False
    )
    hood: Callable[[Any], Any] | None = field(default=None, repr=False)
    generator: Callable[[str], Any] = field(default=Random, repr=False, kw_only=True)

    def called(self, name: str, about: str) -> "Bot":
        return replace(self, name=name, about=about)


@dataclass(frozen=True)
class Family:
    """Bots made to order. The name "mixture: 1 2" asks the family "mixture" to make "1 2"."""

    name: str
    about: str
    prompt: str
    example: Callable[[Any], str]  # one that suits the settings; if empty, no menu lists the family
    make: Callable[[str], Bot]


@dataclass(frozen=True)
class Roster:
    """A game's bots. Each game has one called "random"."""

    bots: Sequence[Bot]
    mysteries: Sequence[str]
    families: Sequence[Family] = ()

    def find(self, wanted: object) -> Bot:
        """The bot with this name, or the one that a plain function describes."""
        if isinstance(wanted, Bot):
            return wanted
        if callable(wanted):
            return from_function(wanted)
        for bot in self.bots:
            if bot.name == wanted:
                return bot
        if isinstance(wanted, str) and (family := self.family_of(wanted)):
            return family.make(wanted.partition(":")[2].strip())
        known = ", ".join(bot.name for bot in self.bots)
        raise InputError(f"there is no bot called {quoted(wanted)}; there are {known}")

    def family_of(self, name: str) -> Family | None:
        """The family that makes this bot from its name alone, if there is one."""
        return next((f for f in self.families if name.startswith(f"{f.name}:")), None)

    def mystery(self, settings: Any, seat: int, seed: int) -> Bot:
        able = [bot for bot in map(self.find, self.mysteries) if not bot.refusal(settings, seat)]
        return Random(f"{seed}/mystery").choice(able)


def from_function(function: Callable[..., Any]) -> Bot:
    """A bot from `def name(view)` or `def name(view, rng)`."""
    # The prefix keeps a function called `random` from being taken for the roster's bot.
    name = f"{getattr(function, '__name__', 'function')}()"
    about = (inspect.getdoc(function) or "A function of your own.").splitlines()[0]
    signature = inspect.signature(function)
    if "rng" in signature.parameters and _accepts(signature, None, rng=None):
        return Bot(name, about, lambda view, rng: function(view, rng=rng))
    if _accepts(signature, None):
        return Bot(name, about, lambda view, rng: function(view))
    if _accepts(signature, None, None):
        return Bot(name, about, function)
    raise InputError(f"the bot {name} must take (view) or (view, rng), not {signature}")


def _accepts(signature: inspect.Signature, *args: None, **kwargs: None) -> bool:
    try:
        signature.bind(*args, **kwargs)
    except TypeError:
        return False
    return True
