"""The sizes and shapes of cloud that every benchmark draws from."""

from collections.abc import Callable

import numpy as np

from explorer.core.seeds import random_stream
from explorer.core.types import Floats

SIZES = (20, 200, 2_000, 20_000, 200_000)


def _arc(angles: Floats) -> Floats:
    return np.column_stack([np.cos(angles), np.sin(angles)])


SHAPES: dict[str, Callable[[np.random.Generator, int], Floats]] = {
    "Gaussian": lambda rng, n: rng.normal(size=(n, 2)),
    "uniform": lambda rng, n: rng.random((n, 2)),
    "heavy tails": lambda rng, n: rng.standard_t(2, size=(n, 2)),
    "all on the front": lambda rng, n: _arc(rng.uniform(0, np.pi / 2, n)),
    "circle": lambda rng, n: _arc(rng.uniform(0, 2 * np.pi, n)),
    "many duplicates": lambda rng, n: np.round(3 * rng.normal(size=(n, 2))),
}


def cloud(shape: str, size: int, seed: int = 2027) -> Floats:
    return SHAPES[shape](random_stream(seed), size)
