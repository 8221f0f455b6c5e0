"""A confined process that reports whether it can read a file."""

from pathlib import Path

from hrcourse.isolation.child import Channel
from hrcourse.isolation.frames import Frame


def serve(channel: Channel) -> None:
    for request in channel:
        try:
            Path(request.head["path"]).read_bytes()
        except PermissionError:
            channel.send(Frame({"was_read": False}))
        else:
            channel.send(Frame({"was_read": True}))
