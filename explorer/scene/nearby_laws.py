"""The laws that a drag may ask for, computed ahead so that it never waits for one."""

import time
from contextlib import suppress

from explorer.core.clouds import Distribution
from explorer.core.rules import Rule
from explorer.core.waiting import listening
from explorer.scene.summary import Overlay

# A law that takes longer is left until the hand rests on it.
_SECONDS = 0.5
# Dragging one point outward can swallow many corners, and inward uncovers only a few.
_FEWER, _MORE = 12, 4


class _TooLongError(Exception):
    pass


class NearbyLaws:
    """The sizes around k, nearest first. The laws themselves stay in the core's own cache."""

    def __init__(self, rule: Rule, distribution: Distribution, n: int, k: int) -> None:
        self._law = lambda size: rule.law(n, size, distribution)
        near = [size for size in range(k - _FEWER, k + _MORE + 1) if size in rule.sizes_possible(n)]
        self._waiting = sorted(near, key=lambda size: abs(size - k))
        self._k, self._count = k, len(near)

    @property
    def done(self) -> float:
        """The share of the sizes that need no more work."""
        self._waiting = [size for size in self._waiting if not self._is_ready(size, seconds=0)]
        return 1 - len(self._waiting) / max(self._count, 1)

    def step(self) -> float:
        if self._waiting:
            size = self._waiting.pop(0)
            if not self._is_ready(size, _SECONDS):
                # The sizes beyond it are rarer or longer, and so no quicker.
                side = size - self._k
                self._waiting = [k for k in self._waiting if (k - self._k) * side < 0]
        return self.done

    def _is_ready(self, size: int, seconds: float) -> bool:
        end = time.thread_time() + seconds

        def watch() -> None:
            if time.thread_time() >= end:
                raise _TooLongError

        with suppress(_TooLongError), listening(watch):
            self._law(size)
            return True
        return False


def nearby_request(overlay: Overlay) -> tuple[Rule, Distribution, int, int] | None:
    """The arguments of `NearbyLaws`, where the cloud's generator has laws that take a grid."""
    case, distribution = overlay.case, overlay.case.assumptions.distribution
    if distribution is None or not case.rule.law_error(distribution):
        return None
    return case.rule, distribution, case.n, case.k
