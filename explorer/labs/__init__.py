"""Four results of learning theory, as algorithms that can be run."""

from explorer.labs.algorithm_design.knapsack import knapsack_dual
from explorer.labs.calibration.game import calibrated_forecast
from explorer.labs.dantzig.selector import dantzig_selector
from explorer.labs.vc.families import vc_index

__all__ = ["calibrated_forecast", "dantzig_selector", "knapsack_dual", "vc_index"]
