"""How often a calibrated region holds rows that it never saw, overall and in groups."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import numpy as np

from explorer.core.calibrated.split import shuffled
from explorer.core.calibrated.target import Target
from explorer.core.rules.calibrated import Calibrated
from explorer.core.types import Bools, Floats, Progress, no_progress

FOLDS = 5
MOST_GROUPS = 12


def held_out(
    points: Floats, rule: Calibrated, target: Target, progress: Progress = no_progress
) -> Bools | None:
    """Whether each row is inside the region made without its fifth of the rows.

    None where the other four fifths are too few for the promise.
    """
    inside = np.zeros(len(points), dtype=bool)
    # Another seed, or the first fold would be all shaping rows.
    order = shuffled(np.arange(len(points)), rule.split_seed ^ 1)
    for done, fold in enumerate(np.array_split(order, FOLDS)):
        progress(done / FOLDS)
        others = np.delete(points, fold, axis=0)
        region = replace(rule, skipped=()).aimed_at(target, len(others)).region(others)
        if region.level is None:
            return None
        inside[fold] = region.accepts(points[fold])
    return inside


def groups(values: np.ndarray) -> dict[str, Bools]:
    """Rows by their text or their few distinct numbers, or else by fifths of the numbers.

    >>> list(groups(np.arange(100.0)))
    ['0 to 19', '20 to 39', '40 to 59', '60 to 79', '80 to 99']
    """
    is_text = values.dtype == object
    missing = values == "" if is_text else ~np.isfinite(values)
    kinds, counts = np.unique(values[~missing], return_counts=True)
    if is_text and len(kinds) > MOST_GROUPS:
        # A column that groups the points is kept as text, even when it holds measurements.
        with suppress(ValueError):
            return groups(np.where(missing, "nan", values).astype(float))
    if is_text:
        common = np.sort(np.argsort(-counts, kind="stable")[:MOST_GROUPS])
        found = {str(kind): values == kind for kind in kinds[common]}
        found["(all others)"] = ~np.logical_or.reduce([missing, *found.values()])
    elif len(kinds) <= MOST_GROUPS:
        found = {f"{kind:.15g}": values == kind for kind in kinds}
    else:
        cuts = np.quantile(values[~missing], np.arange(1, 5) / 5, method="inverted_cdf")
        parts = [
            (a < values) & (values <= b) & ~missing for a, b in pairwise([-np.inf, *cuts, np.inf])
        ]
        parts = [part for part in parts if part.any()]
        for digits in (4, 8, 17):
            found = {_span(values[part], digits): part for part in parts}
            if len(found) == len(parts):
                break
    return {name: rows for name, rows in (found | {"(no value)": missing}).items() if rows.any()}


def _span(values: Floats, digits: int) -> str:
    return " to ".join(dict.fromkeys(f"{end:.{digits}g}" for end in (values.min(), values.max())))
