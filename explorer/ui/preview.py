"""Answering a drag over a socket of its own, as a Streamlit rerun would take several frames.

A preview tries the edits on a copy of the visit and reruns the page's live part on that. Nothing is
kept: the edits reach the scene through Streamlit when the hand lets go.
"""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

from starlette.websockets import WebSocket, WebSocketDisconnect

from explorer.core.checks import InputError, check_integer, quoted
from explorer.ui import state

_visits: WeakValueDictionary[str, state.Visit] = WeakValueDictionary()
# Few, so that a class that drags together leaves the pages their share of the interpreter.
_workers = ThreadPoolExecutor(2)


@dataclass(frozen=True)
class Preview:
    """The visit as its board was last shown, with the means to edit it and to show it again."""

    start: state.Visit
    receive: Callable[[object], None]
    part: Callable[[], None]

    def __call__(self, message: object) -> dict[str, Any] | None:
        """What each slot would show. None while the browser is ahead of this board."""
        if not isinstance(message, dict):
            raise InputError(f"The board sent {quoted(message)}, which is no list of edits.")
        if check_integer(message.get("after"), "The last edit", 0, 2**53) > self.start.acknowledged:
            return None
        with state.rehearsing(self.start) as trial:
            self.receive(message)
            self.part()
        return trial.slots


def offer(receive: Callable[[object], None]) -> None:
    """Let the board that is being shown ask for previews."""
    visit = state.visit()
    if visit.live_part is not None and not visit.dragging:
        visit.preview = Preview(visit.copy(), receive, visit.live_part)
        _visits[visit.id] = visit


async def serve(socket: WebSocket) -> None:
    """A visit's id is a secret of its own tab, so no other site or visitor gets a connection."""
    name = socket.path_params["visit"]
    if name not in _visits:
        await socket.close()
        return
    await socket.accept()
    with suppress(WebSocketDisconnect):
        async for request in socket.iter_text():
            reply = _workers.submit(answer, name, request)
            await socket.send_text(await asyncio.wrap_future(reply))


def answer(name: str, request: str) -> str:
    """The slots as JSON, or null. A problem is reported by the run that follows the release."""
    visit, slots = _visits.get(name), None
    if visit is not None and visit.preview is not None:
        with suppress(InputError, json.JSONDecodeError, RecursionError):
            slots = visit.preview(json.loads(request))
    return json.dumps(slots)
