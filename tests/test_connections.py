"""Windows's limit on sockets, simulated: the event loop fails if it has to watch more than 512."""

import json
import os
import socket
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest

from hrcourse.common import network
from tests.browser.harness import DIRECT, serve
from tests.classroom.test_trust import Page, begin, console_of, student

LIKE_WINDOWS = """import selectors
from tornado.websocket import WebSocketProtocol13

WebSocketProtocol13.start_pinging = lambda self: None  # the test's pages answer no pings

class Limited(selectors.DefaultSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > 512:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)

selectors.DefaultSelector = Limited
from hrcourse.common import connections
connections.WATCHABLE = 512
"""


@pytest.fixture(autouse=True)
def like_windows(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(LIKE_WINDOWS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    network.allow_files(2000)


def idle_connections(stack, server):
    """As browsers open them, ahead of need."""
    for _ in range(550):
        stack.enter_context(socket.create_connection(("127.0.0.1", urlsplit(server.url).port)))


def reason_for_closing(page, token):
    page.socket.send(json.dumps({"type": "hello", "token": token}))
    return page.socket.recv_data()[1][2:].decode()


def test_a_full_class_turns_the_next_student_away_and_plays_on(tmp_path):
    with serve(tmp_path, "class") as server, ExitStack() as stack:

        def opened(page):
            stack.enter_context(closing(page.socket.sock or socket.socket()))
            return page

        console, ann, bob = begin(server, "Ann", "Bob")
        bob.socket.close()  # his phone sleeps, and his place is kept
        crowd = [opened(Page(server, type="hello", token=f"{k:040}")) for k in range(520)]
        assert [bool(page.greeting) for page in crowd] == [True] * 418 + [False] * 102
        assert "the class is full" in reason_for_closing(opened(Page(server)), "n" * 32)
        assert student(server, console.greeting["code"]).greeting is None

        idle_connections(stack, server)
        assert DIRECT.open(server.url, timeout=30).status == 200
        bob = Page(server, type="hello", token=bob.first["token"])
        assert ann.move(1)["turn"] == bob.move(2)["turn"] == 1
        key = console_of(server).greeting["projector"]
        assert Page(server, "projector", type="hello", key=key).greeting["moves"] == 2

        crowd[0].socket.close()
        assert student(server, console.greeting["code"]).greeting["nickname"]
        for _ in range(150):
            opened(Page(server))  # pages that never speak
        assert console_of(server).greeting and ann.move(3)["turn"] == 2
        assert server.log.read_text().count("Turned a student away") == 1
        assert "Traceback" not in server.log.read_text()


def test_the_apps_outlast_a_crowd_and_run_no_more_kernels_than_can_be_watched(tmp_path):
    with serve(tmp_path, "apps", "--max-kernels", "100") as server, ExitStack() as stack:
        idle_connections(stack, server)
        with DIRECT.open(f"{server.url}/voila/render/humble.ipynb", timeout=90) as page:
            assert b"widget-view" in page.read()
        assert "45 apps can be open at once, not 100" in server.log.read_text()
