"""Running the maths for a page: remembered between runs, with progress when it is long."""

import math
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

import numpy as np
import streamlit as st

from explorer.core.waiting import listening
from explorer.scene.cloud import Recipe, digest_of
from explorer.ui import state
from explorer.ui.memory import LARGE_POINTS

Result = TypeVar("Result")

_MISSING = object()
_KEPT_PER_FUNCTION = 3
_QUIET_SECONDS = 0.25
_REDRAW_SECONDS = 0.1


class TooSlow(Exception):
    """Ends a preview at work that would hold back the hand."""


def cached(function: Callable[..., Result], *args: Any, **kwargs: Any) -> Result:
    """Call a module-level function, or reuse one of this visitor's last few results from it.

    Arguments are compared by value; scenes and other plain objects, by identity.
    """
    return _remembered(function, args, kwargs, lambda: function(*args, **kwargs))


def with_progress(label: str, function: Callable[..., Result], *args: Any, **kwargs: Any) -> Result:
    """Like `cached`, for a function that takes `progress=`. A change of control interrupts it."""
    if state.dragging():
        return _remembered(function, args, kwargs, lambda: _in_time(function, *args, **kwargs))
    slot = st.empty()
    next_redraw = time.monotonic() + _QUIET_SECONDS

    def progress(fraction: float) -> None:
        nonlocal next_redraw
        if time.monotonic() >= next_redraw:
            slot.progress(min(max(float(fraction), 0.0), 1.0), text=label)
            next_redraw = time.monotonic() + _REDRAW_SECONDS

    def compute() -> Result:
        with _timing(function):
            result = function(*args, progress=progress, **kwargs)
        slot.empty()
        return result

    return _remembered(function, args, kwargs, compute)


@contextmanager
def awaiting_laws() -> Iterator[None]:
    """Around a run: a law that takes a grid shows a bar, and a change of control interrupts it."""
    slot = st.empty()
    start = next_redraw = 0.0

    def show() -> None:
        nonlocal start, next_redraw
        now = time.monotonic()
        if not start:
            start, next_redraw = now, now + _QUIET_SECONDS
        elif now >= next_redraw:
            # Refinement cannot tell how many rounds it will take, so the bar slows as it fills.
            slot.progress((now - start) / (now - start + 1.5), text="Computing the exact law")
            next_redraw = now + _REDRAW_SECONDS

    with listening(show):
        yield
    slot.empty()


def wait_for_rest(seconds: float = math.inf) -> None:
    """End a preview here, if the hand is moving and what comes next takes too many seconds."""
    if not state.visit().has_time(seconds):
        raise TooSlow


def _in_time(function: Callable[..., Result], *args: Any, **kwargs: Any) -> Result:
    """For a preview. What was slow last time is not even started while the hand moves."""
    wait_for_rest(state.visit().costs.get(function, 0))
    with _timing(function) as spent:
        return function(*args, progress=lambda _: wait_for_rest(spent()), **kwargs)


@contextmanager
def _timing(function: object) -> Iterator[Callable[[], float]]:
    costs, start = state.visit().costs, time.thread_time()
    try:
        yield lambda: time.thread_time() - start
    finally:
        costs[function] = time.thread_time() - start


def _remembered(
    function: object, args: object, kwargs: object, run: Callable[[], Result]
) -> Result:
    kept = state.visit().results.setdefault(function, {})
    key = _fingerprint((args, kwargs))
    state.visit().used.add((function, key))
    # One `pop`, as a preview and a run may be here at once.
    found: Any = kept.pop(key, _MISSING)
    kept[key] = result = run() if found is _MISSING else found
    for old in list(kept)[:-_KEPT_PER_FUNCTION]:
        kept.pop(old, None)
    return result


def forget_unused() -> None:
    """After a run. The results for a large cloud are too bulky to keep in case they come back."""
    visit = state.visit()
    if len(visit.scene.points) > LARGE_POINTS:
        for function, kept in list(visit.results.items()):
            for key in list(kept):
                if (function, key) not in visit.used:
                    kept.pop(key, None)
    visit.used.clear()


def _fingerprint(value: object) -> object:
    if isinstance(value, np.ndarray):
        return value.shape, value.dtype.str, digest_of(value)
    if isinstance(value, Mapping):
        return tuple((name, _fingerprint(item)) for name, item in value.items())
    if isinstance(value, list | tuple):
        return tuple(map(_fingerprint, value))
    return repr(value) if isinstance(value, Recipe) else value
