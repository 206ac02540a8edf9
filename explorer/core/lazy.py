"""A property that is computed once, on first use. An array comes back read-only."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from explorer.core.immutable import read_only

Computed = TypeVar("Computed")


class lazy(Generic[Computed]):
    """`functools.cached_property` without the lock that it has in Python 3.11.

    All instances share that lock, so one visitor's large cloud would hold up everyone's.
    """

    def __init__(self, compute: Callable[[Any], Computed]) -> None:
        self.compute, self.__doc__ = compute, compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> Computed:
        if instance is None:
            return self  # type: ignore[return-value]
        return vars(instance).setdefault(self.compute.__name__, read_only(self.compute(instance)))
