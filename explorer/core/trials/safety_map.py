"""The beta formula's true confidence over correlation and boundary size."""

from collections.abc import Mapping

from explorer.core.clouds import Distribution
from explorer.core.risk.mixtures import likely_sizes
from explorer.core.rules import Rule
from explorer.core.trials.assessment import Assessment
from explorer.core.trials.experiment import Experiment
from explorer.core.types import Progress, no_progress

# Sizes that are rarer than this stay off the map.
LEAST_CHANCE = 0.01

# For each correlation, each size's chance and what the beta formula does there.
SafetyMap = dict[float, list[tuple[float, Assessment]]]


def safety_map(
    rule: Rule,
    clouds: Mapping[float, Distribution],
    n: int,
    confidence: float,
    progress: Progress = no_progress,
) -> SafetyMap:
    """From exact laws alone. A correlation whose sizes are out of their reach gets no entries."""
    found: SafetyMap = {}
    for correlation, cloud in clouds.items():
        progress(len(found) / len(clouds))
        cells = [
            (chance, Experiment(rule, cloud, n, k).assess(confidence))
            for k, chance in likely_sizes(rule, cloud, n, LEAST_CHANCE).items()
        ]
        found[correlation] = [cell for cell in cells if cell[1].delivered is not None]
    return found
