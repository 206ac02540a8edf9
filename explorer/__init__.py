"""What a finite sample can certify: boundaries of a 2D cloud and the laws of their risk."""

from explorer.core.checks import InputError
from explorer.core.front import pareto
from explorer.core.hull import hull
from explorer.core.risk.bounds import risk_bound, risk_interval
from explorer.core.risk.laws import beta_law
from explorer.core.risk.pareto_law import pareto_law

__all__ = ["InputError", "beta_law", "hull", "pareto", "pareto_law", "risk_bound", "risk_interval"]
