"""The beta formula assessed at every boundary size that matters."""

from dataclasses import dataclass

import numpy as np

from explorer.core.trials.assessment import Assessment
from explorer.core.trials.experiment import BACKGROUND_BUDGET, BACKGROUND_TRIALS, Experiment
from explorer.core.trials.run import run_trials
from explorer.core.types import Progress, no_progress

_LIKELY = 2e-4
_LARGEST_LISTED = 40
_SETTINGS_TRIED = 8
_FEWEST_TRIALS = 30


@dataclass(frozen=True)
class SizeRow:
    """`ratio` is the exact p_(N+1)(k) / p_N(k), where it is known."""

    assessment: Assessment
    ratio: float | None = None


def by_size(
    experiment: Experiment, confidence: float, progress: Progress = no_progress
) -> list[SizeRow]:
    """A row for each likely K, or for the first few settings of a rule that decides its K."""
    if experiment.adjustable:
        settings = {(case := experiment.at(k)).k: case for k in range(1, 2 * _SETTINGS_TRIED + 1)}
        cases = list(settings.values())[:_SETTINGS_TRIED]
    elif experiment.law is not None:
        sizes = experiment.rule.sizes_possible(experiment.n)[:_LARGEST_LISTED]
        cases = [case for case in map(experiment.at, sizes) if (case.chance(case.n) or 0) > _LIKELY]
    else:
        return _simulated(experiment, confidence, progress)
    rows = []
    for done, case in enumerate(cases):
        rows.append(_row(case, confidence, BACKGROUND_BUDGET // len(cases)))
        progress((done + 1) / len(cases))
    return [row for row in rows if row.assessment.mean]


def _row(case: Experiment, confidence: float, budget: int) -> SizeRow:
    if case.law is None:
        return SizeRow(case.assess(confidence, case.trials(BACKGROUND_TRIALS, budget).risks))
    now, later = case.chance(case.n), case.chance(case.n + 1)
    return SizeRow(case.assess(confidence), later / now if now and later else None)


def _simulated(experiment: Experiment, confidence: float, progress: Progress) -> list[SizeRow]:
    arguments = experiment.rule, experiment.distribution, experiment.n, 3 * BACKGROUND_TRIALS
    trials = run_trials(*arguments, experiment.seed, None, BACKGROUND_BUDGET, progress)
    return [
        SizeRow(experiment.at(k).assess(confidence, trials.risks[trials.sizes == k]))
        for k in np.flatnonzero(np.bincount(trials.sizes) >= _FEWEST_TRIALS).tolist()
    ]
