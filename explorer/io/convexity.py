"""Whether a scene's FullCP region is convex, for the reports."""

from typing import Any

from explorer.core.fullcp import Region, Shape
from explorer.core.fullcp.convexity import Convexity
from explorer.core.quantity import Basis, Quantity, bracketed
from explorer.scene.summary import Summary


def convexity_document(summary: Summary) -> dict[str, Any]:
    """Gaps are certified ranges, over r_eq. The witness is in the coordinates of the scores."""
    region, verdict = summary.region, summary.convexity
    return {
        "k": region.k,
        "power": region.power,
        "r_eq": region.r_eq if region.shape is Shape.STAR else None,
        "radial_gap": verdict.gap,
        "hausdorff_gap": verdict.hausdorff_gap,
        "witness": _witness(region, verdict),
    }


def convexity_sentence(summary: Summary) -> str:
    verdict = summary.convexity
    name = "On the cloud's own axes, the" if summary.scene["whiten"] else "The"
    name += " FullCP region"
    if verdict.witness:
        radial, hausdorff = (
            bracketed(*gap).text(percent=True) for gap in (verdict.gap, verdict.hausdorff_gap)
        )
        return (
            f"{name} is not convex: it accepts A and B, and rejects M between them. Its gap to its "
            f"hull is {radial} of its radius along a ray, and {hausdorff} as a Hausdorff distance."
        )
    if verdict.gap[1]:
        gap = Quantity(verdict.gap[1], Basis.UPPER_BOUND).text(percent=True, digits=2)
        return f"{name} is convex to within {gap} of its radius."
    return f"{name} is exactly convex."


def _witness(region: Region, verdict: Convexity) -> dict[str, Any] | None:
    if verdict.witness is None:
        return None
    return {
        name: {"point": point.tolist(), "votes": int(region.votes(point))}
        for name, point in zip("ABM", verdict.witness, strict=True)
    }
