from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from explorer.core.lazy import lazy


def test_two_instances_compute_at_the_same_time_and_only_once():
    meeting = Barrier(2, timeout=10)

    class Slow:
        @lazy
        def place(self):
            return meeting.wait()

    both = Slow(), Slow()
    with ThreadPoolExecutor(2) as pool:
        places = list(pool.map(lambda slow: slow.place, both))
    assert sorted(places) == [0, 1] and [slow.place for slow in both] == places
