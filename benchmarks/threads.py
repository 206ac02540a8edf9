"""The inspector on 200,000 heavy-tailed points, beside two busy processes."""

import os
import subprocess
import sys
from collections.abc import Iterator

from benchmarks.measure import Comparison
from benchmarks.visitor import Visitor
from tests.browser.driver import Server

QUERY = "v=2&generator=student&cloud.freedom=2&size=200000"


def first_load(*variables: str) -> float:
    command = ["env", *variables, sys.executable, "-m", "explorer", "--no-browser", "--port"]
    with Server(command) as server:
        return Visitor(server, QUERY, "inspector").rerun()


def run() -> Iterator[Comparison]:
    busy = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(2)]
    try:
        ours, free = first_load(), first_load(f"OPENBLAS_NUM_THREADS={os.cpu_count()}")
    finally:
        for process in busy:
            process.kill()
    yield Comparison("First load, as shipped", ours, free, "one BLAS thread a core")
