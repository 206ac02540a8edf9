"""What a finite sample can certify: boundaries of a 2D cloud and the laws of their risk."""

from importlib import import_module
from typing import Any

from explorer.core.checks import InputError
from explorer.core.front import pareto
from explorer.core.fullcp import crps_interval, fullcp
from explorer.core.fullcp.deepen import deepen
from explorer.core.hull import hull
from explorer.core.risk.bounds import risk_bound, risk_interval
from explorer.core.risk.laws import beta_law
from explorer.core.risk.pareto_law import pareto_law
from explorer.core.seeds import random_stream

__version__ = "0.3.0"

__all__ = [
    "InputError",
    "beta_law",
    "calibrate",
    "cloud_figure",
    "crps_interval",
    "deepen",
    "distribution",
    "fullcp",
    "hull",
    "make_rule",
    "pareto",
    "pareto_law",
    "pocket_figure",
    "random_stream",
    "read_points",
    "read_region",
    "read_scene",
    "risk_bound",
    "risk_interval",
    "risk_law",
    "robust_certificate",
    "run_trials",
    "sample_size",
    "search_outlook",
    "tail_figure",
]

# These load Arrow, Plotly or much of SciPy, so they are imported on first use.
_LAZY = {
    "risk_law": "explorer.core.risk_law",
    "run_trials": "explorer.core.trials.run",
    "robust_certificate": "explorer.core.simulated_certificate",
    "sample_size": "explorer.core.risk.sample_size",
    "search_outlook": "explorer.core.search.outlook",
    "calibrate": "explorer.core.rules.calibrated",
    "read_region": "explorer.core.calibrated.file",
    "distribution": "explorer.core.clouds",
    "make_rule": "explorer.core.rules",
    "cloud_figure": "explorer.figures.notebook",
    "pocket_figure": "explorer.figures.notebook",
    "tail_figure": "explorer.figures.notebook",
    "read_scene": "explorer.io.opening",
    "read_points": "explorer.io.tables.reader",
}


def __getattr__(name: str) -> Any:
    if name == "labs":
        return import_module("explorer.labs")
    if name not in _LAZY:
        raise AttributeError(f"module 'explorer' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__", "labs"]
