"""Several risks at once: reserves, mixed moments, and several rules on one cloud."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle

import numpy as np
import shapely

from explorer.core.multirisk.joint import JointRisk
from explorer.core.multirisk.moments import MixedMoment
from explorer.core.multirisk.reserves import ReservePromises, ReserveSample
from explorer.figures import layout
from explorer.figures.cloud import sample_layers, scene_figure
from explorer.figures.framing import home_box
from explorer.figures.palette import BOUND, COMPARATOR, RESULT, SIMULATED, TRUTH
from explorer.figures.regions import fewer_vertices, outline
from explorer.scene.model import Scene

_MOST_DEMANDS_DRAWN = 200
_MOST_MARKED = 400
_DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot", "2px,10px", "16px,12px")


def demands_figure(sample: ReserveSample) -> layout.Figure:
    shown = sample.demands[:, :_MOST_DEMANDS_DRAWN]
    regions = np.arange(1, len(shown) + 1)
    places = regions[:, None] + np.linspace(-0.28, 0.28, shown.shape[1])
    name = (
        "Past demands" if shown.size == sample.demands.size else f"First {shown.shape[1]} demands"
    )
    reserves = layout.bars(
        "Reserve",
        regions,
        sample.reserves,
        RESULT,
        marker={"color": RESULT.wash(0.16), "line": {"color": RESULT.colour, "width": 1.5}},
        customdata=sample.risks,
        hovertemplate="Reserve %{y:.4~r}<br>True chance of a shortage %{customdata:.3~%}",
    )
    demands = np.stack([places, shown], axis=-1)
    return layout.figure(
        [reserves, layout.marks(name, demands, TRUTH, 3, opacity=0.55, hoverinfo="skip")],
        "Region",
        "Demand",
        x={"dtick": 1 if len(regions) <= 15 else 5, "showgrid": False},
    )


def regions_figure(curve: Sequence[ReservePromises], chosen: ReservePromises) -> layout.Figure:
    """The promised chance of a shortage anywhere, as regions are added."""
    traces = []
    for name, style, part in (
        ("Bonferroni", BOUND, "anywhere_bonferroni"),
        ("Joint law", RESULT, "anywhere_joint"),
    ):
        points = np.array([(each.regions, getattr(each, part).value) for each in curve])
        here = [chosen.regions, getattr(chosen, part).value]
        traces += [
            layout.line(name, points[:, 0], points[:, 1], style, 3),
            layout.marks(f"{name}, chosen", here, style, 12, showlegend=False),
        ]
    top = min(1.0, 1.05 * curve[-1].anywhere_bonferroni.value)
    return layout.figure(
        traces,
        "Regions H",
        "Promised chance of a shortage anywhere",
        y={**layout.PERCENT, "range": [0, top]},
    )


def moments_figure(moments: Sequence[MixedMoment]) -> layout.Figure:
    """Each moment over its beta value: the ratio of profiles."""
    places = np.arange(len(moments))
    beta = np.array([moment.beta.value for moment in moments])
    theorem = np.array([moment.theorem.value for moment in moments]) / beta
    simulated = np.array([moment.simulated.value for moment in moments]) / beta
    errors = np.array([moment.simulated.error for moment in moments]) / beta
    whiskers = {"array": 2 * errors, "color": SIMULATED.colour, "width": 6}
    traces = [
        layout.line("Product of beta laws", [-0.5, len(moments) - 0.5], [1, 1], COMPARATOR),
        layout.marks("Theorem", np.column_stack([places - 0.07, theorem]), RESULT, 12),
        layout.marks(
            "Simulated, ± 2 standard errors",
            np.column_stack([places + 0.07, simulated]),
            SIMULATED,
            12,
            error_y=whiskers,
            marker={"line": {"width": 2}},
        ),
    ]
    # A least range keeps noise around a stable profile from looking like a departure.
    low, high = min(0.9, (simulated - 2 * errors).min()), max(1.1, (simulated + 2 * errors).max())
    labels = [" and ".join(map(str, moment.extras)) for moment in moments]
    return layout.figure(
        traces,
        "New points in blocks 1 and 2",
        "Chance that all pass ÷ its beta value",
        x={"tickvals": places, "ticktext": labels, "showgrid": False},
        y={"range": [low - 0.04, high + 0.04]},
    )


def joint_figure(scene: Scene, result: JointRisk) -> layout.Figure:
    box = home_box(scene)
    # Unbounded sets are closed well outside the picture.
    frame = box + 3 * np.ptp(box, axis=0).max() * np.array([[-1], [1]])
    accepted = [[fewer_vertices(ring, box) for ring in fit.rings(frame)] for fit in result.fits]
    layers = [
        outline(fit.rule.label, fit, box, replace(COMPARATOR, dash=dash), width=1.5)
        for fit, dash in zip(result.fits, cycle(_DASHES))
    ]
    polygons = [
        shapely.MultiPolygon([shapely.Polygon(ring) for ring in rings if len(ring) > 2])
        for rings in accepted
    ]
    shared: shapely.Geometry = shapely.box(*frame.ravel())
    for polygon in shapely.make_valid(polygons, method="structure", keep_collapsed=False):
        # A buffer of no width drops the stray lines and points where two outlines only touch.
        shared = shapely.buffer(shapely.intersection(shared, polygon), 0)
    parts = shapely.get_parts(shared)
    for place, ring in enumerate(shapely.get_rings(parts)):
        vertices = shapely.get_coordinates(ring)
        layers.append(layout.region("Passes all", vertices, RESULT, 0.14, showlegend=not place))
    if len(result.members) <= _MOST_MARKED:
        marker = {"symbol": "square-open", "line": {"width": 2}}
        layers.append(layout.marks("Joint boundary", result.members, RESULT, 13, marker=marker))
    return scene_figure(scene, [*layers, *sample_layers(scene)], box)
