"""A ray to turn, with where it leaves each comparison set and which exit wins."""

import math
from functools import partial

import numpy as np

from explorer.core.fullcp import Region, Shape, anatomy
from explorer.core.fullcp.anatomy import Exits
from explorer.core.quantity import bracketed
from explorer.core.types import Floats
from explorer.figures.fullcp import voting
from explorer.figures.fullcp.marks import WINNER, region_layers
from explorer.figures.palette import FULLCP
from explorer.scene.model import Scene
from explorer.ui import controls, text, work
from explorer.ui.board import Handle
from explorer.ui.chart import chart
from explorer.ui.fullcp.stage import InspectorStage, frame, without_area


def handle(scene: Scene, region: Region) -> Handle | None:
    def turned(x: float, y: float) -> dict[str, float]:
        degrees = math.degrees(math.atan2(y - region.star_center[1], x - region.star_center[0]))
        return {"inspector.angle": round(degrees % 360, 1)}

    if _rayless(region):
        return None
    return Handle("Turn", _tip(scene, region), turned, pivot=region.star_center)


def _rayless(region: Region) -> InspectorStage | None:
    return None if region.shape is Shape.SEGMENT else without_area(region)


def _tip(scene: Scene, region: Region) -> Floats:
    angle, center = math.radians(scene["inspector.angle"]), region.star_center
    direction = np.array([math.cos(angle), math.sin(angle)])
    low, high = frame(scene, region)
    room = np.where(direction > 0, high - center, center - low)
    return center + 0.93 * direction * (room / np.maximum(np.abs(direction), 1e-9)).min()


def stage(scene: Scene, region: Region) -> InspectorStage:
    if plain := _rayless(region):
        return plain
    angle, tip = math.radians(scene["inspector.angle"]), _tip(scene, region)
    exits, winning_set = work.cached(anatomy.ray_exits, region, angle), None
    if exits.winner is not None:
        winning_set = work.cached(anatomy.comparison_sets, region, exits.voters[[exits.winner]])[0]
    layers = region_layers(region) + voting.ray_layers(region, exits, tip, winning_set)
    return InspectorStage(_sentence(region, angle), layers, partial(_panel, region, exits))


def _sentence(region: Region, angle: float) -> str:
    winner = text.tint(f"exit number k = {region.k:,}", WINNER)
    sentence = (
        f"The ray leaves the {len(region.points):,} comparison sets one by one, and the "
        f"{text.tint('region', FULLCP)} ends at {winner}, counting from the farthest"
    )
    if region.shape is Shape.SEGMENT:
        return f"{sentence}."
    radius = bracketed(*map(float, region.radius_bounds(angle)))
    return f"{sentence}: at a distance of {radius.text(digits=4)}."


def _panel(region: Region, exits: Exits) -> None:
    controls.setting("inspector.angle")
    chart("exits", voting.exit_figure(exits), height=390)
    if exits.winner is None:
        text.caption(
            f"{len(exits.voters)} evenly chosen sets of the {len(region.points):,} are drawn."
        )
    else:
        text.caption(
            "The winning point is ringed, and its set is dashed. Where the winner changes as the "
            "ray turns, the boundary has a corner, and a corner that points inward makes a pocket."
        )
