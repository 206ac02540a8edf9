"""Design matrices with unit columns."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import scipy

from explorer.core.checks import check_choice
from explorer.core.seeds import random_stream
from explorer.core.types import Floats


def _two_bases(rows: int) -> Floats:
    return np.hstack([np.eye(rows), scipy.linalg.hadamard(rows)])


def _gaussian(rows: int) -> Floats:
    # One fixed draw, as the theorem is about a fixed design; the seed of a run moves only noise.
    return random_stream(rows).standard_normal((rows, 2 * rows))


@dataclass(frozen=True)
class Design:
    label: str
    build: Callable[[], Floats]


DESIGNS = {
    "hadamard16": Design("Two bases, 16 × 32", lambda: _two_bases(16)),
    "hadamard32": Design("Two bases, 32 × 64", lambda: _two_bases(32)),
    "hadamard64": Design("Two bases, 64 × 128", lambda: _two_bases(64)),
    "simplex": Design("Regular simplex, 11 × 12", lambda: scipy.linalg.helmert(12)),
    "identity": Design("Identity, 24 × 24", lambda: np.eye(24)),
    "gaussian12": Design("Gaussian, 12 × 24", lambda: _gaussian(12)),
    "gaussian48": Design("Gaussian, 48 × 96", lambda: _gaussian(48)),
}


def design_matrix(name: str) -> Floats:
    matrix = DESIGNS[check_choice(name, "design", DESIGNS)].build()
    return matrix / np.linalg.norm(matrix, axis=0)
