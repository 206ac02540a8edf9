"""Slow routes that share nothing with the package, and awkward clouds to try them on."""

import numpy as np
import shapely

WIDE = np.longdouble


def powers(a, b, power):
    offsets = np.asarray(a, WIDE)[..., :, None, :] - np.asarray(b, WIDE)[..., None, :, :]
    return np.sqrt((offsets**2).sum(axis=-1)) ** WIDE(power)


def literal_votes(points, candidates, power, tie=1e-15):
    """Add the candidate, leave out each point in turn, and score it against all the rest."""
    m, counts = len(points), []
    rest = ~np.eye(m + 1, dtype=bool)
    for candidate in candidates:
        everyone = np.vstack([points, candidate])
        rho = powers(everyone, everyone, power)
        scores = np.array(
            [
                rho[r, rest[r]].sum() / m - rho[np.ix_(rest[r], rest[r])].sum() / (2 * m * m)
                for r in range(m + 1)
            ]
        )
        counts.append(np.count_nonzero(scores[:m] >= scores[m] - tie * rho.mean()))
    return np.array(counts)


def summed_votes(points, candidates, power, tie=1e-15):
    """G_j <= d_j in extended precision, with G_j summed without subtracting anything."""
    rho = powers(candidates, points, power)
    zero = np.zeros((len(rho), 1), WIDE)
    before = np.hstack([zero, np.cumsum(rho, axis=1)[:, :-1]])
    after = np.hstack([np.cumsum(rho[:, ::-1], axis=1)[:, -2::-1], zero])
    limits = powers(points, points, power).sum(axis=1)
    return np.count_nonzero(before + after <= limits * (1 + WIDE(tie)), axis=1)


def along_edges(ring, rng):
    """Every vertex, every midpoint and a random point of every edge."""
    step = np.roll(ring, -1, axis=0) - ring
    return np.vstack([ring, ring + step / 2, ring + rng.random((len(ring), 1)) * step])


def not_within(geometry, points):
    return points[~shapely.contains_xy(geometry, *points.T)]


def _ring(angles):
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _mirrored(rng, m):
    half = rng.normal(size=(m // 2, 2))
    return np.vstack([half, -half, np.zeros((m % 2, 2))])


CLOUDS = {
    "gaussian": lambda rng, m: rng.normal(size=(m, 2)),
    "cauchy": lambda rng, m: rng.standard_cauchy((m, 2)),
    "lattice": lambda rng, m: rng.integers(-1, 2, (m, 2)) * 1.0,
    "decimals": lambda rng, m: rng.integers(0, 5, (m, 2)) / 10,
    "two sites": lambda rng, m: rng.normal(size=(2, 2))[rng.integers(0, 2, m)],
    "on an axis": lambda rng, m: rng.integers(-5, 6, (m, 1)) * [0.0, 1],
    "on a slant": lambda rng, m: rng.normal(size=(m, 1)) * rng.normal(size=2),
    "thin": lambda rng, m: rng.normal(size=(m, 2)) * [1, 10.0 ** -rng.integers(1, 9)],
    "circle": lambda rng, m: _ring(rng.uniform(0, 2 * np.pi, m)),
    "regular": lambda rng, m: _ring(np.arange(m) * 2 * np.pi / m),
    "mirrored": _mirrored,
    "outlier": lambda rng, m: np.vstack(
        [rng.normal(size=(m - 1, 2)), [10.0 ** rng.integers(1, 8), 3]]
    ),
    "clumps": lambda rng, m: rng.integers(0, 2, (m, 2)) + 1e-9 * rng.normal(size=(m, 2)),
}


def awkward_case(rng, kind, sizes):
    """A cloud in odd units or far from the origin, with a power and a rank, often extreme ones."""
    m = int(rng.choice(sizes))
    shift = rng.choice([0, 0, 0, 1e3, 1e9]) * rng.normal(size=2)
    points = (CLOUDS[kind](rng, m) + shift) * rng.choice([1, 1, 1e-9, 1e9])
    power = float(rng.choice([1, 1, 1, 1.01, 1.1, 1.5, 1.5, 1.9, 2, 3, 8, 20]))
    k = int(rng.choice([1, m, m - 1, rng.integers(1, m + 1), rng.integers(1, m + 1)]))
    return points, power, k
