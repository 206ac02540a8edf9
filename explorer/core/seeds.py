"""Random numbers that a seed fixes for good."""

import math
from collections.abc import Sequence

import numpy as np

from explorer.core.checks import InputError, check_integer, quoted
from explorer.core.types import Seed

MAX_DRAWS = 10_000_000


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
    try:
        return np.random.Generator(np.random.PCG64(seed))
    except (TypeError, ValueError):
        raise InputError(
            f"A seed must be a whole number of at least 0 or a NumPy generator, not {quoted(seed)}."
        ) from None


def check_shape(shape: object, name: str) -> tuple[int, ...]:
    """The shape of a random sample, given as a size or several, of at most MAX_DRAWS in all."""
    sizes = shape if isinstance(shape, tuple | list) else (shape,)
    checked = tuple(check_integer(size, name, 0, MAX_DRAWS) for size in sizes)
    if math.prod(checked) > MAX_DRAWS:
        raise InputError(f"{name} {quoted(shape)} is more than the limit of {MAX_DRAWS:,} draws.")
    return checked
