"""What the lab needs to know about a family of algorithms with one parameter."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explorer.core.types import Floats
from explorer.labs.algorithm_design.duals import Duals


@dataclass(frozen=True)
class AlgorithmFamily:
    """Utilities lie in [0, 1]. Every boundary is a threshold on rho, so d_G = 1."""

    label: str
    summary: str
    parameter: str
    utility: str
    rho_max: float
    piece_dimension: int
    """d_F, the pseudo-dimension of the dual class of the piece functions."""
    boundaries: Callable[[int], int]
    """k, from the size of an instance. No dual crosses a level more often than that."""
    sample: Callable[[np.random.Generator, int, int, bool], Floats]
    """Instances, from their count, their size and whether to use the shifted source."""
    duals: Callable[[Floats], Duals]
