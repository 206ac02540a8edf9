"""The server's resident memory with visitors who each hold a large cloud, and after they leave."""

import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache, partial

import numpy as np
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
    for epsilon in 0.2, 0.3:
        visitor.rerun({"op": "set", "name": "epsilon", "value": epsilon})
    return visitor


@cache
def _table() -> bytes:
    """49 MB: 200,000 rows of 22 numbers."""
    digits = random_stream(0).integers(ord("0"), ord("9") + 1, (200_000, 22, 11), dtype=np.uint8)
    digits[..., 1], digits[..., -1], digits[:, -1, -1] = b".,\n"
    return ",".join("abcdefghijklmnopqrstuv").encode() + b"\n" + digits.tobytes()


def send_file(server: Server, seed: int) -> Visitor:
    visitor = Visitor(server, page="data")
    visitor.rerun()
    upload(server, visitor, f"{seed}.csv", _table())
    return visitor


def crowd(
    what: str, arrive: Callable[[Server, int], Visitor], at_once: int, pause: float
) -> Comparison:
    with Server([*COMMAND, "--no-browser", "--port"]) as server, ExitStack() as present:

        def megabytes() -> float:
            return psutil.Process(server.process.pid).memory_info().rss / 1e6

        first = Visitor(server)
        first.rerun()
        first.socket.close()
        start, began = megabytes(), time.perf_counter()
        with ThreadPoolExecutor(at_once) as pool:
            for visitor in pool.map(partial(arrive, server), range(VISITORS)):
                assert not visitor.errors, visitor.errors
                present.callback(visitor.socket.close)
        each = (time.perf_counter() - began) / VISITORS
        busy = megabytes()
        time.sleep(pause)
        full = megabytes()
        present.close()
        deadline = time.monotonic() + PATIENCE
        while megabytes() > 1.5 * start and time.monotonic() < deadline:
            time.sleep(0.5)
        note = (
            f"{start:.0f} MB at first, {busy:.0f} as {VISITORS} arrive, "
            f"{full:.0f} after {pause} s, {megabytes():.0f} once they have gone"
        )
        return Comparison(what, each, note=note)


def run() -> Iterator[Comparison]:
    yield crowd("A visitor with 200,000 points", generate, VISITORS, 6)
    yield crowd("A visitor who uploads 49 MB", send_file, 1, 17)
