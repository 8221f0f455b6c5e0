"""Carrying an answer from a notebook's process to the judge's, without the notebook's code.

Data, and objects of the course and its libraries, are copied. A function or an object of the
student's own stays where it is, and the judge gets a stand-in that calls back.
"""

import builtins
import inspect
import io
import operator
import pickle
import re
import sys
from collections import namedtuple
from collections.abc import Callable, ItemsView, Iterator, KeysView, Mapping, ValuesView
from itertools import islice
from random import Random
from typing import Any

import cloudpickle

from hrcourse.course.answers import MOST_ITEMS
from hrcourse.course.exercise import Mistake, Unanswered
from hrcourse.course.marking.running.frames import MOST_BYTES, Frame
from hrcourse.errors import InputError

PLAIN: tuple[Any, ...] = (
    bool,
    int,
    float,
    complex,
    str,
    bytes,
    tuple,
    list,
    set,
    frozenset,
    dict,
    range,
    slice,
)
LIBRARIES = re.compile(r"(?!hrcourse\.course\.marking)(hrcourse|sympy|mpmath|numpy|pandas)(\.|$)")
STANDARD = {"fractions", "decimal", "collections", "datetime"}
REBUILDERS = re.compile(r"_reconstruct|_frombuffer$|scalar$|_new_\w*Index$|\w*_unpickle_")
OPERATIONS: dict[str, Callable[..., Any]] = {
    "call": operator.call,
    "getattr": getattr,
    "getitem": operator.getitem,
    "eq": operator.eq,
    "hash": hash,
    "repr": repr,
    "str": str,
}
ERRORS = {error.__name__: error for error in (Mistake, Unanswered, InputError)}


def _is_known(module: str, name: str, thing: object) -> bool:
    """Whether the judge may use its own class or function of this name to rebuild an answer."""
    if isinstance(thing, type):
        return thing in PLAIN or module in STANDARD or bool(LIBRARIES.match(module))
    is_helper = module == "copyreg" or module.startswith(("numpy.", "pandas."))
    return is_helper and bool(REBUILDERS.match(name))


def _is_shared(thing: Any) -> bool:
    module, name = str(getattr(thing, "__module__", "")), getattr(thing, "__name__", "")
    is_importable = getattr(sys.modules.get(module), str(name), None) is thing
    return is_importable and _is_known(module, name, thing)


class Lender:
    """The notebook's side. It keeps what cannot be copied, and works it on request."""

    def __init__(self) -> None:
        self._kept: dict[int, Any] = {}

    def pack(self, value: object) -> bytes:
        written = io.BytesIO()
        _Packer(written, self._reference).dump(value)
        if written.tell() > MOST_BYTES:
            raise Mistake(f"an answer may take at most {MOST_BYTES // 10**6} MB")
        return written.getvalue()

    def serve(self, request: Frame) -> bytes:
        arguments, keywords = _Opener(request.parcel, self._kept.__getitem__).load()
        result = OPERATIONS[request.head["operation"]](*arguments, **keywords)
        return self.pack((result, [pickle.dumps(x.getstate()) for x in _dice(arguments, keywords)]))

    def _reference(self, value: Any) -> tuple[Any, ...] | None:
        kind = type(value)
        if kind in PLAIN or value is None:
            return None
        if _is_shared(value if isinstance(value, type) or inspect.isroutine(value) else kind):
            return None
        if value is ...:
            return "copy", None, "blank"
        if isinstance(value, tuple) and hasattr(value, "_fields"):
            return "record", list(value._fields), list(value)
        if isinstance(value, Mapping):
            return "copy", dict(value), ""
        if isinstance(value, Iterator | KeysView | ValuesView | ItemsView):
            return "copy", list(islice(value, MOST_ITEMS + 1)), ""
        for plain in PLAIN:
            if isinstance(value, plain):
                return "copy", str.__str__(value) if plain is str else plain(value), ""
        self._kept[id(value)] = value
        if callable(value) and not isinstance(value, type):
            name, about = getattr(value, "__name__", "function"), inspect.getdoc(value)
            return "function", id(value), str(name), about, _parameters(value)
        return "object", id(value)


class Borrower:
    """The judge's side. `ask` takes a request to the lender, and brings back its reply."""

    def __init__(self, ask: Callable[[Frame], Frame]) -> None:
        self._ask = ask
        self._stand_ins: dict[int, Any] = {}
        self._handles: dict[int, int] = {}

    def unpack(self, parcel: bytes) -> Any:
        return _WaryOpener(parcel, self._stand_in).load()

    def request(self, operation: str, /, *arguments: Any, **keywords: Any) -> Any:
        written = io.BytesIO()
        _Sender(written, lambda value: self._handles.get(id(value))).dump((arguments, keywords))
        reply = self._ask(Frame({"operation": operation}, written.getvalue()))
        if "error" in reply.head:
            raise _error(str(reply.head["error"]), str(reply.head.get("message")))
        result, states = self.unpack(reply.parcel)
        for generator, state in zip(_dice(arguments, keywords), states, strict=True):
            generator.setstate(self.unpack(state))
        return result

    def _stand_in(self, reference: tuple[Any, ...]) -> Any:
        kind, first, *rest = reference
        if kind == "copy":
            return ... if rest[0] else first
        if kind == "record":
            return namedtuple("Record", first, rename=True)(*rest[0])
        if first not in self._stand_ins:
            made = self._function(*rest) if kind == "function" else _Remote(self)
            self._stand_ins[first], self._handles[id(made)] = made, first
        return self._stand_ins[first]

    def _function(self, name: str, about: str | None, parameters: list[Any] | None) -> Any:
        def stand_in(*arguments: Any, **keywords: Any) -> Any:
            return self.request("call", stand_in, *arguments, **keywords)

        stand_in.__name__ = stand_in.__qualname__ = name
        stand_in.__doc__ = about
        if parameters is not None:
            empty = inspect.Parameter.empty
            stand_in.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
                [
                    inspect.Parameter(called, kind, default=None if is_optional else empty)
                    for called, kind, is_optional in parameters
                ]
            )
        return stand_in


class _Remote:
    """Stands in for an object of a class that the student wrote."""

    def __init__(self, borrower: Borrower) -> None:
        self._request = borrower.request

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self._request("getattr", self, name)

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self._request("call", self, *arguments, **keywords)

    def __getitem__(self, key: object) -> Any:
        return self._request("getitem", self, key)

    def __eq__(self, other: object) -> bool:
        # An object that claims to equal everything must not pass for a right answer.
        return isinstance(other, _Remote) and bool(self._request("eq", self, other))

    def __hash__(self) -> int:
        return self._request("hash", self)

    def __repr__(self) -> str:
        return self._request("repr", self)

    def __str__(self) -> str:
        return self._request("str", self)

    def __deepcopy__(self, memo: object) -> "_Remote":
        return self


class _Packer(pickle.Pickler):
    def __init__(self, file: io.BytesIO, reference: Callable[[Any], Any]) -> None:
        self.reference = reference
        super().__init__(file, protocol=4)

    def persistent_id(self, value: Any) -> Any:
        return self.reference(value)


class _Sender(cloudpickle.Pickler):
    def __init__(self, file: io.BytesIO, reference: Callable[[Any], Any]) -> None:
        self.persistent_id = reference
        super().__init__(file)


class _Opener(pickle.Unpickler):
    def __init__(self, parcel: bytes, resolve: Callable[[Any], Any]) -> None:
        self.resolve = resolve
        super().__init__(io.BytesIO(parcel))

    def persistent_load(self, reference: Any) -> Any:
        return self.resolve(reference)


class _WaryOpener(_Opener):
    def find_class(self, module: str, name: str) -> Any:
        may_import = module in {"builtins", "copyreg", *STANDARD} or LIBRARIES.match(module)
        if may_import and "." not in name and "__main__" not in module:
            found = super().find_class(module, name)
            if _is_known(str(getattr(found, "__module__", "")), name, found):
                return found
        raise pickle.UnpicklingError(f"an answer may not hold {module}.{name}")


def _dice(arguments: tuple[Any, ...], keywords: dict[str, Any]) -> list[Random]:
    """The generators among the arguments, which the caller expects to have moved on."""
    return [x for x in (*arguments, *keywords.values()) if isinstance(x, Random)]


def _parameters(function: Callable[..., Any]) -> list[Any] | None:
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [(p.name, int(p.kind), p.default is not p.empty) for p in found]


def _error(name: str, message: str) -> Exception:
    """An error of the same name as the notebook's, which the same handlers will catch."""
    if name in ERRORS:
        return ERRORS[name](message)
    base = getattr(builtins, name, None)
    if not (isinstance(base, type) and issubclass(base, Exception)) or "Unicode" in name:
        base = Exception
    kind = type(name, (base,), {"__str__": lambda self: message})
    return kind.__new__(kind)  # type: ignore[call-overload]
