"""Messages between processes: a JSON object, and a parcel of bytes."""

import json
import os
import struct
from typing import IO, Any, NamedTuple

SIZES = struct.Struct("!II")
MOST_BYTES = 10_000_000


class Frame(NamedTuple):
    head: dict[str, Any]
    parcel: bytes = b""


def write(pipe: IO[bytes], frame: Frame) -> None:
    head = json.dumps(frame.head).encode()
    pipe.write(SIZES.pack(len(head), len(frame.parcel)) + head + frame.parcel)
    pipe.flush()


def read(pipe: IO[bytes]) -> Frame | None:
    """None if the other side has gone, or has sent something else."""
    try:
        head_size, parcel_size = SIZES.unpack(pipe.read(SIZES.size))
        if max(head_size, parcel_size) > MOST_BYTES:
            return None
        head, parcel = json.loads(pipe.read(head_size)), pipe.read(parcel_size)
    except (OSError, ValueError, RecursionError, struct.error):
        return None
    return Frame(head, parcel) if isinstance(head, dict) and len(parcel) == parcel_size else None


def take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Keep standard input and output for messages. What is printed from now on is thrown away."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    return pipes
