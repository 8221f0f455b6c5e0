"""Pickles a game's views one after another, so that each carries only what is new in it."""

import io
import pickle
from typing import Any

import cloudpickle

# Both ends keep all that has been sent, so they start afresh now and then.
VIEWS_IN_RUN = 150


class Writer:
    """It relies on the rules, which never change an object once it is in a view."""

    def __init__(self) -> None:
        self._buffer, self._count = io.BytesIO(), 0

    def dumps(self, view: object) -> bytes:
        if self._count % VIEWS_IN_RUN == 0:
            self._pickler = cloudpickle.Pickler(self._buffer)
        self._count += 1
        self._buffer.seek(0)
        self._buffer.truncate()
        self._pickler.dump(view)
        return self._buffer.getvalue()


class Reader:
    def __init__(self) -> None:
        self._buffer, self._count = io.BytesIO(), 0

    def loads(self, body: bytes) -> Any:
        if self._count % VIEWS_IN_RUN == 0:
            self._unpickler = pickle.Unpickler(self._buffer)
        self._count += 1
        self._buffer.seek(0)
        self._buffer.truncate(self._buffer.write(body))
        self._buffer.seek(0)
        return self._unpickler.load()
