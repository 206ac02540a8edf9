from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Barrier

import numpy as np
import pytest

from explorer.core.immutable import Immutable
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


def test_a_result_and_its_lazy_arrays_refuse_writes():
    @dataclass(frozen=True)
    class Result(Immutable):
        values: np.ndarray
        pair: tuple

        @lazy
        def doubled(self):
            return 2 * self.values

    mine = np.ones(3)
    result = Result(mine, (np.ones(2), "text"))
    for array in result.values, result.pair[0], result.doubled:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 5
    assert mine.flags.writeable
