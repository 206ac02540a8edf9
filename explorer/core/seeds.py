"""Random numbers that a seed fixes for good."""

from collections.abc import Sequence

import numpy as np


def random_stream(seed: int | Sequence[int] | None) -> np.random.Generator:
    """The random numbers behind a seed in a scene or a link.

    The bit generator is named, as NumPy may change its default one.

    Parameters
    ----------
    seed : a non-negative integer or several; None takes a fresh seed from the system.

    Returns
    -------
    A NumPy generator on PCG64.

    >>> random_stream(0).random()
    0.6369616873214543
    """
    return np.random.Generator(np.random.PCG64(seed))
