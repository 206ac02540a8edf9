"""Results that cannot be changed, down to their arrays."""

from typing import TypeVar

import numpy as np

Held = TypeVar("Held")


def read_only(value: Held) -> Held:
    """An array as a view that refuses writes, and a plain tuple of them likewise.

    Anything else is returned as it is. Nothing is copied, so copy a caller's array first.
    """
    if type(value) is tuple:
        return tuple(map(read_only, value))  # type: ignore[return-value]
    if isinstance(value, np.ndarray) and value.flags.writeable:
        view = value.view()
        view.flags.writeable = False
        return view
    return value


class Immutable:
    """The base of a frozen dataclass that holds arrays: it makes them read-only."""

    def __post_init__(self) -> None:
        vars(self).update({name: read_only(value) for name, value in vars(self).items()})
