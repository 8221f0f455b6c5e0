"""The routes, and starting the server."""

import asyncio
import gc
import logging
import re
import socket
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from tornado.ioloop import PeriodicCallback
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler

from hrcourse import games, network
from hrcourse.classroom import register
from hrcourse.classroom.live import thinkers
from hrcourse.classroom.live.room import MOST_STUDENTS
from hrcourse.classroom.store import Store
from hrcourse.classroom.web.capacity import MOST_STRANGERS, Capacity
from hrcourse.classroom.web.hub import PAGES_FOR_A_STUDENT, Hub
from hrcourse.classroom.web.instructor import ConsoleSocket, ProjectorSocket
from hrcourse.classroom.web.student import StudentSocket
from hrcourse.connections import LimitedServer
from hrcourse.errors import InputError
from hrcourse.origins import Refusals

PACKAGE = Path(__file__).parents[2]
PORT = 8770
TICK_MS = 250
KINDS = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}
POLICY_HOST = re.compile(r"[a-z0-9.-]+(:[0-9]+)?")  # a policy cannot name an IPv6 address


def public_files() -> dict[str, Path]:
    """All that can be fetched: the pages, the shared kit, and each game's view."""
    views = [game.view_module.parent for game in games.definitions()]
    folders = [PACKAGE / "classroom" / "pages", PACKAGE / "play" / "static", *views]
    paths = (path for folder in folders for path in folder.iterdir() if path.suffix in KINDS)
    return {"/".join(path.parts[-3:]): path for path in paths}


class File(RequestHandler):
    def initialize(self, files: dict[str, Path], fixed: str = "") -> None:
        self._files, self._fixed = files, fixed

    def get(self, name: str = "") -> None:
        path = self._files.get(self._fixed or name)
        if path is None:
            raise HTTPError(404)
        # Older Safari does not count a WebSocket to the same host as 'self'.
        hosts = {self.request.host.lower(), self.settings["address"].partition("//")[2]}
        named = sorted(filter(POLICY_HOST.fullmatch, hosts))
        sockets = " ".join(f"ws://{host} wss://{host}" for host in named)
        policy = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:"
        self.set_header(
            "Content-Security-Policy",
            f"{policy}; connect-src 'self' {sockets}; frame-ancestors 'none'",
        )
        self.set_header("Content-Type", f"{KINDS[path.suffix]}; charset=utf-8")
        self.set_header("Cache-Control", "no-cache")
        self.write(path.read_bytes())


def application(hub: Hub) -> Application:
    files, shared = public_files(), {"hub": hub, "capacity": Capacity(), "refusals": Refusals()}

    def page(name: str) -> dict[str, Any]:
        return {"files": files, "fixed": f"classroom/pages/{name}.html"}

    return Application(
        [
            ("/socket/student", StudentSocket, shared | {"guesses": {}}),
            ("/socket/console", ConsoleSocket, shared),
            ("/socket/projector", ProjectorSocket, shared),
            ("/static/(.*)", File, {"files": files}),
            ("/console", File, page("console")),
            ("/projector", File, page("projector")),
            ("/[A-Za-z]{0,5}", File, page("student")),
        ],
        address=hub.address,
        compress_response=True,
        websocket_ping_interval=10,
        websocket_max_message_size=200_000,
        log_function=lambda handler: None,
    )


def listening(port: int | None, share: bool) -> list[socket.socket]:
    """Always the same port, or the phones could not find their way back after a restart."""
    port = PORT if port is None else port
    try:
        return bind_sockets(port, "0.0.0.0" if share else "127.0.0.1", socket.AF_INET, backlog=2048)
    except OSError as error:
        raise InputError(f"cannot listen on port {port}: {error.strerror}; try --port") from None


def run(
    name: str | None, port: int | None, share: bool, address: str | None, open_browser: bool
) -> None:
    path = register.path_of(name or register.default_name())
    network.allow_files(PAGES_FOR_A_STUDENT * MOST_STUDENTS + MOST_STRANGERS)
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    with register.held(path):
        sockets, is_new = listening(port, share), not path.exists()
        with closing(Store(path, writing=True)) as store, suppress(KeyboardInterrupt):
            print(f"{'A new' if is_new else 'Reopening the'} class {path.stem}.")
            asyncio.run(_serve(store, sockets, share, address, open_browser))
    thinkers.dismiss()
    print(f'Stopped. Everything is saved; reopen it with: hrcourse class "{path.stem}"')


async def _serve(
    store: Store, sockets: list[socket.socket], share: bool, address: str | None, open_browser: bool
) -> None:
    port = sockets[0].getsockname()[1]
    here = f"http://127.0.0.1:{port}"
    found = [f"http://{ip}:{port}" for ip in network.local_addresses()] if share else []
    hub = Hub(store, [address] if address else found or [here])
    server = LimitedServer(
        application(hub), max_body_size=1000, idle_connection_timeout=30, body_timeout=10
    )
    server.add_sockets(sockets)
    console = f"{here}/console#{hub.room.keys['console']}"
    print(f"Your console, to keep to yourself: {console}")
    print(f"Students join at {hub.address} with the code {hub.room.keys['code']}")
    if not share and not address:
        print("Only this machine can connect. Add --share to let phones in.")
    print("Press Ctrl+C to stop.", flush=True)
    if open_browser:
        asyncio.get_running_loop().run_in_executor(None, webbrowser.open, console)
    gc.set_threshold(20_000)  # a burst of moves would otherwise set off dozens of collections
    PeriodicCallback(hub.tick, TICK_MS).start()
    await asyncio.Event().wait()
