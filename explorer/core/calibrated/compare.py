"""The shapes and FullCP side by side, each keeping the same promise."""

from dataclasses import replace

from explorer.core.calibrated.shapes import SCORES
from explorer.core.calibrated.target import Target
from explorer.core.fit import Fit
from explorer.core.rules.calibrated import Calibrated
from explorer.core.rules.conformal import FullCP
from explorer.core.types import Floats, Progress, no_progress


def contenders(
    points: Floats,
    rule: Calibrated,
    target: Target,
    power: float = 1.5,
    progress: Progress = no_progress,
) -> dict[str, Fit]:
    """By the shape's name, and then "fullcp", which is whitened.

    FullCP promises only a mean. For a promise with confidence it needs `target.mean_risk`.
    """
    aimed = rule.aimed_at(target, len(points))
    votes = FullCP(power=power, whiten=True, split_seed=rule.split_seed, skipped=rule.skipped)
    rules = {
        **{shape: replace(aimed, shape=shape) for shape in SCORES},
        "fullcp": votes.at_level(len(points), target.mean_risk, 0.95),
    }
    fits: dict[str, Fit] = {}
    for name, each in rules.items():
        progress(len(fits) / len(rules))
        fits[name] = each.fit(points)
    return fits
