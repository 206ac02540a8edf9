"""The socket that previews travel on: who may use it, and whose turn it is."""

import asyncio
import json
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

import streamlit as st
from starlette.status import WS_1009_MESSAGE_TOO_BIG
from starlette.websockets import WebSocket, WebSocketDisconnect

from explorer.core.checks import InputError
from explorer.ui import internals, state

# Slow work starts when the hand has been still for this long.
_REST_SECONDS = 0.06
# A visitor whose last few previews all took longer goes to the heavy lane. One may be a fluke.
_LIGHT_SECONDS, _REMEMBERED = 0.015, 3
# One question of each visitor at a time, and one thread a lane: cheap previews never queue behind
# dear ones, and a class that drags together leaves the pages their share of the interpreter.
_LIGHT, _HEAVY, _RESTING = (ThreadPoolExecutor(1) for _ in range(3))


@dataclass(frozen=True)
class Reply:
    text: str
    unfinished: bool
    seconds: float


def may_connect(name: str, headers: Mapping[str, str]) -> bool:
    """Host and Origin pass as for the page's socket."""
    origin, host = headers.get("origin"), headers.get("host")
    return name in state.VISITS and internals.accepts_socket(origin, host)


def visit_of(name: str, headers: Mapping[str, str]) -> state.Visit | None:
    return state.VISITS.get(name) if may_connect(name, headers) else None


def fits(request: str) -> bool:
    return len(request.encode()) <= st.get_option("server.maxMessageSize") * 10**6


async def serve(socket: WebSocket) -> None:
    name = socket.path_params["visit"]
    if not may_connect(name, socket.headers):
        await socket.close()
        return
    await socket.accept()
    late, costs = None, deque[float](maxlen=_REMEMBERED)
    with suppress(WebSocketDisconnect):
        while isinstance(request := (await socket.receive()).get("text"), str):
            if late:
                late.cancel()
            if not fits(request):
                await socket.close(WS_1009_MESSAGE_TOO_BIG)
                return
            lane = _LIGHT if min(costs, default=0) < _LIGHT_SECONDS else _HEAVY
            reply = await asyncio.wrap_future(lane.submit(answer, name, request))
            costs.append(reply.seconds)
            await socket.send_text(reply.text)
            if reply.unfinished:
                late = asyncio.create_task(_catch_up(socket, name, request))
    if late:
        late.cancel()


async def _catch_up(socket: WebSocket, name: str, request: str) -> None:
    """Answer again in full, unless the hand moves on or lets go."""
    await asyncio.sleep(_REST_SECONDS)
    moved = threading.Event()
    try:
        reply = await asyncio.wrap_future(_RESTING.submit(answer, name, request, moved.is_set))
        with suppress(WebSocketDisconnect):
            await socket.send_text(reply.text)
    finally:
        moved.set()


def answer(name: str, request: str, moved: Callable[[], bool] | None = None) -> Reply:
    """With `moved`, it is a late answer, which takes its time until that says so."""
    start, visit, found = time.thread_time(), state.VISITS.get(name), None
    if visit is not None and (preview := visit.preview) is not None:
        stale = moved and (lambda: moved() or visit.preview is not preview)
        with suppress(InputError, json.JSONDecodeError, RecursionError):
            found = preview(json.loads(request), stale)
    text = json.dumps({**(found or {}), "late": moved is not None})
    return Reply(text, bool(found and found["unfinished"]), time.thread_time() - start)
