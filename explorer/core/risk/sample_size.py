"""The inverse question: how many samples bring a certificate down to a target risk?"""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from explorer.core.assumptions import Assumptions
from explorer.core.checks import MAX_POINTS, check_confidence, check_integer, check_number
from explorer.core.risk.certificates import Case
from explorer.core.risk.laws import MAX_SAMPLES
from explorer.core.rules import Rule
from explorer.core.types import Floats, Ints, Progress, no_progress

# The certificates that read the observed K, when the rule leaves it random.
_READ_K = ("exact", "distribution_free", "compression")


@dataclass(frozen=True, eq=False)
class Plan:
    """One certificate against N: it promises `risks` at `sizes`, and the target from `needed` on.

    `assumed_k` is None where the plan holds over all samples. Otherwise the target is promised
    only if the sample shows at most that K. `needed` is None where `limit` points are too few.
    """

    key: str
    name: str
    assumption: str
    assumed_k: int | None
    needed: int | None
    limit: int
    sizes: Ints
    risks: Floats


def plans(
    rule: Rule,
    k: int,
    target: float,
    confidence: float,
    assumptions: Assumptions,
    progress: Progress = no_progress,
) -> tuple[Plan, ...]:
    """A plan for each certificate that applies; those that need no assumption on K come first.

    >>> from explorer.core.rules import RULES
    >>> plans(RULES["order"], 1, 0.05, 0.95, Assumptions())[0].needed
    59
    """
    k = check_integer(k, "k", 1, MAX_POINTS)
    check_number(target, "target", 0, 1, strict=True)
    check_confidence(confidence)

    def risk_at(key: str, n: int) -> float:
        if key == "overall":
            law = rule.overall_law(n, assumptions.source)
            return np.inf if law is None else float(law.ppf(confidence))
        quantity = Case(rule, n, min(k, n), confidence, assumptions).certificate(key).quantity
        return np.inf if quantity is None else quantity.value

    # A fixed size makes the overall, exact, beta and bounded statements one and the same.
    own = [] if rule.fixed_size else ["bounded" if rule.largest_size else "exact"]
    keys, found = ["overall", *own, "discarding", "distribution_free", "compression"], []
    for done, key in enumerate(keys):
        progress(done / len(keys))
        assumed_k = k if key in _READ_K and not rule.fixed_size else None
        size = rule.largest_size if key == "bounded" else assumed_k
        start = max(size or rule.sizes_possible(MAX_SAMPLES)[0], rule.fewest_points)
        if risk_at(key, start) == np.inf:
            continue
        # The overall law rests on the same assumption as the laws given K that it mixes.
        model = ("beta" if rule.fixed_size else "exact") if key == "overall" else key
        stated = Case(rule, start, start, confidence, assumptions).certificate(model)
        name = "Exact law over all K" if (key, model) == ("overall", "exact") else stated.name
        # Only the staircase's laws have no closed form, and they stop at the largest cloud.
        limit = MAX_POINTS if model == "exact" and not rule.largest_size else MAX_SAMPLES
        needed, sizes, risks = _search(cache(partial(risk_at, key)), target, start, limit)
        found.append(Plan(key, name, stated.premise, assumed_k, needed, limit, sizes, risks))
    return tuple(sorted(found, key=lambda plan: plan.assumed_k is not None))


def _search(
    risk_at: Callable[[int], float], target: float, start: int, limit: int
) -> tuple[int | None, Ints, Floats]:
    """The first size that meets the target, and the falling curve to a little beyond it."""
    sizes = [start]
    while sizes[-1] < limit and risk_at(sizes[-1]) > target / 2:
        sizes.append(min(2 ** sizes[-1].bit_length(), limit))
    needed = next((n for n in sizes if risk_at(n) <= target), None)
    if needed is not None:
        short = max((n for n in sizes if n < needed), default=needed)
        between = range(short, needed)
        needed = short + bisect_left(between, True, key=lambda n: risk_at(n) <= target)
        sizes = sorted({*sizes, needed})
    return needed, np.array(sizes), np.array([risk_at(n) for n in sizes])
