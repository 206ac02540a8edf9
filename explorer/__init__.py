"""What a finite sample can certify: boundaries of a 2D cloud and the laws of their risk."""

from explorer.core.checks import InputError
from explorer.core.front import pareto
from explorer.core.hull import hull

__all__ = ["InputError", "hull", "pareto"]
