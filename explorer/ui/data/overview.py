"""The first view of Your data: a table in, its cloud and boundaries out."""

import streamlit as st

from explorer.core.quantity import counted
from explorer.figures import regions
from explorer.figures.cloud import box_with_regions, overlay_layers
from explorer.figures.framing import home_box
from explorer.figures.palette import OVERLAY_STYLES
from explorer.scene.model import Scene
from explorer.scene.rows import shortened
from explorer.scene.settings.common import AXIS_FIELDS
from explorer.ui import controls, overlays, page, state, text
from explorer.ui.board import board
from explorer.ui.data.front_table import front_table
from explorer.ui.data.notices import show_notices
from explorer.ui.data.sources import real_examples, sources


def overview() -> None:
    with st.sidebar:
        _axis_controls()
        overlays.overlay_controls()
    scene = state.scene()
    text.lead(_reading(scene))
    left, right = st.columns([1, 2], gap="medium")
    with left:
        sources(real_examples)
    with right:
        _picture()
        if not scene.cloud.private:
            text.plain_caption(filter(None, [scene.cloud.source]))
    with left:
        show_notices()


@page.live
def _picture() -> None:
    scene, summary = state.scene(), overlays.summary()
    shown = scene["overlays"]
    box = box_with_regions(summary, shown, home_box(scene))
    front = summary.front_among(shown)
    layers = overlay_layers(summary, shown, box)
    if front is not None:
        layers += regions.marks(front, OVERLAY_STYLES[front.rule.name])
    board("data", layers, height=420, home=box, front=front)
    if front is not None:
        front_table(summary)
    overlays.overlay_table(summary, shown)


def _reading(scene: Scene) -> str:
    cloud, count = scene.cloud, len(scene.points)
    points = f"**{counted(count, 'point')}**"
    if not cloud.source:
        return f"The current cloud has {points}. Bring two columns of your own, or try an example."
    x, y = map(text.literal, cloud.columns)
    origin = f" in {text.literal(cloud.source)}" if cloud.private else ""
    rows = counted(cloud.dropped, "row")
    dropped = f", with **{rows} dropped** for a missing value" if cloud.dropped else ""
    edits = f" ({cloud.edits})" if cloud.edited else ""
    return f"{points} from {x} and {y}{origin}{edits}{dropped}. Every page now uses this cloud."


def _axis_controls() -> None:
    scene = state.scene()
    names = {
        axis: shortened(name, 24) for axis, name in zip("xy", scene.cloud.columns, strict=True)
    }
    for axis, name in names.items():
        controls.setting(f"absolute_{axis}", label=f"Absolute value of {name}")
    for axis, name in names.items():
        controls.setting(f"scale_{axis}", label=f"Divide {name} by")
    if any(name in scene.changed_settings for name in AXIS_FIELDS):
        defaults = {name: field.default for name, field in AXIS_FIELDS.items()}
        controls.button("Reset", defaults, "scale_x")
    if (scene.scales != 1).any() or scene["scales_estimated"]:
        controls.setting("scales_estimated")
