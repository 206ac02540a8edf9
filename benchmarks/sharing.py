"""One visitor's previews of 200 points, alone and beside four who drag 50,000."""

import json
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from websockets.sync.client import connect

from benchmarks.measure import Comparison
from benchmarks.visitor import Visitor
from explorer import random_stream
from explorer.scene.cloud import Recipe
from tests.browser.driver import Server

SECONDS, FRAME = 5, 1 / 60


def arrive(server: Server, size: int) -> Visitor:
    visitor = Visitor(server, f"size={size}")
    visitor.rerun()
    return visitor


def dragging(server: Server, visitor: Visitor, size: int, seconds: float = SECONDS) -> float:
    """Carries a point about, asking in every frame. Returns the seconds between answers."""
    visit, rng = visitor.data["queue"]["visit"], random_stream(size)
    edit = {"number": 1, "op": "move", "from": Recipe(size=size).cloud().points[0].tolist()}
    with connect(f"ws://127.0.0.1:{server.port}/preview/{visit}", proxy=None) as socket:
        start, answers = time.monotonic(), 0
        while (now := time.monotonic()) < start + seconds:
            edits = [edit | {"to": rng.random(2).tolist()}]
            socket.send(json.dumps({"visit": visit, "after": 0, "edits": edits}))
            while (answer := json.loads(socket.recv()))["late"]:
                pass
            assert answer["slots"]["board-explore"]["visit"] == visit
            answers += 1
            time.sleep(max(start + answers * FRAME - time.monotonic(), 0))
    return (now - start) / answers


def run() -> Iterator[Comparison]:
    with Server() as server, ThreadPoolExecutor(4) as pool:
        light, crowd = arrive(server, 200), [arrive(server, 50_000) for _ in range(4)]
        alone = dragging(server, light, 200)
        busy = [pool.submit(dragging, server, other, 50_000, SECONDS + 1) for other in crowd]
        time.sleep(0.5)
        beside = dragging(server, light, 200)
        theirs = ", ".join(f"{1 / future.result():.0f}" for future in busy)
    note = f"{1 / beside:.0f} updates a second, against {1 / alone:.0f}; the four get {theirs}"
    yield Comparison("Between previews, beside four large drags", beside, alone, "alone", 2, note)
