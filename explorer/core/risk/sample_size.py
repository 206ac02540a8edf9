"""The inverse question: how many samples bring a certificate down to a target risk?"""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from explorer.core.assumptions import CONTINUOUS, INDEPENDENT, Assumptions, Family
from explorer.core.checks import (
    MAX_POINTS,
    check_confidence,
    check_distribution,
    check_integer,
    check_number,
)
from explorer.core.clouds import Distribution
from explorer.core.quantity import Basis, Quantity
from explorer.core.risk.certificates import Case
from explorer.core.risk.laws import MAX_SAMPLES
from explorer.core.risk.plan import Plan
from explorer.core.risk.statement import Certificate
from explorer.core.rules import Rule
from explorer.core.rules.lookup import as_rule
from explorer.core.trials.estimates import simulated_share
from explorer.core.trials.law import simulated_profile
from explorer.core.trials.samplers import Sampler
from explorer.core.types import Progress, no_progress

# A plan that allows for K's growth meets its target in this share of samples.
_LIKELY = 0.95
# Each look at K costs about this much, in the units of Rule.effort, within these numbers of runs.
_EFFORT, _FEWEST_RUNS, _MOST_RUNS = 5_000_000, 60, 2_000
_OVERALL = "Exact law over all K"
_UNKNOWN_GROWTH = (
    "No plan is known: the promise depends on how many points end up on the boundary, and that "
    "grows with N at a rate that only the distribution can tell."
)


def sample_size(
    rule: Rule | str,
    risk: float = 0.05,
    confidence: float = 0.95,
    distribution: Distribution | None = None,
    *,
    independent: bool = False,
) -> Plan:
    """How many i.i.d. points a rule needs to certify a risk, allowing for the growth of K.

    Parameters
    ----------
    rule : a rule from `make_rule`, or its name.
    risk : the largest share of new points that may be rejected.
    confidence : the share of samples for which the limit must hold.
    distribution : where the points will come from. The hull needs it, to tell how fast K grows.
    independent : whether the coordinates are known to be independent, where the distribution is
        not. That is enough for the staircase.

    Returns
    -------
    A plan. `needed` is the number of points, or None where no plan is known; `str` gives the plan
    or the reason in words.

    >>> sample_size("pareto", risk=0.05, independent=True).needed
    225
    >>> sample_size("hull").needed is None
    True
    """
    family = INDEPENDENT if independent else CONTINUOUS
    known = Assumptions(family if distribution is None else check_distribution(distribution))
    return plans(as_rule(rule), 0, check_number(risk, "risk", 0, 1, True), confidence, known)[0]


def plans(
    rule: Rule,
    k: int,
    target: float,
    confidence: float,
    assumptions: Assumptions,
    progress: Progress = no_progress,
) -> tuple[Plan, ...]:
    """The plan to lead with, then the others. Those that read K suppose that it stays at most k.

    The first always allows for K's growth. Where none does, it only says so, and has no sizes.

    >>> from explorer.core.rules import RULES
    >>> plans(RULES["order"], 1, 0.05, 0.95, Assumptions())[0].needed
    59
    """
    target = check_number(target, "target", 0, 1, strict=True)
    if rule.ranks_scores:
        # It chooses its rank to suit N, and needs the fewest points at the top score.
        rule = rule.at_level(0, target, check_confidence(confidence)).with_size(1)
    k = max(check_integer(k, "k", 0, MAX_POINTS), rule.sizes_possible(MAX_SAMPLES)[0])
    # The sample to come is a fresh one. A search needs the laws that have formulas for every N.
    family = Family(assumptions.origin.independent)
    fresh = replace(assumptions, origin=family, iid=True, edited=False)
    planner = _Planner(rule, target, check_confidence(confidence), fresh)

    overall = planner.overall()
    # A fixed size makes the overall, exact, beta and bounded statements one and the same.
    bounded = None if rule.fixed_size and overall else planner.given("bounded")
    found = [overall, bounded, planner.given("discarding")]
    if not any(found) and (distribution := assumptions.distribution) is not None:
        found.append(
            planner.mixed(distribution, progress) or planner.growing(distribution, progress)
        )
    exact = None if rule.largest_size else planner.given("exact", k)
    found += [exact, *(planner.given(key, k) for key in ("distribution_free", "compression"))]
    every = [plan for plan in found if plan]
    every.sort(key=lambda plan: (not plan.allows_for_growth, plan.needed is None))
    if every and every[0].allows_for_growth:
        return tuple(every)
    why_not = planner.case(MAX_SAMPLES, k).certificate("distribution_free").reason
    reason = (
        _UNKNOWN_GROWTH if every else f"No number of points limits one sample's risk. {why_not}"
    )
    return Plan("none", "No plan", target, Certificate("none", "No plan", reason=reason)), *every


@dataclass(frozen=True)
class _Planner:
    rule: Rule
    target: float
    confidence: float
    assumptions: Assumptions

    def case(self, n: int, k: int | None = None) -> Case:
        """Without k, at the least size that the rule can show."""
        size = self.rule.sizes_possible(n)[0] if k is None else min(k, n)
        return Case(self.rule, n, size, self.confidence, self.assumptions)

    def overall(self) -> Plan | None:
        """By the law of the risk over all samples, which mixes the laws given K."""
        rule, first = self.rule, self.case(self._start(None))
        stated = first.certificate("beta" if rule.fixed_size else "exact")
        if first.law is None or rule.overall_law(first.n, self.assumptions.source) is None:
            return None
        name = stated.name if rule.fixed_size else _OVERALL

        def promise(n: int) -> Certificate:
            law = rule.overall_law(n, self.assumptions.source)
            assert law is not None
            risk = Quantity(float(law.ppf(self.confidence)), Basis.EXACT)
            return replace(stated, key="overall", name=name, quantity=risk)

        return self._search(promise, first.n, None)

    def mixed(self, distribution: Distribution, progress: Progress) -> Plan | None:
        """By the same law where it takes a grid, and so can be tried at only a few sizes."""
        if not self.rule.law_error(distribution):
            return None
        assumption = f"{self.assumptions.premise} from this distribution"
        tried: dict[int, Certificate] = {}
        short, enough = self._start(None) - 1, MAX_POINTS + 1
        n = min(round(8 / self.target), MAX_POINTS)
        while enough - short > 1:
            progress(len(tried) / (len(tried) + 3))
            law = self.rule.overall_law(n, distribution)
            if law is None or (limit := law.limit(self.confidence)) is None:
                return None
            tried[n] = Certificate("overall", _OVERALL, limit, self.confidence, assumption)
            short, enough = (short, n) if tried[n].risk <= self.target else (n, enough)
            n = min(max(self._aim(tried), short + 1), enough - 1)
        sizes, needed = sorted(tried), enough if enough in tried else None
        curve = np.array(sizes), np.array([tried[size].risk for size in sizes])
        promise = tried[needed or short]
        return Plan("overall", _OVERALL, self.target, promise, needed, None, None, *curve)

    def _aim(self, tried: dict[int, Certificate]) -> int:
        """The risk falls nearly as a power of n, which the last two tries measure."""
        sizes = list(tried)[-2:]
        logs = np.log([tried[size].risk for size in sizes])
        power = -np.diff(logs)[0] / np.diff(np.log(sizes))[0] if len(sizes) > 1 else 0.8
        return round(sizes[-1] * np.exp((logs[-1] - np.log(self.target)) / np.clip(power, 0.3, 1)))

    def given(self, key: str, k: int | None = None) -> Plan | None:
        """By one certificate, supposing that K is at most k if the certificate reads it."""
        assumed = None if self.rule.fixed_size else k
        start = self._start(self.rule.largest_size if key == "bounded" else assumed)
        if not self.case(start, assumed).certificate(key).applies:
            return None
        return self._search(lambda n: self.case(n, assumed).certificate(key), start, assumed)

    def growing(self, distribution: Distribution, progress: Progress) -> Plan | None:
        """By the distribution-free bound, at a K that a sample of the planned size rarely passes.

        A larger K needs a larger sample, which shows a larger K. Repeating that settles quickly.
        """
        k = self.rule.smallest_size
        sizes: list[int] = []
        promises: list[Certificate] = []
        while plan := self.given("distribution_free", k):
            n = min(plan.needed or MAX_POINTS, MAX_POINTS)
            progress(len(sizes) / (len(sizes) + 3))
            likely, chance = self._likely_size(distribution, n, k)
            sizes.append(n)
            promises.append(self.case(n, likely).certificate("distribution_free"))
            if likely == k or n == MAX_POINTS:
                needed = n if promises[-1].risk <= self.target else None
                risks = np.array([promise.risk for promise in promises])
                name = f"{plan.name}, as K grows"
                curve = np.array(sizes), risks
                return Plan(
                    "growing", name, self.target, promises[-1], needed, likely, chance, *curve
                )
            k = likely
        return None

    def _likely_size(self, distribution: Distribution, n: int, least: int) -> tuple[int, Quantity]:
        """A size of at least `least` that K seldom passes among n points, and P(K <= that size)."""
        affordable = _EFFORT // Sampler(self.rule, distribution, n).effort
        runs = min(max(affordable, _FEWEST_RUNS), _MOST_RUNS)
        counts = np.rint(simulated_profile(self.rule, distribution, n, runs) * runs).cumsum()
        size = max(int(np.searchsorted(counts, _LIKELY * runs)), least)
        return size, simulated_share(int(counts[: size + 1][-1]), runs)

    def _start(self, size: int | None) -> int:
        return max(size or self.rule.sizes_possible(MAX_SAMPLES)[0], self.rule.fewest_points)

    def _search(self, promise: Callable[[int], Certificate], start: int, k: int | None) -> Plan:
        """The first size that meets the target, and the falling curve to a little beyond it."""
        at, sizes = cache(promise), [start]

        def meets(n: int) -> bool:
            return at(n).risk <= self.target

        while sizes[-1] < MAX_SAMPLES and at(sizes[-1]).risk > self.target / 2:
            # A law given K stops at the largest cloud, so that size is tried on the way.
            limit = MAX_POINTS if sizes[-1] < MAX_POINTS else MAX_SAMPLES
            if not at(larger := min(2 ** sizes[-1].bit_length(), limit)).applies:
                break
            sizes.append(larger)
        needed = next(filter(meets, sizes), None)
        if needed is not None:
            short = max((n for n in sizes if n < needed), default=needed)
            needed = short + bisect_left(range(short, needed), True, key=meets)
            sizes = sorted({*sizes, needed})
        last = at(needed or sizes[-1])
        curve = np.array(sizes), np.array([at(n).risk for n in sizes])
        return Plan(last.key, last.name, self.target, last, needed, k, None, *curve)
