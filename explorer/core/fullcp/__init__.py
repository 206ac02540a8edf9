"""Full conformal prediction with the energy score: exact votes and a certified region.

The geometry is Feng's, "Common-Center Geometry and Certified Radial Reconstruction for Energy-Form
Full Conformal Regions". The certificate is derived in docs/certificate.md.
"""

from explorer.core.fullcp.crps import crps_interval
from explorer.core.fullcp.enclosure import Shape
from explorer.core.fullcp.region import Region, fullcp

__all__ = ["Region", "Shape", "crps_interval", "fullcp"]
