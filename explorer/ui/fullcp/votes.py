"""A probe to drag, with who votes for it, over a backdrop that shows how the region arises."""

from functools import partial

import numpy as np

from explorer.core.fullcp import Region, anatomy
from explorer.core.fullcp.anatomy import Ballot
from explorer.core.quantity import Basis, Quantity
from explorer.core.types import Floats
from explorer.figures.framing import home_box
from explorer.figures.fullcp import voting
from explorer.figures.fullcp.marks import WINNER, region_layers
from explorer.figures.layout import Trace
from explorer.figures.palette import FULLCP, VIOLATION
from explorer.scene.model import Scene
from explorer.scene.settings import FIELDS
from explorer.ui import controls, state, text, work
from explorer.ui.board import Handle
from explorer.ui.chart import chart
from explorer.ui.fullcp.stage import InspectorStage, frame

_LEVELS = (0.05, 0.1, 0.25, 0.5, 0.75, 0.9)
_FIRST_PLACE = np.array([0.87, 0.77])
_MOST_SETS = 30


def probe_position(scene: Scene) -> Floats:
    """Where it was put. It starts on the fringe."""
    if scene["inspector.probe_placed"]:
        return np.array([scene["inspector.probe_x"], scene["inspector.probe_y"]])
    low, high = home_box(scene)
    if len(scene.points) < 10:
        return low + _FIRST_PLACE * (high - low)
    return np.quantile(scene.points, _FIRST_PLACE, axis=0).diagonal()


def placing(x: float, y: float) -> dict[str, float]:
    return {"inspector.probe_x": x, "inspector.probe_y": y, "inspector.probe_placed": True}


def probe_controls() -> None:
    def move(axis: int, value: float) -> None:
        moved = np.where(np.arange(2) == axis, value, probe_position(state.scene()))
        state.change(placing(*moved.tolist()))

    position = probe_position(state.scene())
    with controls.folded("Type the probe's position"):
        for axis, name in enumerate(("inspector.probe_x", "inspector.probe_y")):
            if controls.is_shown(name):
                controls.widget(name, FIELDS[name], position[axis], partial(move, axis))


def handle(scene: Scene, _: Region) -> Handle:
    return Handle("Probe", probe_position(scene), placing)


def stage(scene: Scene, region: Region) -> InspectorStage:
    position = probe_position(scene)
    layers, explanation = _backdrop(scene, region, position)
    ballot = work.with_progress("Counting votes", anatomy.ballot, region, position)
    layers += voting.voter_layers(region.points, ballot)
    return InspectorStage(
        _sentence(region, ballot), layers, partial(_panel, region, ballot, explanation)
    )


def without_star(scene: Scene, region: Region) -> InspectorStage:
    """In the place of each view that needs a boundary along rays."""
    layers, explanation = _backdrop(scene, region, probe_position(scene))

    def panel() -> None:
        text.caption(explanation)
        controls.button("See who votes", {"inspector.view": "votes"}, type="primary")
        controls.button("Go back to power 1", {"inspector.low_power": 1, "power": 1})

    sentence = (
        f"This view needs a star-shaped {text.tint('region', FULLCP)}, and below power 1 there may "
        "be none: only the votes can be counted."
    )
    return InspectorStage(sentence, layers, panel)


def _backdrop(scene: Scene, region: Region, position: Floats) -> tuple[list[Trace], str]:
    m, layer = len(region.points), scene["inspector.layer"]
    if region.power < 1:
        grid = work.with_progress("Counting votes", anatomy.vote_map, region, _wide(scene, region))
        words = "The orange line is traced from the exact votes on a grid, and is not certified."
        return voting.vote_map_layers(grid, m, region.k), words
    layers: list[Trace] = []
    if layer == "map" and m <= anatomy.MOST_MAPPED:
        grid = work.with_progress("Counting votes", anatomy.vote_map, region, _wide(scene, region))
        layers = voting.vote_map_layers(grid, m, k=0)
        words = f"The region is where the count reaches k = {region.k:,}."
    elif layer == "sets" and m >= 2:
        voters = anatomy.some_voters(m, int(np.clip(200_000 // m, 3, _MOST_SETS)))
        rings = work.with_progress("Tracing sets", anatomy.comparison_sets, region, voters)
        layers = voting.set_layers(rings, region.margins(position, voters) >= 0)
        words = "Each point votes for the candidates inside its own convex set."
        words += f" {len(voters)} of the {m:,} sets are drawn." if len(voters) < m else ""
    else:
        outlines = work.with_progress("Drawing regions", anatomy.nested_outlines, region, _LEVELS)
        layers = voting.nested_layers(outlines)
        words = "A larger ε asks for more votes, so the regions nest."
        if layer == "map":
            words += f" They stand in for the vote count past {anatomy.MOST_MAPPED:,} points."
    return layers + region_layers(region), words


def _wide(scene: Scene, region: Region) -> Floats:
    """A square past the edges of the view, where the axes have equal units."""
    box = frame(scene, region)
    spans = box[1] - box[0]
    return box.mean(axis=0) + np.outer([-0.7, 0.7], np.minimum(spans.max(), 6 * spans))


def _sentence(region: Region, ballot: Ballot) -> str:
    outcome = text.tint("accepted", FULLCP) if ballot.accepted else text.tint("rejected", VIOLATION)
    p_value = Quantity(ballot.p_value, Basis.EXACT).figure()
    count = text.tint(f"{ballot.votes:,} of {len(region.points):,} points", WINNER)
    opening = (
        "Below power 1 no star shape is claimed, and only the votes are shown. "
        if region.power < 1
        else ""
    )
    verb = "votes" if ballot.votes == 1 else "vote"
    return (
        f"{opening}{count} {verb} for the probe and {region.k:,} must, so it is {outcome}; "
        f"its exact p-value is **{p_value}**."
    )


def _panel(region: Region, ballot: Ballot, explanation: str) -> None:
    if region.power >= 1:
        controls.setting("inspector.layer", segmented=True, label_visibility="collapsed")
    low, high = _wide(state.scene(), region)
    position = probe_position(state.scene())
    if (position < low).any() or (position > high).any():
        controls.button("The probe is far out. Bring it back", {"inspector.probe_placed": False})
    text.caption(explanation)
    if not len(ballot.voters):
        text.advice("Click on the board to add points.")
        return
    everyone = len(ballot.voters) == len(region.points)
    chart("margins", voting.margin_figure(ballot, region.k if everyone else None), height=390)
    text.caption(
        "A point votes when it is at least as far out as the probe. Its margin is its total "
        "powered distance to the other points, less the probe's total to the same points."
        + ("" if everyone else f" {len(ballot.voters)} evenly chosen rows are drawn.")
    )
