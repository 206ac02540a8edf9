"""The gap over powers and vote counts. A click on a cell loads it."""

from dataclasses import replace
from functools import partial
from typing import Any

from explorer.core.checks import check_integer
from explorer.core.fullcp import Region
from explorer.core.fullcp.gap_map import GapMap, gap_map, level_for_rank
from explorer.figures.fullcp.gap_map import gap_map_figure
from explorer.figures.palette import VIOLATION
from explorer.scene.model import Scene
from explorer.ui import state, text, work
from explorer.ui.chart import chart
from explorer.ui.fullcp import gap
from explorer.ui.fullcp.stage import InspectorStage, at_most


def stage(scene: Scene, region: Region) -> InspectorStage:
    current = gap.stage(scene.with_settings({"inspector.zoom": False}), region)
    if len(region.points) < 2:
        return current
    gaps = work.with_progress("Mapping the gap", gap_map, scene.points)
    count = text.tint(f"{(gaps.low > 0).sum()} of these {gaps.low.size} settings", VIOLATION)
    sentence = (
        f"This cloud's region is nonconvex at {count}; click on a cell to put it on the board."
    )
    return replace(current, sentence=sentence, panel=partial(_panel, region, gaps))


def _panel(region: Region, gaps: GapMap) -> None:
    def load(click: dict[str, Any]) -> None:
        power = gaps.powers[check_integer(click.get("x"), "The column", 0, len(gaps.powers) - 1)]
        k = gaps.ranks[check_integer(click.get("y"), "The row", 0, len(gaps.ranks) - 1)]
        state.change({"power": power, "epsilon": level_for_rank(len(state.scene().points), k)})

    chart("gap-map", gap_map_figure(gaps, region.power, region.k), height=480, on_click=load)
    blank = gaps.high[gaps.low == 0].max(initial=0)
    text.caption(
        "Each number is the middle of a certified range for the deepest pocket, in percent of the "
        f"radius. A blank cell is convex{f' to within {at_most(blank)}' if blank else ''}."
    )
