"""The error that bad input raises."""

import reprlib


class InputError(ValueError):
    """Input that cannot be used. The message names the cause, and nothing has been changed."""


def quoted(value: object) -> str:
    """A value as a message shows it, cut short if it is long."""
    return reprlib.repr(value)
