"""Residuals of the kinds that a region must cope with, each from a seed and a size."""

import numpy as np

import explorer


def _kind(make):
    def sample(seed, count):
        rng = explorer.random_stream([seed, 16])
        return make(rng.normal(size=(count, 2)), rng)

    return sample


CONTINUOUS = {
    "elliptical": _kind(lambda z, rng: z @ [[59, 0.8], [0, 0.6]]),
    "curved": _kind(lambda z, rng: np.column_stack([z[:, 0], z[:, 0] ** 2 + 0.3 * z[:, 1]])),
    "clustered": _kind(lambda z, rng: rng.choice([-1, 1], (len(z), 1)) * [3, 1.8] + 0.5 * z),
    "heavy tails": _kind(lambda z, rng: z / rng.normal(size=(len(z), 1))),
    "constant column": _kind(lambda z, rng: z * [1, 0] + [0, 7]),
    "collinear": _kind(lambda z, rng: z[:, :1] * [1, -3] + [0, 0.1]),
    "one output": _kind(lambda z, rng: z[:, :1]),
    "five outputs": _kind(lambda z, rng: rng.exponential(size=(len(z), 5))),
}
TIED = {
    "rounded": _kind(lambda z, rng: z.round()),
    "mostly zero": _kind(lambda z, rng: z * (rng.random(z.shape) < 0.15)),
    "one point": _kind(lambda z, rng: 0 * z + 0.3),
}
KINDS = CONTINUOUS | TIED
