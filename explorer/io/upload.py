"""A user's file in memory, which can shrink to a fraction of its size while nobody needs it."""

import threading
import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import pyarrow as pa

Derived = TypeVar("Derived")

_KEPT = 4


class Upload:
    """Resting is invisible but for the wait: whatever was dropped is made again on request."""

    def __init__(self, data: bytes) -> None:
        self.size, self.last_used = len(data), time.monotonic()
        self._plain: bytes | None = data
        self._packed = b""
        self._derived: dict[Hashable, Any] = {}
        self._lock = threading.RLock()

    @property
    def data(self) -> bytes:
        with self._lock:
            self.last_used = time.monotonic()
            if self._plain is None:
                self._plain = pa.decompress(self._packed, self.size, "zstd", asbytes=True)
            return self._plain

    def derived(self, key: Hashable, make: Callable[[], Derived]) -> Derived:
        """Something read from the file. The last few are kept until it rests."""
        with self._lock:
            self.last_used = time.monotonic()
            value = self._derived.pop(key) if key in self._derived else make()
            self._derived = dict([*self._derived.items(), (key, value)][-_KEPT:])
            return value

    def rest(self) -> bool:
        """Keep only the compressed bytes. False if that is all there was."""
        with self._lock:
            if self._plain is None:
                return False
            self._packed = self._packed or pa.compress(self._plain, "zstd", asbytes=True)
            self._plain, self._derived = None, {}
            return True
