"""Random numbers that a seed fixes for good."""

from collections.abc import Sequence

import numpy as np

from explorer.core.types import Seed


def random_stream(seed: Seed | Sequence[int] | None) -> np.random.Generator:
    """The random numbers behind a seed in a scene or a link.

    The bit generator is named, as NumPy may change its default one.

    Parameters
    ----------
    seed : a non-negative integer or several. A generator is returned as it is, and None takes a
        fresh seed from the system.

    Returns
    -------
    A NumPy generator on PCG64.

    >>> random_stream(0).random()
    0.6369616873214543
    """
    if isinstance(seed, np.random.Generator):
        return seed
    return np.random.Generator(np.random.PCG64(seed))
