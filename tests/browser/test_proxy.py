"""A class behind a proxy that drops the port from the Host header, as nginx's $host does."""

import re
import socket

from playwright.sync_api import expect

from tests.browser import relay
from tests.browser.harness import Server, join_class, open_console, press, serve


def test_a_student_joins_and_moves_at_the_address_that_was_given(visit, tmp_path, monkeypatch):
    write, host = relay._write, re.compile(rb"(\r\nHost: 127\.0\.0\.1):\d+")
    monkeypatch.setattr(relay, "_write", lambda to, data: write(to, host.sub(rb"\1", data)))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with (
        relay.lagging(Server(f"http://127.0.0.1:{port}", None, None), 0) as (_, proxy),
        serve(tmp_path, "class", "--address", proxy.url, port=port) as server,
    ):
        console, _, code = open_console(visit, server)
        phone = join_class(visit, proxy, code, "Ann")
        press(console, "Start game 1")
        press(phone, "Show 2")
        expect(phone.locator(".hr-prompt")).to_contain_text("Round 2")
        assert "Refused" not in server.log.read_text()
