"""The server's memory: giving back what visitors leave behind, and a budget for large clouds."""

import asyncio
import ctypes
import gc
import os
import platform
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from weakref import WeakSet

import psutil

from explorer.core.checks import InputError
from explorer.ui import internals

if TYPE_CHECKING:
    from explorer.io.upload import Upload

DEFAULT_MEGABYTES = 2_000
# A cloud up to this size, or a file up to that one, costs about as much as a visit does anyway.
LARGE_POINTS, LARGE_FILE = 20_000, 2_000_000
# The most that the work on a cloud or a file holds at one time.
_BYTES_PER_POINT, _BYTES_PER_FILE_BYTE = 400, 4
_M_ARENA_MAX = -8
_SWEEP_SECONDS, _PROMISE_SECONDS, _IDLE_SECONDS = 5, 5, 10
_GROWTH_WORTH_A_COLLECTION = 30e6


class NoRoomError(InputError):
    """The same request may work a little later."""


def resident_bytes() -> int:
    return psutil.Process().memory_info().rss


@dataclass
class Budget:
    """Only new, large things are refused. What visitors already have is never touched."""

    megabytes: int = DEFAULT_MEGABYTES
    # A class opens one link in the same second, before any of their clouds shows as memory in use.
    _promised: dict[object, tuple[float, int]] = field(default_factory=dict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def admit_cloud(self, points: int, replacing: int = 0) -> None:
        if points > replacing + LARGE_POINTS:
            self._admit(object(), points * _BYTES_PER_POINT, f"a cloud of {points:,} points")

    @contextmanager
    def reading(self, size: int) -> Iterator[None]:
        """Admit a file. Once it is read, it shows as memory in use."""
        claim = object()
        if size > LARGE_FILE:
            self._admit(claim, size * _BYTES_PER_FILE_BYTE, f"a file of {size / 1e6:.0f} MB")
        try:
            yield
        finally:
            with self._lock:
                self._promised.pop(claim, None)

    def _admit(self, claim: object, needed: int, what: str) -> None:
        with self._lock:
            now = time.monotonic()
            self._promised = {key: due for key, due in self._promised.items() if due[0] > now}
            promised = sum(size for _, size in self._promised.values())
            if resident_bytes() + promised + needed > self.megabytes * 1e6:
                raise NoRoomError(
                    f"The server has no room for {what} just now: it is near its limit of "
                    f"{self.megabytes:,} MB. Try again in a few minutes, or use at most "
                    f"{LARGE_POINTS:,} points."
                )
            self._promised[claim] = now + _PROMISE_SECONDS, needed


BUDGET = Budget()
_uploads: "WeakSet[Upload]" = WeakSet()
_uploads_lock = threading.Lock()


def rest_when_idle(upload: "Upload") -> None:
    if upload.size > LARGE_FILE:
        with _uploads_lock:
            _uploads.add(upload)


def rest_idle_uploads() -> bool:
    """All but the one that was used last, so that a lone visitor never waits. True if any did."""
    with _uploads_lock:
        others = sorted(_uploads, key=lambda upload: upload.last_used)[:-1]
    idle = (each for each in others if time.monotonic() - each.last_used > _IDLE_SECONDS)
    return sum(upload.rest() for upload in idle) > 0


async def keep_tidy() -> None:
    """Runs for the server's life."""
    _use_one_pool()
    tidy_size = resident_bytes()
    while True:
        await asyncio.sleep(_SWEEP_SECONDS)
        rested = await asyncio.to_thread(rest_idle_uploads)
        grown = resident_bytes() > tidy_size + _GROWTH_WORTH_A_COLLECTION
        # A collection pauses everyone, so it needs a reason.
        if collecting := internals.sweep_sessions() or rested or grown:
            gc.collect()
        # Freed memory stays with the allocator until it is told to return it.
        _glibc("malloc_trim", 0)
        tidy_size = resident_bytes() if collecting else min(tidy_size, resident_bytes())


def _use_one_pool() -> None:
    """A pool that belongs to one thread keeps what it frees, and every run has a new thread."""
    _glibc("mallopt", _M_ARENA_MAX, 1)
    os.environ["ARROW_DEFAULT_MEMORY_POOL"] = "system"
    if arrow := sys.modules.get("pyarrow"):
        arrow.set_memory_pool(arrow.system_memory_pool())


def _glibc(function: str, *arguments: int) -> None:
    """Other systems' allocators return large blocks unasked."""
    if platform.libc_ver()[0] == "glibc":
        getattr(ctypes.CDLL(None), function)(*arguments)
