"""Laws of the risk V, and the certificates that follow from them."""

from explorer.core.risk.bounds import compression_bound, discarding_bound
from explorer.core.risk.pareto_law import pareto_overall_law
from explorer.core.risk.product_laws import box_law, envelope_law

__all__ = ["box_law", "compression_bound", "discarding_bound", "envelope_law", "pareto_overall_law"]
