import time
from concurrent.futures import ThreadPoolExecutor

from explorer.core.risk.chains.refinement import Refinement, neighbours


def test_rounds_for_long_chains_never_hold_their_memory_at_once():
    events = []

    class Slow(Refinement):
        tolerance = 1e-4

        def _next_round(self, errors):
            events.append("start")
            time.sleep(0.02)
            events.append("end")
            return []

    with ThreadPoolExecutor(3) as visitors:
        list(visitors.map(lambda k: Slow(1000, neighbours(k, 1, 1000)).law(k), (50, 80, 100)))
    assert events == ["start", "end"] * 3
