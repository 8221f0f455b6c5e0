"""Passes a page's message to the handler for its type."""

import base64
from collections.abc import Callable, Mapping

from hrcourse.common.errors import InputError
from hrcourse.play.protocol import Json


def dispatch(
    message: Json,
    handlers: Mapping[str, Callable[[Json], Json]],
    refused: Callable[[InputError], Json] = lambda error: {},
) -> Json:
    """The handler's answer, or a notice of why it refused, with whatever `refused` adds."""
    try:
        if not isinstance(message, dict) or str(message.get("type")) not in handlers:
            raise InputError("the page sent a message that makes no sense here")
        return handlers[message["type"]](message) or {}
    except InputError as error:
        return {"notice": str(error)} | refused(error)


def handlers_of(owner: object) -> dict[str, Callable[[Json], Json]]:
    """An object's methods called `on_TYPE`, by the type of message."""
    return {name[3:]: getattr(owner, name) for name in vars(type(owner)) if name.startswith("on_")}


def uploaded(message: Json) -> bytes:
    try:
        return base64.b64decode(message["base64"], validate=True)
    except (KeyError, TypeError, ValueError):
        raise InputError("the file did not arrive whole") from None
