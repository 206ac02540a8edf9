"""One palette for both themes, adapted from Okabe and Ito. A colour always means the same thing.

Line style repeats what colour says, for colour-blind readers and for print.
"""

from dataclasses import dataclass
from itertools import cycle

from explorer.scene.settings.common import OVERLAYS

# The browser swaps these two for the theme's own text and background colours.
INK = "#20252d"
PAPER = "#fffffe"
GRID = "rgba(128,136,148,0.18)"


@dataclass(frozen=True)
class Style:
    colour: str
    dash: str = "solid"
    symbol: str = "circle"

    def wash(self, opacity: float) -> str:
        """The colour made translucent, for fills."""
        red, green, blue = bytes.fromhex(self.colour[1:])
        return f"rgba({red},{green},{blue},{opacity})"


# A rule's boundary, its law, and any method's own result.
RESULT = Style("#1f7fd0", symbol="square")
PARETO = RESULT
HULL = Style("#009468", "dash", "diamond")
FULLCP = Style("#cf7c00")
FULLCP_HULL = Style("#c75fa3", "dot")
CALIBRATED = Style("#5f9316", "longdash")
# The beta formula, and any other baseline or published value that is shown for comparison.
COMPARATOR = Style("#828a96", "dash", "circle-open")
# A guarantee: a bound or a certificate.
BOUND = Style("#8566e6", "dashdot", "triangle-down")
# What is true of the sample or its distribution: the points, the true risk.
TRUTH = Style(INK, "dot")
# A rejected point, a counterexample, a broken promise.
VIOLATION = Style("#dc4438", symbol="x")
# Results of simulation, and fresh or held-out points.
SIMULATED = Style("#1a9fb3", symbol="circle-open")

_OWN = {
    "pareto": PARETO,
    "hull": HULL,
    "fullcp": FULLCP,
    "fullcp_hull": FULLCP_HULL,
    "calibrated": CALIBRATED,
}
_SPARE = cycle([Style("#a0672f", "longdash"), Style("#7d8f1f", "longdashdot")])
OVERLAY_STYLES = {key: _OWN.get(key) or next(_SPARE) for key in OVERLAYS}
