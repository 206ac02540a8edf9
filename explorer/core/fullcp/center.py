"""The minimiser of F, which every comparison set contains."""

import numpy as np

from explorer.core.fullcp.score import EPS, Score
from explorer.core.types import Floats

_MAX_STEPS = 100
_MAX_HALVINGS = 60


def minimiser(score: Score) -> Floats:
    """Damped Newton steps from the median, in local units, for power >= 1 and any dimension.

    F has a kink, or nearly one, at each data point, so the nearest is always tried as well.
    The certificate checks the result and does not rely on it.
    """
    columns = score.columns
    center = np.zeros(len(columns))
    total = score.totals(center[None])[0]
    for _ in range(_MAX_STEPS):
        offsets = center[:, None] - columns
        squares = np.einsum("ij,ij->j", offsets, offsets)
        step = _newton_step(offsets, squares, score.power)
        if step is None:
            break
        nearest = columns[:, squares.argmin()]
        moved, nearest_total = score.totals(np.array([center + step, nearest]))
        if nearest_total < min(moved, total):
            center, total = nearest, nearest_total
            continue
        for _ in range(_MAX_HALVINGS):
            if moved <= total * (1 + 4 * EPS):
                break
            step /= 2
            moved = score.totals((center + step)[None])[0]
        settled = moved >= total * (1 - 4 * EPS)
        if settled and nearest_total <= moved and squares.min() <= 4 * step @ step:
            return nearest
        center, total = center + step, moved
        if settled:
            break
    return center


def _newton_step(offsets: Floats, squares: Floats, power: float) -> Floats | None:
    """None at a minimum."""
    apart = squares > 1e-100
    squares = np.where(apart, squares, 1)
    weights = squares ** (power / 2 - 1) * apart
    gradient = offsets @ weights
    kink = np.count_nonzero(~apart) if power == 1 else 0
    if np.sqrt(gradient @ gradient) <= kink + 1e-13 * (weights @ np.sqrt(squares)):
        return None
    if power < 2 and not apart.all():
        return -gradient / weights.sum()
    # The small excess keeps a collinear cloud at power 1 solvable.
    hessian = (power - 2) * (offsets * (weights / squares)) @ offsets.T
    hessian += (1 + 1e-9) * weights.sum() * np.eye(len(offsets))
    return np.asarray(-np.linalg.solve(hessian, gradient), dtype=np.float64)
