"""What each of the inspector's views puts on the page, and what they have in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from explorer.core.fullcp import Region, Shape, fullcp
from explorer.core.fullcp.gap_map import level_for_rank
from explorer.core.quantity import Basis, Quantity
from explorer.core.types import Floats
from explorer.figures.framing import box_around, home_box
from explorer.figures.fullcp.marks import region_layers
from explorer.figures.layout import Trace
from explorer.figures.palette import FULLCP
from explorer.scene.cloud import Cloud
from explorer.scene.model import Scene
from explorer.ui import text, work

RADIUS_NOTE = "r is the radius of a disc with the region's area."


def _nothing() -> None:
    """An empty slot."""


@dataclass(frozen=True)
class InspectorStage:
    """A sentence, the board's contents, and the panel beside it."""

    sentence: str
    layers: Sequence[Trace] = ()
    panel: Callable[[], None] = _nothing
    focus: Floats | None = None


def inspected_power(scene: Scene) -> float:
    low = scene["inspector.low_power"]
    return low if low < 1 else scene["power"]


def inspected_region(scene: Scene) -> Region:
    return work.cached(fullcp, scene.points, scene["epsilon"], inspected_power(scene))


def with_region(scene: Scene, region: Region) -> Scene:
    """The scene that shows this region's verdict. One on a line is laid along the x axis."""
    points = np.pad(region.points, ((0, 0), (0, 2 - region.points.shape[1])))
    settings = {
        "epsilon": region.epsilon or level_for_rank(len(points), region.k),
        "power": max(region.power, 1),
        "inspector.low_power": min(region.power, 1),
        # Below power 1 there is no verdict, only votes.
        "inspector.view": "gap" if region.power >= 1 else "votes",
        "inspector.zoom": False,
    }
    return scene.with_cloud(Cloud(points)).with_settings(settings)


def frame(scene: Scene, region: Region) -> Floats:
    """A box around the cloud and its region."""
    box = home_box(scene)
    if region.power < 1 or region.outline is None:
        return box
    corners = np.vstack([box, box_around(region.outline)]) if region.area else box
    return np.array([corners.min(axis=0), corners.max(axis=0)])


def region_alone(region: Region) -> InspectorStage:
    """The stage while the hand moves faster than a view can follow."""
    sentence = (
        f"The {text.tint('region', FULLCP)} needs {region.k:,} of {len(region.points):,} votes, "
        f"at power {region.power:g}. Pause to see the rest."
    )
    return InspectorStage(sentence, region_layers(region) if region.power >= 1 else [])


def without_area(region: Region) -> InspectorStage | None:
    """The stage for a region that has no boundary to inspect."""
    if region.shape is Shape.STAR:
        return None
    advice = {Shape.PLANE: "Click to add points, or raise ε."}.get(region.shape, "Try a lower ε.")
    sentence = f"{region.note} That is a convex set."
    return InspectorStage(sentence, region_layers(region), partial(text.advice, advice))


def at_most(share: float) -> str:
    """A bound in percent, rounded up."""
    return Quantity(share, Basis.UPPER_BOUND).figure(percent=True, digits=2)
