"""A way to watch and stop work that starts deep inside a property, where no callback can go."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_LISTENER: ContextVar[Callable[[], None] | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Callable[[], None]) -> Iterator[None]:
    """Such work calls the listener before it starts and then often. It may raise to stop it."""
    token = _LISTENER.set(listener)
    try:
        yield
    finally:
        _LISTENER.reset(token)


def still_working() -> None:
    if listener := _LISTENER.get():
        listener()
