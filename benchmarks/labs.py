"""The labs' four public functions, each beside the plain way of getting the same answer."""

import itertools
from collections.abc import Callable, Iterator

import numpy as np
from scipy.optimize import linprog

from benchmarks.measure import Comparison, median_seconds
from explorer import labs
from explorer.core.seeds import random_stream
from explorer.core.types import Floats
from explorer.labs.dantzig.designs import design_matrix
from explorer.labs.dantzig.isometry import isometry_constant, orthogonality_constant
from explorer.labs.dantzig.selector import select_many


def vector_forecaster(outcomes: Floats, m: int) -> float:
    theta, total, grid = np.zeros(m + 1), np.zeros(m + 1), np.arange(m + 1) / m
    step = np.sqrt((m + 1) / len(outcomes))
    for outcome in outcomes:
        weights = np.zeros(m + 1)
        if theta[0] <= 0 or theta[m] >= 0:
            weights[0 if theta[0] <= 0 else m] = 1
        else:
            high = (theta <= 0).argmax()
            weights[high] = theta[high - 1] / (theta[high - 1] - theta[high])
            weights[high - 1] = 1 - weights[high]
        payoff = weights * (outcome - grid)
        total += payoff
        theta = np.clip(theta + step * payoff, -1, 1)
    return max(0, np.abs(total).sum() / len(outcomes) - 0.5 / m)


def whole_program(design: Floats, response: Floats, threshold: float) -> float:
    gram, target = design.T @ design, design.T @ response
    rows = np.block([[gram, -gram], [-gram, gram]])
    return linprog(np.ones(len(rows)), rows, np.r_[threshold + target, threshold - target]).fun


def every_set(design: Floats, size: int) -> float:
    gram = design.T @ design - np.eye(design.shape[1])
    large = np.array(list(itertools.combinations(range(len(gram)), 2 * size)))
    delta = np.abs(np.linalg.eigvalsh(gram[large[:, :, None], large[:, None]])).max()
    theta = 0.0
    for small in itertools.combinations(range(len(gram)), size):
        blocks = gram[list(small)][:, large[~np.isin(large, small).any(axis=1)]].transpose(1, 0, 2)
        theta = max(theta, np.linalg.eigvalsh(blocks @ blocks.mT).max() ** 0.5)
    return delta + theta


def greedy_between_swaps(values: Floats, sizes: Floats, capacity: float) -> float:
    pairs = itertools.combinations(zip(values, sizes, strict=True), 2)
    swaps = (np.log(v / w) / np.log(s / t) for (v, s), (w, t) in pairs)
    edges, best = sorted({0, 3, *(swap for swap in swaps if 0 < swap < 3)}), 0.0
    for low, high in itertools.pairwise(edges):
        order, room, total = np.argsort(sizes ** ((low + high) / 2) / values), capacity, 0.0
        for value, size in zip(values[order].tolist(), sizes[order].tolist(), strict=True):
            if size <= room:
                room, total = room - size, total + value
        best = max(best, total)
    return best


def fan_count(points: Floats) -> float:
    """Convex polygons by their lowest vertex: in floats, and for general position only."""
    points, total = points[np.argsort(points[:, 1])] @ (1, 1j), 1.0
    for lowest, origin in enumerate(points):
        fan = points[lowest + 1 :] - origin
        fan = fan[np.argsort(np.angle(fan))]
        chains = np.zeros((len(fan), len(fan)))
        for middle, point in enumerate(fan):
            turns = np.outer((point - fan[:middle]).conj(), fan[middle + 1 :] - point).imag > 0
            chains[middle, middle + 1 :] = 1 + chains[:middle, middle] @ turns
        total += 1 + len(fan) + chains.sum()
    return total


def compare(
    what: str, ours: Callable[[], float], name: str, plain: Callable[[], float]
) -> Comparison:
    np.testing.assert_allclose(ours(), plain(), rtol=1e-5, atol=1e-6, err_msg=what)
    ours_seconds, plain_seconds = median_seconds(ours, plain, repeats=3)
    return Comparison(what, ours_seconds, plain_seconds, name, target=0.5)


def run() -> Iterator[Comparison]:
    rng = random_stream(0)
    outcomes = (rng.random(50_000) < np.linspace(0, 1, 50_000)).astype(float)
    yield compare(
        "Calibrated forecaster, 50,000 rounds, m = 100",
        lambda: labs.calibrated_forecast(outcomes, 100).rate,
        "NumPy on whole vectors",
        lambda: vector_forecaster(outcomes, 100),
    )

    wide = rng.standard_normal((150, 400)) / np.sqrt(150)
    response = wide[:, :10].sum(axis=1) + 0.05 * rng.standard_normal(150)
    yield compare(
        "Dantzig selector, 150 × 400, 10 nonzero",
        lambda: np.abs(labs.dantzig_selector(wide, response, 0.17)).sum(),
        "HiGHS on the whole program",
        lambda: whole_program(wide, response, 0.17),
    )
    design = design_matrix("hadamard32")
    responses = design[:, [3, 40]].sum(axis=1) + 0.15 * rng.standard_normal((100, 32))
    yield compare(
        "Dantzig selector, 32 × 64, 100 draws of the noise",
        lambda: np.abs(select_many(design, responses, 0.43)).sum(),
        "HiGHS on each whole program",
        lambda: sum(whole_program(design, row, 0.43) for row in responses),
    )
    small = design_matrix("gaussian12")
    yield compare(
        "Exact isometry constants, p = 24, S = 2",
        lambda: isometry_constant(small, 4).low + orthogonality_constant(small, 2, 4).low,
        "batched eigenvalues of every set",
        lambda: every_set(small, 2),
    )

    values, sizes = rng.uniform(1, 10, (2, 100))
    yield compare(
        "Knapsack dual, 100 items",
        lambda: labs.knapsack_dual(values, sizes, 150, 3).utilities.max(),
        "a greedy run between each two swaps",
        lambda: greedy_between_swaps(values, sizes, 150),
    )

    points = rng.random((200, 2))
    yield compare(
        "Index of convex sets, 200 points",
        lambda: float(labs.vc_index(points, "convex")),
        "chains from each lowest vertex, in NumPy",
        lambda: fan_count(points),
    )
