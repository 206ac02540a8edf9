"""A sparse truth, noisy measurements of it, and the selector's answers."""

from dataclasses import dataclass

import numpy as np

from explorer.core.seeds import random_stream
from explorer.core.types import Floats, Progress, no_progress
from explorer.labs.dantzig.designs import design_matrix
from explorer.labs.dantzig.selector import least_squares, select_many
from explorer.labs.dantzig.theorem import Theorem, theorem

BATCH = 25


@dataclass(frozen=True, eq=False)
class Recovery:
    """Each row of `noises`, `estimates`, `refits` and `oracles` is one draw of the noise.

    The refit is least squares on the selected columns, and the oracle on the true ones.
    """

    design: Floats
    truth: Floats
    sigma: float
    theorem: Theorem
    noises: Floats
    estimates: Floats
    refits: Floats
    oracles: Floats

    @property
    def threshold(self) -> float:
        return self.theorem.level * self.sigma

    @property
    def formula(self) -> float | None:
        return self.theorem.formula(self.sigma)

    def errors(self, fits: Floats) -> Floats:
        return ((fits - self.truth) ** 2).sum(axis=1)

    @property
    def oracle_error(self) -> float:
        """The oracle's exact mean squared error."""
        known = self.design[:, self.truth != 0]
        return self.sigma**2 * float((np.linalg.pinv(known) ** 2).sum())


def recover(
    design: str,
    sparsity: int,
    sigma: float,
    level: float,
    runs: int,
    seed: int,
    progress: Progress = no_progress,
) -> Recovery:
    """The truth has `sparsity` coefficients of size 1 to 2. The seed fixes it and the noise."""
    progress(0)
    matrix = design_matrix(design)
    rows, columns = matrix.shape
    rng = random_stream(seed)
    values = rng.uniform(1, 2, columns) * (-1) ** np.arange(columns)
    truth = np.zeros(columns)
    truth[rng.permutation(columns)[:sparsity]] = values[:sparsity]
    noises = sigma * rng.standard_normal((runs, rows))
    responses = matrix @ truth + noises
    estimates = np.empty((runs, columns))
    # A program may have many solutions. The first is solved alone, so that `runs` cannot move it.
    for batch in np.split(np.arange(runs), range(1, runs, BATCH)):
        estimates[batch] = select_many(matrix, responses[batch], level * sigma)
        progress((batch[-1] + 1) / runs)
    refits = [
        least_squares(matrix, response, estimate != 0)
        for response, estimate in zip(responses, estimates, strict=True)
    ]
    oracles = least_squares(matrix, responses, truth != 0)
    statement = theorem(design, sparsity, level)
    return Recovery(matrix, truth, sigma, statement, noises, estimates, np.array(refits), oracles)


@dataclass(frozen=True, eq=False)
class Plane:
    """The same problem with two unknowns. `feasible` holds the corners of a parallelogram."""

    columns: tuple[int, int]
    truth: Floats
    feasible: Floats
    estimate: Floats


def plane(recovery: Recovery) -> Plane:
    """The first draw of noise, on the largest coefficient and the idle column most like its own."""
    first = int(np.abs(recovery.truth).argmax())
    likeness = np.abs(recovery.design[:, first] @ recovery.design).round(9)
    second = int(np.where(recovery.truth == 0, likeness, -1).argmax())
    pair, truth = recovery.design[:, [first, second]], recovery.truth[[first, second]]
    response = pair @ truth + recovery.noises[0]
    box = recovery.threshold * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    feasible = np.linalg.solve(pair.T @ pair, (response @ pair + box).T).T
    estimate = select_many(pair, response[None], recovery.threshold)[0]
    return Plane((first, second), truth, feasible, estimate)
