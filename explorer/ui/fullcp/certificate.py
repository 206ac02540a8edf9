"""The inner and outer polygons for a chosen number of rays, beside a Lipschitz envelope."""

from functools import partial

from explorer.core.fullcp import Region, envelopes
from explorer.core.fullcp.enclosure import Enclosure
from explorer.core.fullcp.envelopes import LipschitzEnvelope
from explorer.core.quantity import Basis, Quantity, bracketed
from explorer.figures.fullcp.certificate import enclosure_layers, envelope_layers, ladder_figure
from explorer.figures.fullcp.marks import region_layers
from explorer.figures.palette import BOUND, COMPARATOR, FULLCP
from explorer.scene.model import Scene
from explorer.ui import controls, page, text, work
from explorer.ui.chart import chart
from explorer.ui.fullcp.stage import RADIUS_NOTE, InspectorStage, at_most, without_area


def stage(scene: Scene, region: Region) -> InspectorStage:
    if plain := without_area(region):
        return plain
    even, envelope = work.cached(envelopes.even_enclosure, region, scene["inspector.rays"]), None
    layers = region_layers(region) + enclosure_layers(even, region.star_center)
    sentence = (
        f"With {even.rays:,} rays, the {text.tint('boundary', FULLCP)} lies between "
        f"{text.tint('two polygons', BOUND)} at most **{at_most(even.width)}** of its radius apart"
    )
    if (constant := work.cached(envelopes.lipschitz_constant, region)) is not None:
        envelope = envelopes.lipschitz_envelope(region, even, constant)
    if envelope is not None and scene["inspector.lipschitz"]:
        layers = envelope_layers(envelope) + layers
        name = text.tint("Lipschitz envelope", COMPARATOR)
        sentence += f"; a {name} leaves {at_most(envelope.width)}"
    return InspectorStage(f"{sentence}.", layers, partial(_panel, region, even, envelope))


def _panel(region: Region, even: Enclosure, envelope: LipschitzEnvelope | None) -> None:
    slider, switch = page.columns([1, 1], vertical_alignment="center")
    with slider:
        controls.setting("inspector.rays")
    with switch:
        controls.setting("inspector.lipschitz", disabled=envelope is None)
    ladder = work.with_progress("Adding rays", envelopes.width_ladder, region)
    chart("widths", ladder_figure(ladder, even.rays, even.width), height=350)
    bounds = [Quantity(share, Basis.UPPER_BOUND) for share in (even.width, even.hausdorff_error)]
    row = [
        *(text.number(bound, percent=True) for bound in bounds),
        text.number(bracketed(*even.area_bounds)),
    ]
    text.table(["Radial width ÷ r", "Hausdorff error ÷ r", "Area"], [row])
    missing = (
        f" The Lipschitz envelope needs at most {envelopes.MOST_FOR_LIPSCHITZ:,} points, and a "
        "centre strictly inside every set."
    )
    text.caption(RADIUS_NOTE + (missing if envelope is None else ""))
