"""The index and the largest deviation over many samples from one distribution."""

from dataclasses import dataclass

import numpy as np

from explorer.core.clouds import Distribution
from explorer.core.seeds import random_stream
from explorer.core.types import Floats, Progress, no_progress
from explorer.labs.vc.deviation import WorstSet, convex_hull
from explorer.labs.vc.families import FAMILIES, vc_index

SIZES = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150)


@dataclass(frozen=True, eq=False)
class Entropy:
    """Each table has one row a sample, and one column for its first l points, l in `sizes`."""

    family: str
    sizes: tuple[int, ...]
    samples: Floats
    bits: Floats
    """log2 of the index. Its mean is the entropy H(l)."""
    deviations: Floats
    hull_risks: Floats
    witnesses: tuple[WorstSet, ...]
    """The worst set of each whole sample."""

    @property
    def rates(self) -> Floats:
        return self.bits / self.sizes


def entropy(
    family: str,
    source: Distribution,
    largest: int,
    runs: int,
    seed: int,
    progress: Progress = no_progress,
) -> Entropy:
    sizes = (*(size for size in SIZES if size < largest), largest)
    samples = np.array([source.sample(random_stream([seed, run]), largest) for run in range(runs)])
    bits, deviations, hull_risks = np.empty((3, runs, len(sizes)))
    witnesses = []
    for run, sample in enumerate(samples):
        progress(run / runs)
        for column, size in enumerate(sizes):
            witness = FAMILIES[family].worst_set(sample[:size], source)
            bits[run, column] = np.log2(float(vc_index(sample[:size], family)))
            deviations[run, column] = witness.deviation
            hull_risks[run, column] = convex_hull(sample[:size], source).deviation
        witnesses.append(witness)
    return Entropy(family, sizes, samples, bits, deviations, hull_risks, tuple(witnesses))
