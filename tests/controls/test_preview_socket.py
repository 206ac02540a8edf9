"""The guard of /preview/ and the turns that it gives, with no server and no network."""

import asyncio
import json
import threading
import time
from unittest import mock

import pytest
import streamlit as st
from streamlit import config

from explorer.ui import preview_socket, state

LOCAL = "127.0.0.1:8501"


@pytest.fixture
def visit():
    state.admit(visit := state.Visit())
    return visit


class Socket:
    """Stands in for the browser's end."""

    def __init__(self, visit, *requests):
        self.path_params, self.headers = {"visit": visit.id}, {"host": "localhost"}
        self.requests, self.sent, self.closed = list(requests), [], None

    async def accept(self):
        pass

    async def receive(self):
        return {"text": self.requests.pop(0)} if self.requests else {}

    async def send_text(self, text):
        self.sent.append(json.loads(text))

    async def close(self, code=1000):
        self.closed = code


@pytest.mark.parametrize(
    ("host", "origin", "allowed"),
    [
        (LOCAL, f"http://{LOCAL}", True),
        (LOCAL, None, True),
        ("course.test", "https://course.test", True),
        (LOCAL, "https://other.test", False),
        (LOCAL, "null", False),
        ("other.test", "http://other.test", False),
        (None, None, False),
    ],
)
def test_host_and_origin_are_checked_without_a_lookup(visit, host, origin, allowed):
    options = {"server.allowedHosts": ["127.0.0.1", "course.test"]}
    real, headers = config.get_option, {"host": host, "origin": origin}
    with (
        mock.patch.object(config, "get_option", lambda key: options.get(key, real(key))),
        mock.patch("socket.socket") as opened,
        mock.patch("socket.getaddrinfo") as resolved,
    ):
        assert preview_socket.may_connect(visit.id, headers) == allowed
        assert not preview_socket.may_connect("0" * 32, headers)
    assert not opened.called and not resolved.called


def test_a_message_past_the_limit_closes_the_socket_unread(visit):
    visit.preview = mock.Mock(return_value=None)
    socket = Socket(visit, "{}", f'"{"é" * 600_000}"', "{}")
    with mock.patch.object(st, "get_option", {"server.maxMessageSize": 1}.get):
        asyncio.run(preview_socket.serve(socket))
    assert (socket.closed, visit.preview.call_count) == (1009, 1)


def test_a_cheap_preview_never_queues_behind_dear_ones(visit):
    blocked, finished = threading.Event(), threading.Event()

    def dear(message, _):
        start = time.thread_time()
        while time.thread_time() - start < 0.02:
            pass
        if message == "second":
            blocked.set()
            finished.wait(20)

    async def classroom(crowd):
        sockets = [Socket(other, '"first"', '"second"') for other in crowd]
        busy = [asyncio.create_task(preview_socket.serve(socket)) for socket in sockets]
        await asyncio.to_thread(blocked.wait, 20)
        await preview_socket.serve(light := Socket(visit, *["{}"] * 20))
        waiting = sum(not task.done() for task in busy)
        finished.set()
        await asyncio.gather(*busy)
        return len(light.sent), waiting

    crowd = [state.Visit(preview=dear) for _ in range(4)]
    for other in crowd:
        state.admit(other)
    visit.preview = lambda *_: None
    assert asyncio.run(classroom(crowd)) == (20, 4)
