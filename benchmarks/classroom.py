"""Thirty visitors for two minutes, alone and beside other work; then memory over 5,000 edits."""

import json
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
from websockets.sync.client import connect

from benchmarks.measure import Comparison
from benchmarks.visitor import Visitor
from explorer.core.seeds import random_stream
from explorer.io.packing import pack_floats
from explorer.scene.cloud import Recipe
from tests.browser.driver import Server

VISITORS, SECONDS, EDITS = 30, 120, 5_000
PAUSE = (1, 5)


def student(server: Server, seed: int, seconds: float) -> list[float]:
    """Moves a slider every few seconds, and checks after each answer whose cloud it was sent."""
    rng, recipe = random_stream(seed), Recipe("gaussian", 20 + 6 * seed, seed)
    own_points = pack_floats(recipe.cloud().points)
    visitor = Visitor(server, f"generator=gaussian&size={recipe.size}&seed={seed}")
    visitor.rerun()
    times, end = [], time.monotonic() + seconds
    while time.monotonic() < end:
        time.sleep(rng.uniform(*PAUSE))
        name, value = [
            ("epsilon", rng.integers(5, 50) / 100),
            ("power", 1 + rng.integers(20) / 20),
        ][rng.integers(2)]
        times.append(visitor.rerun({"op": "set", "name": name, "value": value}))
        assert not visitor.errors, visitor.errors
        assert visitor.data["stash"]["points"] == own_points, "Another visitor's cloud arrived."
    visitor.socket.close()
    return times


def researcher(server: Server, seconds: float) -> None:
    """Reruns the full study with one seed after another."""
    end = time.monotonic() + seconds
    for seed in range(1_000):
        visitor = Visitor(server, f"study.size=full&study.seed={seed}", "study")
        visitor.rerun()
        visitor.socket.close()
        assert not visitor.errors, visitor.errors
        if time.monotonic() > end:
            return


def dragger(server: Server, seconds: float) -> None:
    """Carries a point about without a pause, and asks for a preview in every frame."""
    visitor, rng = Visitor(server, "size=200"), random_stream(None)
    visitor.rerun()
    visit, end = visitor.data["stash"]["visit"], time.monotonic() + seconds
    edit = {"number": 1, "op": "move", "from": Recipe(size=200).cloud().points[0].tolist()}
    with connect(f"ws://127.0.0.1:{server.port}/preview/{visit}", proxy=None) as socket:
        while (now := time.monotonic()) < end:
            edits = [edit | {"to": rng.random(2).tolist()}]
            socket.send(json.dumps({"visit": visit, "after": 0, "edits": edits}))
            assert json.loads(socket.recv())["slots"]["board-explore"]["visit"] == visit
            time.sleep(max(now + 1 / 60 - time.monotonic(), 0))
    visitor.socket.close()


def classroom(server: Server, others: Sequence[Callable[[Server, float], None]]) -> list[float]:
    with ThreadPoolExecutor(VISITORS + len(others)) as pool:
        busy = [pool.submit(other, server, SECONDS) for other in others]
        students = [pool.submit(student, server, seed, SECONDS) for seed in range(VISITORS)]
        times = [seconds for future in students for seconds in future.result()]
        for future in busy:
            future.result()
    return times


def memory_over_edits(server: Server) -> list[float]:
    """Megabytes in use after each fifth of the edits, each a finished drag on 2,000 points."""
    visitor, rng = Visitor(server, "size=2000"), random_stream(0)
    visitor.rerun()
    start, used = Recipe(size=2_000).cloud().points[0].tolist(), []
    for number in range(1, EDITS + 1):
        edit = {"op": "move", "from": start, "to": rng.random(2).tolist()}
        visitor.rerun(edit)
        assert visitor.data["queue"]["acknowledged"] == number and not visitor.errors
        start = edit["to"]
        if number % (EDITS // 5) == 0:
            used.append(psutil.Process(server.process.pid).memory_info().rss / 2**20)
    return used


def run() -> Iterator[Comparison]:
    company = {"": [], " and a running study": [researcher], " and ten who drag": [dragger] * 10}
    for beside, others in company.items():
        with Server() as server:
            times = classroom(server, others)
        what = f"95th percentile, {VISITORS} visitors{beside}"
        note = f"median {1000 * np.median(times):.0f} ms over {len(times):,} changes, no error"
        yield Comparison(what, float(np.quantile(times, 0.95)), note=note)
    with Server() as server:
        start = time.perf_counter()
        used = ", ".join(f"{megabytes:.0f}" for megabytes in memory_over_edits(server))
        each = (time.perf_counter() - start) / EDITS
    yield Comparison("One edit of 2,000 points", each, note=f"MB after each 1,000 edits: {used}")
