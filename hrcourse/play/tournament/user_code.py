"""A user's code, packed so that another process can make a fresh copy of it for each game."""

import hashlib
import inspect
import io
import marshal
import os
import pickle
import random
import re
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, TypeAlias

import cloudpickle

from hrcourse.common.errors import InputError
from hrcourse.play.bots import Bot
from hrcourse.play.tournament.faults import is_own

MAX_SCRIPT_BYTES = 1_000_000
MAX_DATA_BYTES, MAX_FILES = 20_000_000, 200
SCRIPT = "_entrant"  # the module that a file is run as
GLOBAL_GENERATORS = ("random", "numpy.random")
SLOW_LIBRARIES = ("numpy.random", "scipy", "sympy", "pandas", "nashpy")


class Unusable(Exception):
    """A file that holds no bot. The message says why."""


def own_modules(names: Any) -> list[str]:
    """Which of these loaded modules are the user's own, and not installed ones."""
    files = {name: getattr(sys.modules[name], "__dict__", {}).get("__file__") for name in names}
    return [name for name, file in files.items() if str(file).endswith(".py") and is_own(str(file))]


class _Packer(cloudpickle.Pickler):
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        loaded = (name for name in GLOBAL_GENERATORS if name in sys.modules)
        self._generators = {id(_generator(name)): name for name in loaded}

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, CodeType):  # cloudpickle would drop the file's name, and so the line
            return marshal.loads, (marshal.dumps(value),)
        return super().reducer_override(value)

    def persistent_id(self, value: object) -> str | None:
        if type(value).__name__.endswith("ExitAutocall"):  # a notebook's exit holds its kernel
            return "exit"
        # After `from random import choice`, a copy of the generator would escape being seeded.
        return self._generators.get(id(value))


class _Unpacker(pickle.Unpickler):
    def persistent_load(self, name: str) -> object:
        return sys.exit if name == "exit" else _generator(name)


def _generator(module: str) -> object:
    return getattr(import_module(module).random, "__self__", None)


def pack(value: object) -> bytes:
    """The user's own modules travel whole: a worker may be unable to import them."""
    already = cloudpickle.list_registry_pickle_by_value()
    own = {sys.modules[name] for name in own_modules(list(sys.modules))}
    modules = [m for m in own if m.__name__ in sys.modules and m.__name__ not in already]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        _Packer(packed := io.BytesIO()).dump(value)
    finally:
        for module in {module.__name__: module for module in modules}.values():
            cloudpickle.unregister_pickle_by_value(module)
    return packed.getvalue()


def unpack(packed: bytes) -> Any:
    # cloudpickle would hand back the classes of the last copy, with whatever was stored on them.
    getattr(cloudpickle.cloudpickle, "_DYNAMIC_CLASS_TRACKER_BY_ID", {}).clear()
    return _Unpacker(io.BytesIO(packed)).load()


def seed_globals(key: str) -> None:
    random.seed(f"{key}/global")
    if "numpy" in sys.modules:
        import_module("numpy.random").seed(list(hashlib.sha256(key.encode()).digest()))


def import_libraries(source: "UserCode") -> None:
    """Those that it names, beforehand: an import in mid-game is slow, and escapes being seeded."""
    code = source.packed if isinstance(source, Pickled) else b"".join(source.files.values())
    for library in SLOW_LIBRARIES:
        if library.partition(".")[0].encode() in code:
            with suppress(ImportError):
                import_module(library)


@dataclass(frozen=True)
class Pickled:
    """A function or a Bot, with everything that it refers to."""

    packed: bytes

    @classmethod
    def of(cls, bot: object, name: str) -> "Pickled":
        try:
            packed = pack(bot)
        except Exception as error:
            raise InputError(
                f"the bot {name} uses something that cannot be copied to another process: {error}"
            ) from None
        if len(packed) > MAX_DATA_BYTES:
            raise InputError(f"the bot {name} uses over {MAX_DATA_BYTES // 10**6} MB of data")
        return cls(packed)

    def open(self) -> object:
        return unpack(self.packed)


@dataclass(frozen=True)
class Script:
    """A file as it was when the tournament began, with those beside it that it may read.

    It runs as a copy, in the current folder of its own process.
    """

    path: Path
    files: dict[str, bytes]
    trouble: str = ""

    @classmethod
    def of(cls, path: Path) -> "Script":
        try:
            if not path.is_file() or path.is_symlink():
                raise Unusable("it is not an ordinary file")
            if path.stat().st_size > MAX_SCRIPT_BYTES:
                raise Unusable(f"it is larger than {MAX_SCRIPT_BYTES // 10**6} MB")
            return cls(path.absolute(), _files_of(path))
        except OSError as error:
            return cls(path, {}, f"it cannot be read: {error.strerror}")
        except Unusable as error:
            return cls(path, {}, str(error))

    def original(self, copy: str, folder: Path) -> Path | None:
        return next(
            (self.path.parent / name for name in self.files if folder / name == Path(copy)), None
        )

    @cached_property
    def _code(self) -> CodeType:
        copy = str(Path(self.path.name).absolute())
        return compile(self.files[self.path.name], copy, "exec", dont_inherit=True)

    def open(self) -> object:
        """Run the file. Its bot is called `bot`, or after the file, or is its only function."""
        if self.trouble:
            raise Unusable(self.trouble)
        if (folder := str(Path.cwd())) not in sys.path:
            sys.path.append(folder)  # last, so that a file called random.py hides nothing
        module = sys.modules[SCRIPT] = ModuleType(SCRIPT)
        module.__file__ = self._code.co_filename
        exec(self._code, vars(module))
        functions = {
            name: value
            for name, value in vars(module).items()
            if inspect.isfunction(value) and value.__module__ == SCRIPT and name[0] != "_"
        }
        if isinstance(named := vars(module).get("bot"), Bot) or callable(named):
            return named
        if self.path.stem in functions:
            return functions[self.path.stem]
        if len(functions) == 1:
            return functions.popitem()[1]
        found = f"has the functions {', '.join(functions)}" if functions else "has no bot"
        raise Unusable(f"it {found}; define the one that plays as bot(view) or bot(view, rng)")


def _files_of(script: Path) -> dict[str, bytes]:
    """What is named like it, and the helpers that it names, directly or through one another."""
    beside = [path for path in sorted(script.parent.iterdir()) if not path.is_symlink()]
    helpers = {path for path in beside if re.match("_[^_]", path.name)}
    due = [script, *(p for p in beside if p.stem == script.stem and p.suffix.lower() != ".py")]
    files: dict[str, bytes] = {}
    while due:
        if (path := due.pop()).is_dir():
            due += [each for each in path.iterdir() if not each.is_symlink()]
        elif path.is_file():
            size = path.stat().st_size + sum(map(len, files.values()))
            if size > MAX_DATA_BYTES or len(files) >= MAX_FILES:
                raise Unusable(f"it has over {MAX_FILES} files or {MAX_DATA_BYTES // 10**6} MB")
            content = files[path.relative_to(script.parent).as_posix()] = path.read_bytes()
            named = {helper for helper in helpers if os.fsencode(helper.stem) in content}
            due, helpers = [*due, *named], helpers - named
    return files


UserCode: TypeAlias = Pickled | Script
