"""A link to a server on loopback that lags, and that a test can break."""

import asyncio
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

UP, DOWN = "to the server", "to the page"


@dataclass(eq=False)
class Connection:
    writers: list
    is_socket: bool = False
    losing: set = field(default_factory=set)  # the directions in which nothing arrives


class Relay:
    def __init__(self, port, lag):
        self._port, self._lag = port, lag
        self._connections = set()
        self.loop = asyncio.new_event_loop()
        self.sockets_opened = 0
        self.is_down = False

    def lose(self, *directions):
        """The open WebSockets go silent, as when a router forgets them. New ones work."""
        for connection in list(self._connections):
            if connection.is_socket:
                connection.losing.update(directions)

    def cut(self):
        for connection in list(self._connections):
            for writer in connection.writers:
                self.loop.call_soon_threadsafe(writer.transport.abort)

    async def accept(self, reader, writer):
        with suppress(OSError, asyncio.CancelledError):
            if not self.is_down:
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
                self._connections.add(connection := Connection([writer, far_writer]))
                await asyncio.gather(
                    self._carry(connection, UP, reader, far_writer),
                    self._carry(connection, DOWN, far_reader, writer),
                )
                self._connections.discard(connection)
        writer.close()

    async def _carry(self, connection, direction, reader, writer):
        with suppress(OSError):
            while data := await reader.read(1 << 22):
                if data.startswith(b"HTTP/1.1 101"):
                    connection.is_socket = True
                    self.sockets_opened += 1
                if direction not in connection.losing:
                    self.loop.call_later(self._lag, _write, writer, data)
        await asyncio.sleep(2 * self._lag)
        if direction not in connection.losing:
            writer.close()

    async def stop(self, listener):
        listener.close()
        self.cut()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        await asyncio.gather(*others, return_exceptions=True)


def _write(writer, data):
    if not writer.is_closing():
        writer.write(data)


@contextmanager
def lagging(server, lag=0.06):
    """The relay, and the server as it is reached through it, with this lag each way."""
    relay = Relay(urlsplit(server.url).port, lag)
    thread = threading.Thread(target=relay.loop.run_forever, daemon=True)
    thread.start()
    starting = asyncio.start_server(relay.accept, "127.0.0.1", 0)
    listener = asyncio.run_coroutine_threadsafe(starting, relay.loop).result(10)
    try:
        yield relay, replace(server, url=f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}")
    finally:
        asyncio.run_coroutine_threadsafe(relay.stop(listener), relay.loop).result(10)
        relay.loop.call_soon_threadsafe(relay.loop.stop)
        thread.join()
        relay.loop.close()
