"""Type names shared by the whole package."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Complexes = NDArray[np.complex128]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

Seed = int | np.random.Generator

# Long work reports the fraction done. The callback may raise, which is how a page interrupts it.
Progress = Callable[[float], None]


def no_progress(fraction: float) -> None:
    """The default progress callback."""
