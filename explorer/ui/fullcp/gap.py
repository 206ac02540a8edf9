"""The verdict: whether the region is convex, where it is not, and by how much."""

from dataclasses import replace
from functools import partial

import numpy as np

from explorer.core.checks import InputError
from explorer.core.fullcp import Region
from explorer.core.fullcp.anatomy import MOST_LISTED
from explorer.core.fullcp.contest import kth_largest
from explorer.core.fullcp.convexity import Witness
from explorer.core.fullcp.gap_map import gap_map, level_for_rank
from explorer.core.fullcp.pockets import Pockets, pockets
from explorer.core.quantity import Basis, Quantity, bracketed, typable
from explorer.core.types import Floats, Progress
from explorer.figures.fullcp.marks import bare, region_layers
from explorer.figures.fullcp.pockets import (
    is_cramped,
    magnified_figure,
    pocket_layers,
    region_figure,
    unrolled_figure,
    witness_box,
)
from explorer.figures.palette import FULLCP, VIOLATION
from explorer.scene.model import Scene
from explorer.ui import controls, state, text, work
from explorer.ui.chart import chart
from explorer.ui.fullcp import deepening
from explorer.ui.fullcp.stage import (
    RADIUS_NOTE,
    InspectorStage,
    at_most,
    frame,
    inspected_region,
    without_area,
)
from explorer.ui.text import Cell

# Only a small cloud has pockets with enough area to be worth measuring finely.
_MOST_FINE = 200


def stage(scene: Scene, region: Region) -> InspectorStage:
    if plain := without_area(region):
        return replace(plain, panel=partial(_plain_panel, plain, region))
    searched = deepening.search_box()
    search = _rough_pockets if state.dragging() or searched is not None else _fine_pockets
    found = work.with_progress("Searching for pockets", search, region)
    if found is None:
        return InspectorStage(
            "The region is too thin to certify at this precision.", region_layers(region)
        )
    witness = found.verdict.witness if scene["inspector.zoom"] and searched is None else None
    focus = searched if witness is None else witness_box(witness)
    return InspectorStage(
        _sentence(found, zoomed=witness is not None),
        pocket_layers(
            region, found, frame(scene, region) if focus is None else focus, bool(witness)
        ),
        partial(_panel, scene, region, found, witness),
        focus,
    )


def _fine_pockets(region: Region, progress: Progress) -> Pockets | None:
    return pockets(region, 1e-5 if len(region.points) > _MOST_FINE else 1e-6, progress)


def _rough_pockets(region: Region, progress: Progress) -> Pockets | None:
    """For a moving cloud. Under its own name, it is not held back by the fine search's cost."""
    return pockets(region, 1e-4, progress)


def _plain_panel(plain: InspectorStage, region: Region) -> None:
    deepening.buttons(region)
    plain.panel()


def _sentence(found: Pockets, zoomed: bool) -> str:
    low, high = found.verdict.gap
    name = f"The {text.tint('region', FULLCP)}"
    if zoomed:
        return f"{name} accepts A and B, yet {text.tint('rejects M', VIOLATION)} between them."
    if found.verdict.witness:
        return (
            f"{name} is **not convex**: its deepest {text.tint('pocket', VIOLATION)} falls short "
            f"of the convex hull by {bracketed(low, high).figure(percent=True)} of the radius."
        )
    if high:
        return f"{name} is **convex to within {at_most(high)}** of its radius: no pocket is deeper."
    return f"{name} is **exactly convex** here: it is an intersection of convex sets."


def _panel(scene: Scene, region: Region, found: Pockets, zoomed: Witness | None) -> None:
    deepening.buttons(region)
    if found.verdict.witness:
        controls.setting("inspector.zoom")
    elif len(region.points) <= MOST_LISTED:
        help = "Tries other vote counts k at this power, and takes the one with the deepest pocket."
        controls.button("Find an ε that makes it nonconvex", _seek, "epsilon", help=help)
    if zoomed is None:
        if is_cramped(found, frame(scene, region)):
            chart("close-up", bare(region_figure(region, found)), height=350)
        else:
            chart("unrolled", unrolled_figure(found), height=350)
        _measures(scene, found)
    else:
        chart("pocket", magnified_figure(found, zoomed), height=290)
        _witness_table(region, zoomed)
    text.caption(RADIUS_NOTE)


def _seek() -> None:
    region = inspected_region(state.scene())
    gaps = gap_map(region.points, region.power)
    if not gaps.low.any():
        raise InputError("No ε that was tried gives a pocket. Try fewer points or another power.")
    k = gaps.ranks[int(gaps.low.argmax())]
    state.change({"epsilon": level_for_rank(len(region.points), k)})


def _measures(scene: Scene, found: Pockets) -> None:
    verdict, distribution = found.verdict, scene.distribution
    header = [
        Cell("Radial gap ÷ r", help="The farthest from the region to its hull, along a ray."),
        Cell("Hausdorff gap ÷ r", help="The farthest that a point of the hull is from the region."),
        Cell("Hull adds area", help="As a share of the region's area."),
        Cell("Hull adds probability", help="The chance that a new point falls in a pocket."),
    ]
    row = [
        _share(bracketed(*verdict.gap)),
        _share(bracketed(*verdict.hausdorff_gap)),
        _share(found.added_area),
    ]
    unknown = Cell("unknown", "needs a generator", muted=True)
    row.append(unknown if distribution is None else _share(found.added_probability(distribution)))
    text.table(header, [row])


def _share(quantity: Quantity) -> Cell:
    """A range that starts at 0 reads better as its upper end."""
    if quantity.error and quantity.error >= quantity.value:
        return Cell(f"≤ {at_most(quantity.value + quantity.error)}", Basis.CERTIFIED)
    return text.number(quantity, percent=True)


def _witness_table(region: Region, witness: Witness) -> None:
    rows: list[list[str | Cell]] = []
    for name, point in zip("ABM", witness, strict=True):
        votes, margin = int(region.votes(point)), Cell("–", muted=True)
        if len(region.points) <= MOST_LISTED:
            margin = Cell(f"{kth_largest(region.margins(point), region.k):+.3g}")
        outcome = Cell(name, "accepted" if votes >= region.k else "rejected")
        position = ", ".join(_spelled(region, point, votes, witness))
        rows.append([outcome, position, Cell(f"{votes:,}", f"exact; {region.k:,} needed"), margin])
    margin = Cell("Margin", help="The k-th largest of the points' margins; negative when rejected.")
    text.table(["Witness", "Position", "Votes", margin], rows)


def _spelled(region: Region, point: Floats, votes: int, witness: Witness) -> list[str]:
    """Coordinates that get these votes when typed, and still show M between A and B."""
    a, b, _ = witness
    near, typed = 1e-6 * np.abs(a - b).max(), point.copy()

    def works(axis: int, value: float) -> bool:
        trial = np.where(np.arange(2) == axis, value, typed)
        return abs(value - point[axis]) <= near and region.votes(trial) == votes

    for axis in range(2):
        typed[axis] = typable(point[axis], partial(works, axis))
    return list(map(repr, typed.tolist()))
