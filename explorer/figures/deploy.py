"""A calibrated region with the rows that made it, and its coverage by group."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from explorer.core.binomial import Tally
from explorer.core.calibrated.region import CalibratedRegion
from explorer.figures import cloud, layout, regions
from explorer.figures.framing import box_around
from explorer.figures.palette import BOUND, CALIBRATED, COMPARATOR, SIMULATED, TRUTH, VIOLATION
from explorer.scene.rows import shortened


def region_figure(region: CalibratedRegion, titles: tuple[str, str]) -> layout.Figure:
    """Framed on the region and its surroundings, so that a wild row does not shrink it to a dot."""
    points, box = region.points, box_around(region.points)
    layers = [cloud.dots("Sample", points, TRUTH)]
    if region.level is not None:
        low, high = region.level.bounds
        near = np.clip(points, low - (high - low) / 2, high + (high - low) / 2)
        box = box_around(np.vstack([low, high, near]))
        shaping, calibrating = points[region.shaping], np.delete(points, region.shaping, axis=0)
        diamond, solid = (
            replace(SIMULATED, symbol="diamond-open"),
            replace(CALIBRATED, dash="solid"),
        )
        size = 5 if len(shaping) > 50 else 9
        layers = [
            cloud.dots(f"{len(calibrating):,} calibrate it", calibrating, TRUTH),
            layout.marks(f"{len(shaping):,} shape it", shaping, diamond, size),
            regions.outline(region.rule.label, region, box, solid, 0.14),
        ]
    x, y = ({"range": span} for span in box.T.tolist())
    return layout.figure(layers, layout.literal(titles[0]), layout.literal(titles[1]), x, y)


def coverage_figure(overall: Tally, groups: Mapping[str, Tally], promised: float) -> layout.Figure:
    """The groups' names are the user's text."""
    found = [("All rows", overall), *groups.items()]
    traces = []
    for place, (group, inside) in enumerate(found):
        usual = COMPARATOR if place else CALIBRATED
        style = VIOLATION if inside.high < promised else usual
        name, quiet = layout.literal(group), {"showlegend": False, "cliponaxis": False}
        ends, solid, dot = [inside.low, inside.high], {"dash": "solid"}, {"symbol": "circle"}
        traces += [
            layout.line(name, ends, [place] * 2, style, 3, line=solid, hoverinfo="x", **quiet),
            layout.marks(name, [inside.share.value, place], style, 11, marker=dot, **quiet),
        ]
    span = [-0.5, len(found) - 0.5]
    traces.append(layout.line("Promised overall", [promised] * 2, span, BOUND, 2, hoverinfo="x"))
    names = [layout.literal(shortened(group, 24)) for group, _ in found]
    ticks = {"tickvals": list(range(len(found))), "ticktext": names, "ticklabelstandoff": 8}
    title = "Held-out rows inside, with approximate intervals"
    return layout.figure(traces, title, "", x=layout.PERCENT, y={**ticks, "range": span[::-1]})
