"""A rule's whole profile at one sample size, and the law of its risk over all sizes."""

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from explorer.core.clouds import Distribution
from explorer.core.quantity import Basis
from explorer.core.risk.laws import Law
from explorer.core.risk.tabulated import NODES, TabulatedLaw

if TYPE_CHECKING:
    from explorer.core.rules import Rule

# A profile from a formula is followed until about this much is left.
_NEGLIGIBLE = 1e-6
# Past this usual size, a whole profile on grids takes more than a few seconds.
_LARGEST_USUAL = 48


@lru_cache(maxsize=256)
def likely_sizes(
    rule: "Rule", distribution: Distribution, n: int, least: float
) -> dict[int, float]:
    """The exact P(K = k) of each size with at least that chance. Empty where it is not known."""
    if rule.profile(n, 0, distribution) is None:
        return {}
    possible = rule.sizes_possible(n)
    sizes = possible[:1] if len(possible) == 1 else rule.sizes(distribution.sample(0, (5, n)))
    usual, chances = int(np.median(sizes)), {}
    if rule.law_error(distribution) and usual > _LARGEST_USUAL:
        return {}
    for outward in (range(usual, possible.stop), range(usual - 1, possible.start - 1, -1)):
        for k in outward:
            if (chance := rule.profile(n, k, distribution) or 0.0) >= least:
                chances[k] = chance
            elif k != usual:
                break
    return dict(sorted(chances.items()))


def size_chances(rule: "Rule", distribution: Distribution, n: int) -> dict[int, float]:
    """The whole profile at n, for every size that matters. Empty unless it sums to 1."""
    error = max(rule.law_error(distribution), _NEGLIGIBLE)
    chances = likely_sizes(rule, distribution, n, error / 5)
    return chances if abs(sum(chances.values()) - 1) <= 5 * error else {}


@lru_cache(maxsize=64)
def mixed_law(rule: "Rule", distribution: Distribution, n: int) -> Law | None:
    """The law of V whatever K is, from the laws given K. Rare sizes count towards its error."""
    chances = size_chances(rule, distribution, n)
    tolerance = rule.law_error(distribution)
    laws = {k: rule.law(n, k, distribution) for k in chances}
    parts = [(chances[k], law) for k, law in laws.items() if law is not None]
    total = sum(chance for chance, _ in parts)
    if not parts or total < 1 - 20 * tolerance:
        return None
    risks = np.linspace(0, max(float(law.isf(1e-9)) for _, law in parts), NODES)
    below = sum(chance * law.cdf(risks) for chance, law in parts) / total
    error = tolerance + abs(1 - total) + sum(chance * law.error for chance, law in parts)
    return TabulatedLaw(risks, np.asarray(below), Basis.EXACT, error)
