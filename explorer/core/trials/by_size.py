"""The beta formula assessed at every boundary size that matters."""

from dataclasses import dataclass

import numpy as np

from explorer.core.quantity import Quantity
from explorer.core.risk.mixtures import likely_sizes
from explorer.core.trials.assessment import Assessment
from explorer.core.trials.experiment import BACKGROUND_BUDGET, BACKGROUND_TRIALS, Experiment
from explorer.core.trials.run import run_trials
from explorer.core.types import Progress, no_progress

_LIKELY = 2e-4
_NEARBY = 4
_SETTINGS_TRIED = 8
_FEWEST_TRIALS = 30


@dataclass(frozen=True)
class SizeRow:
    """`ratio` is the exact p_(N+1)(k) / p_N(k), where it is known."""

    assessment: Assessment
    ratio: Quantity | None = None


def by_size(
    experiment: Experiment, confidence: float, progress: Progress = no_progress
) -> list[SizeRow]:
    """A row for each likely K, or for the first few settings of a rule that decides its K."""
    if experiment.adjustable:
        settings = {(case := experiment.at(k)).k: case for k in range(1, 2 * _SETTINGS_TRIED + 1)}
        cases = list(settings.values())[:_SETTINGS_TRIED]
    elif sizes := _exact_sizes(experiment):
        cases = list(map(experiment.at, sizes))
    else:
        return _simulated(experiment, confidence, progress)
    rows = []
    for done, case in enumerate(cases):
        rows.append(_row(case, confidence, BACKGROUND_BUDGET // len(cases)))
        progress((done + 1) / len(cases))
    return [row for row in rows if row.assessment.mean]


def _exact_sizes(experiment: Experiment) -> list[int]:
    """The likely sizes, or where their laws are slow to compute, those next to k."""
    rule, n, k = experiment.rule, experiment.n, experiment.k
    if not (rule.proper and experiment.case.assured):
        return []
    if likely := likely_sizes(rule, experiment.distribution, n, _LIKELY):
        return list(likely)
    nearby = range(k - _NEARBY, k + _NEARBY + 1)
    return [size for size in nearby if size in rule.sizes_possible(n)] if experiment.law else []


def _row(case: Experiment, confidence: float, budget: int) -> SizeRow:
    if case.law is None:
        return SizeRow(case.assess(confidence, case.trials(BACKGROUND_TRIALS, budget).risks))
    return SizeRow(case.assess(confidence), case.growth)


def _simulated(experiment: Experiment, confidence: float, progress: Progress) -> list[SizeRow]:
    arguments = experiment.rule, experiment.distribution, experiment.n, 3 * BACKGROUND_TRIALS
    trials = run_trials(*arguments, experiment.seed, None, BACKGROUND_BUDGET, progress)
    return [
        SizeRow(experiment.at(k).assess(confidence, trials.risks[trials.sizes == k]))
        for k in np.flatnonzero(np.bincount(trials.sizes) >= _FEWEST_TRIALS).tolist()
    ]
