"""Results that cannot be changed, down to their arrays."""

from abc import ABCMeta
from dataclasses import FrozenInstanceError
from typing import Any, TypeVar, cast

import numpy as np

Held = TypeVar("Held")


def read_only(value: Held) -> Held:
    """An array as a view that refuses writes, and a plain tuple of them likewise.

    Anything else is returned as it is. Nothing is copied, so copy a caller's array first.
    """
    if isinstance(value, tuple) and not hasattr(value, "_fields"):
        return cast(Held, tuple(read_only(item) for item in value))
    if isinstance(value, np.ndarray) and value.flags.writeable:
        view = value.view()
        view.flags.writeable = False
        return view
    return value


class Immutable:
    """The base of a frozen dataclass that holds arrays: it makes them read-only."""

    def __post_init__(self) -> None:
        vars(self).update({name: read_only(value) for name, value in vars(self).items()})


class _Sealing(ABCMeta):
    def __call__(cls, *arguments: Any, **options: Any) -> Any:
        built = super().__call__(*arguments, **options)
        Immutable.__post_init__(built)
        vars(built)["_sealed"] = True
        return built


class Sealed(metaclass=_Sealing):
    """The same for a plain class: once `__init__` returns, nothing can be set or written to.

    Laws and distributions are cached, so a change to one would reach every later caller.
    """

    def __init_subclass__(cls) -> None:
        for name, value in list(vars(cls).items()):
            if isinstance(value, np.ndarray):
                setattr(cls, name, read_only(value))

    def __setattr__(self, name: str, value: object) -> None:
        if "_sealed" in vars(self):
            raise FrozenInstanceError(f"cannot assign to field {name!r}")
        super().__setattr__(name, value)
