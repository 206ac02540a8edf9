"""Cascaded support removal, one stage at a time."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.fit import Fit
from explorer.core.rules import Rule
from explorer.core.types import Ints

CASCADES = ("roof", "slab")
SUPPORT_SIZE = 2


@dataclass(frozen=True, eq=False)
class Stage:
    """One solve of the program, after the supports of all earlier stages were `removed`.

    `final` is this stage's decision, and `certified` is what every stage so far accepts.
    """

    removed: Ints
    support: Ints
    final: Fit
    certified: Fit


def cascade(program: Rule, points: ArrayLike, removals: int) -> list[Stage]:
    """Stages 0 to `removals`. The list ends early, on a stage with a note, if points run out.

    >>> from explorer.core.rules import RULES
    >>> [stage.support.tolist() for stage in cascade(RULES["slab"], [(x, 0) for x in range(5)], 1)]
    [[0, 4], [1, 3]]
    """
    stages, removed = [], np.empty(0, dtype=np.intp)
    for done in range(removals + 1):
        rule = program.with_size((done + 1) * SUPPORT_SIZE)
        certified = rule.fit(points)
        support = removed[:0] if certified.note else np.setdiff1d(certified.indices, removed)
        stages.append(Stage(removed, support, rule.final().fit(points), certified))
        if certified.note:
            break
        removed = certified.indices
    return stages
