"""An HTTP server that keeps within the number of sockets that Python can watch."""

import math
import sys
import time
from collections import deque
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPConnection, HTTPMessageDelegate, HTTPServerRequest
from tornado.ioloop import IOLoop
from tornado.iostream import IOStream
from tornado.routing import Router
from tornado.web import Application

# Tornado waits with select() on Windows, and one socket too many there stops a server for good.
WATCHABLE: float = 512 if sys.platform == "win32" else math.inf
OWN_SOCKETS = 12  # the listener, and the event loop's
IDLE_SECONDS, RETRY_SECONDS = 0.5, 0.05
MAX_WAITING = 5000


class LimitedServer(HTTPServer):
    """Past the limit a connection waits unwatched, and takes the place of one that is idle.

    A WebSocket is never idle, so the application must keep those well below the limit.
    `other_sockets` are those that the application watches besides.
    """

    def initialize(self, app: Application, other_sockets: int = 0, **options: Any) -> None:  # type: ignore[override]
        self._most = WATCHABLE - OWN_SOCKETS - other_sockets
        self._watched: dict[IOStream, float] = {}  # since when each is idle; infinite if it is not
        self._waiting: deque[tuple[IOStream, Any]] = deque()
        super().initialize(_Noting(app, self._watched), **options)

    def handle_stream(self, stream: IOStream, address: Any) -> None:
        if math.isinf(self._most):
            super().handle_stream(stream, address)
        elif len(self._waiting) >= MAX_WAITING:
            stream.close()
        else:
            self._waiting.append((stream, address))
            if len(self._waiting) == 1:
                self._admit()

    def start_request(self, server_conn: Any, request_conn: HTTPConnection) -> HTTPMessageDelegate:
        """Called when a connection begins to wait for its next request."""
        if server_conn.stream in self._watched:
            self._watched[server_conn.stream] = time.monotonic()
        return super().start_request(server_conn, request_conn)

    def _admit(self) -> None:
        for stream in [stream for stream in self._watched if stream.closed()]:
            del self._watched[stream]
        while self._waiting and (len(self._watched) < self._most or self._close_idlest()):
            stream, address = self._waiting.popleft()
            self._watched[stream] = time.monotonic()
            super().handle_stream(stream, address)
        if self._waiting:
            IOLoop.current().call_later(RETRY_SECONDS, self._admit)

    def _close_idlest(self) -> bool:
        stream = min(self._watched, key=self._watched.__getitem__)
        if time.monotonic() - self._watched[stream] < IDLE_SECONDS:
            return False
        del self._watched[stream]
        stream.close()
        return True


class _Noting(Router):
    """Notes that a connection is in use, and passes its request on."""

    def __init__(self, app: Application, watched: dict[IOStream, float]) -> None:
        self._app, self._watched = app, watched

    def find_handler(self, request: HTTPServerRequest, **kwargs: Any) -> HTTPMessageDelegate:
        if (stream := getattr(request.connection, "stream", None)) in self._watched:
            self._watched[stream] = math.inf
        return self._app.find_handler(request, **kwargs)
