"""Gathers the entrants, under distinct names: the game's bots, functions and a folder's files."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from hrcourse.common.errors import InputError, quoted
from hrcourse.common.words import printable
from hrcourse.play.bots import Bot
from hrcourse.play.protocol import Definition
from hrcourse.play.tournament import user_code

MAX_ENTRANTS = 200
MAX_NAME = 60


class Entrant(NamedTuple):
    """`seated` stands for it in a Match. Only the user's own code has a source."""

    name: str
    given: object
    seated: object
    source: user_code.UserCode | None = None


def _refusal(game: Definition, settings: Any, bot: Bot) -> str | None:
    """Why a bot cannot enter. It must accept every seat, or its mean would not be comparable."""
    seats = range(len(game.rules.seats(settings)))
    return next(filter(None, (bot.refusal(settings, seat) for seat in seats)), None)


def able(game: Definition, settings: Any) -> list[Bot]:
    return [bot for bot in game.bots.bots if not _refusal(game, settings, bot)]


def checked(game: Definition, settings: Any, wanted: object) -> Bot:
    bot = game.bots.find(wanted)
    if reason := _refusal(game, settings, bot):
        raise InputError(f"the bot {bot.name} cannot play: {reason}")
    return bot


def gather(
    game: Definition, settings: Any, own: Sequence[object], bots: object, folder: Path | None
) -> list[Entrant]:
    if bots is None:
        bots = able(game, settings)
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise InputError(f'bots must be a list of names, such as ["random"], not {quoted(bots)}')
    wanted, files = [*own, *bots], _files(folder) if folder else []
    if (count := len(wanted) + len(files)) > MAX_ENTRANTS:
        raise InputError(f"a tournament may have {MAX_ENTRANTS} bots at most, not {count}")
    if not count:
        raise InputError("a tournament needs at least one bot")

    found = [checked(game, settings, each) for each in wanted]
    stock = [_is_stock(game, bot) for bot in found]
    taken = {bot.name for bot, is_stock in zip(found, stock, strict=True) if is_stock}

    field: dict[object, Entrant] = {}
    for asked, bot, is_stock in zip(wanted, found, stock, strict=True):
        given = asked if callable(asked) else bot
        if is_stock:
            field.setdefault(bot.name, Entrant(bot.name, bot, bot))
        elif id(given) not in field:
            plain = bot.name if given is bot else bot.name.removesuffix("()")
            name = _claim(plain, taken)
            seated = given if name == plain else bot.called(f"{name}()", bot.about)
            field[id(given)] = Entrant(name, given, seated, user_code.Pickled.of(given, name))
    for path in files:
        name = _claim(path.stem, taken)
        field[path] = Entrant(
            name, path, Bot(f"{name}()", "", _elsewhere), user_code.Script.of(path)
        )
    return list(field.values())


def _is_stock(game: Definition, bot: Bot) -> bool:
    """Whether the roster gives this very bot for its name, as it does for a family's."""
    try:
        twin = game.bots.find(bot.name)
    except InputError:
        return False
    mine, its = (getattr(each.choose, "__code__", each.choose) for each in (bot, twin))
    return mine is its and bot.about == twin.about


def _claim(wanted: str, taken: set[str]) -> str:
    name = base = printable(wanted, MAX_NAME) or "unnamed"
    number = 1
    while name in taken:
        number += 1
        name = f"{base} #{number}"
    taken.add(name)
    return name


def _files(folder: Path) -> list[Path]:
    try:
        paths = [p for p in folder.iterdir() if p.suffix.lower() == ".py" and p.name[0] not in "._"]
    except OSError as error:
        raise InputError(f"cannot read the folder {folder}: {error.strerror}") from None
    if not paths:
        raise InputError(f"the folder {folder} has no .py file to enter")
    return sorted(paths, key=lambda path: path.name)


def _elsewhere(view: object, rng: object) -> None:
    raise InputError("a bot from a folder plays only in its tournament")
