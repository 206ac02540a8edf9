"""The Dantzig selector, by linear programs on a growing working set of columns."""

import numpy as np
import scipy
from numpy.typing import ArrayLike

from explorer.core.checks import InputError, as_floats, check_finite_rows, check_number
from explorer.core.types import Bools, Floats

MAX_COLUMNS = 2_000
TOLERANCE = 1e-9
FIRST_COLUMNS = 6
DENSE = 0.3


def dantzig_selector(design: ArrayLike, response: ArrayLike, threshold: float) -> Floats:
    """Coefficients b of least l1 norm with |X'(y - X b)| <= threshold in every column of X.

    From Candès and Tao, "The Dantzig selector". With unit columns and noise of size sigma, their
    threshold is sigma sqrt(2 ln p). The cost follows the number of nonzero coefficients.

    Parameters
    ----------
    design : the matrix X, of shape (n, p).
    response : the n observations y.
    threshold : the largest correlation allowed between a column and the residual.

    Returns
    -------
    The p coefficients.

    >>> dantzig_selector(np.eye(4), [3, -0.5, 1.2, -2], 1).round(6).tolist()
    [2.0, 0.0, 0.2, -1.0]
    """
    matrix, observed = as_floats(design, "design"), as_floats(response, "response")
    if matrix.ndim != 2 or not matrix.size or matrix.shape[1] > MAX_COLUMNS:
        raise InputError(
            f"design must have shape (n, p) with 1 to {MAX_COLUMNS:,} columns, not {matrix.shape}."
        )
    if observed.shape != matrix.shape[:1]:
        raise InputError(
            f"response must have shape {matrix.shape[:1]}, one value for each row of the design, "
            f"not {observed.shape}."
        )
    check_finite_rows(matrix, "design")
    check_finite_rows(observed, "response")
    return select_many(matrix, observed[None], check_number(threshold, "threshold", 0))[0]


def select_many(design: Floats, responses: Floats, threshold: float) -> Floats:
    """The selector for each row of `responses`.

    A solution on some columns, under their constraints alone, solves the whole program once no
    other constraint is broken and no other column is worth its cost. Offenders join and we repeat.
    """
    # The solver's tolerances are absolute, so columns, costs and correlations are all scaled to 1.
    lengths = np.linalg.norm(design, axis=0)
    lengths[lengths == 0] = lengths.max() or 1
    unit = design / lengths
    gram, costs = unit.T @ unit, lengths.min() / lengths
    correlations = responses @ unit
    scales = np.abs(correlations).max(axis=1, keepdims=True)
    scales[scales == 0] = 1
    correlations /= scales
    limits = np.minimum(threshold, 2 * lengths.max() * scales) / lengths / scales

    solutions, duals = np.zeros_like(correlations), np.zeros_like(correlations)
    working = np.zeros(correlations.shape, dtype=bool)
    while True:
        offence = np.maximum(
            np.abs(correlations - solutions @ gram) - limits, np.abs(duals @ gram) / costs - 1
        )
        offence[working] = 0
        rows = np.flatnonzero(offence.max(axis=1) > TOLERANCE)
        if not rows.size:
            return solutions * scales / lengths + 0.0
        places = np.argsort(np.argsort(-offence, axis=1), axis=1)
        room = np.maximum(FIRST_COLUMNS, 2 * working.sum(axis=1, keepdims=True))
        working |= (offence > TOLERANCE) & (places < room)
        # A solution this dense is found sooner by the whole program than by more rounds.
        working[rows[working[rows].mean(axis=1) > DENSE]] = True
        solutions[rows], duals[rows] = _solve(
            gram, costs, correlations[rows], limits[rows], working[rows]
        )


def _solve(
    gram: Floats, costs: Floats, correlations: Floats, limits: Floats, working: Bools
) -> tuple[Floats, Floats]:
    """Each row's program on its working set, all as one: a solver call costs more than a block."""
    blocks = scipy.sparse.block_diag(
        [scipy.sparse.coo_array(gram[np.ix_(row, row)]) for row in working], format="csc"
    )
    blocks.eliminate_zeros()
    count = blocks.shape[0]
    cost, limit = costs[np.nonzero(working)[1]], limits[working]
    # The variables are the positive parts, the negative parts and the residual correlations.
    answer = scipy.optimize.linprog(
        np.r_[cost, cost, np.zeros(count)],
        A_eq=scipy.sparse.hstack([blocks, -blocks, scipy.sparse.eye_array(count)]),
        b_eq=correlations[working],
        bounds=np.c_[np.r_[np.zeros(2 * count), -limit], np.r_[np.full(2 * count, np.inf), limit]],
        options={
            "presolve": False,
            "primal_feasibility_tolerance": TOLERANCE,
            "dual_feasibility_tolerance": TOLERANCE,
        },
    )
    if not answer.success:
        raise InputError(
            "The design's columns are too nearly dependent to solve at this threshold; "
            "raise the threshold or drop near copies of a column."
        )
    solutions, duals = np.zeros(working.shape), np.zeros(working.shape)
    positive, negative = answer.x[: 2 * count].reshape(2, count)
    solutions[working] = np.where(np.abs(positive - negative) > 1e-13, positive - negative, 0)
    duals[working] = answer.eqlin.marginals
    return solutions, duals


def least_squares(design: Floats, responses: Floats, support: Bools) -> Floats:
    """Least squares on the columns in `support`, for one response or for rows of them."""
    fitted = np.zeros((*responses.shape[:-1], design.shape[1]))
    fitted[..., support] = np.linalg.lstsq(design[:, support], responses.T)[0].T
    return fitted
