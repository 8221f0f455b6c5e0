"""Messages between processes: a JSON object, and a body of bytes."""

import json
import struct
from typing import IO, Any, NamedTuple

SIZES = struct.Struct("!II")
MAX_BYTES = 10_000_000


class Frame(NamedTuple):
    head: dict[str, Any]
    body: bytes = b""


def write(pipe: IO[bytes], frame: Frame) -> None:
    head = json.dumps(frame.head).encode()
    pipe.write(SIZES.pack(len(head), len(frame.body)) + head + frame.body)
    pipe.flush()


def read(pipe: IO[bytes], max_bytes: float = float("inf")) -> Frame | None:
    """None if the other side has gone, or has sent something else."""
    try:
        head_size, body_size = SIZES.unpack(pipe.read(SIZES.size))
        if max(head_size, body_size) > max_bytes:
            return None
        head, body = json.loads(pipe.read(head_size)), pipe.read(body_size)
    except (OSError, ValueError, RecursionError, struct.error):
        return None
    return Frame(head, body) if isinstance(head, dict) and len(body) == body_size else None
