"""The server's resident memory with visitors who each hold a large cloud, and after they leave."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cache

import psutil

from benchmarks.measure import Comparison
from benchmarks.uploads import upload
from benchmarks.visitor import Visitor
from explorer.core.seeds import random_stream
from tests.browser.driver import Server

VISITORS = 10
# Streamlit waits two minutes for a visitor to come back. Here it waits a second.
COMMAND = ["env", "STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL=1", sys.executable, "-m", "explorer"]
PATIENCE = 15


def generate(server: Server, seed: int) -> Visitor:
    visitor = Visitor(server, f"generator=gaussian&size=200000&seed={seed}")
    visitor.rerun()
    return visitor


@cache
def _table() -> bytes:
    """49 MB: 200,000 rows of 13 numbers, which repeat every 1,000 rows but for the first two."""
    rng = random_stream(0)
    rests = [",".join(f"{value:.17f}" for value in row) for row in rng.random((1000, 11))]
    rows = enumerate(rng.normal(size=(200_000, 2)).tolist())
    header = ",".join("abcdefghijklm")
    return "\n".join(
        [header, *(f"{x:.9f},{y:.9f},{rests[i % 1000]}" for i, (x, y) in rows)]
    ).encode()


def send_file(server: Server, seed: int) -> Visitor:
    visitor = Visitor(server, page="data")
    visitor.rerun()
    upload(server, visitor, f"{seed}.csv", _table())
    return visitor


def crowd(what: str, arrive: Callable[[Server, int], Visitor]) -> Comparison:
    with Server([*COMMAND, "--no-browser", "--port"]) as server, ExitStack() as present:

        def megabytes() -> float:
            return psutil.Process(server.process.pid).memory_info().rss / 1e6

        first = Visitor(server)
        first.rerun()
        first.socket.close()
        start, began = megabytes(), time.perf_counter()
        for seed in range(VISITORS):
            visitor = arrive(server, seed)
            assert not visitor.errors, visitor.errors
            present.callback(visitor.socket.close)
        each, full = (time.perf_counter() - began) / VISITORS, megabytes()
        present.close()
        deadline = time.monotonic() + PATIENCE
        while megabytes() > 2 * start and time.monotonic() < deadline:
            time.sleep(0.5)
        note = f"{start:.0f} MB at first, {full:.0f} with {VISITORS}, {megabytes():.0f} after"
        return Comparison(what, each, note=note)


def run() -> Iterator[Comparison]:
    yield crowd("A visitor with 200,000 points", generate)
    yield crowd("A visitor who uploads 49 MB", send_file)
