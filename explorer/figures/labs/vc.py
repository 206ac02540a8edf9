"""A sample with its worst set, the entropy rate, the deviation and the growth of the index."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from explorer.core.clouds import Distribution
from explorer.core.hull import hull
from explorer.core.plane import box_ring, unit_circle
from explorer.core.types import Floats
from explorer.figures import layout
from explorer.figures.cloud import scatter_figure
from explorer.figures.framing import BEYOND, box_around
from explorer.figures.labs.curves import count_axis, mean_curve, solid
from explorer.figures.palette import BOUND, COMPARATOR, HULL, RESULT, SIMULATED, VIOLATION
from explorer.labs.vc.census import Index
from explorer.labs.vc.entropy import Entropy
from explorer.labs.vc.families import FAMILIES
from explorer.labs.vc.ring import Ring

INDEX = solid(RESULT)
DEVIATION = replace(SIMULATED, dash="dash")
_UNIT = {"range": [-0.03, 1.06], "dtick": 0.25, "hoverformat": ".3f"}


def _ceilings(family: str, sizes: Sequence[int], per_point: bool) -> list[layout.Trace]:
    sets = FAMILIES[family]
    curves: list[tuple[str, Callable[[int], int] | None, str]] = [
        ("Sauer's bound", sets.sauer if sets.dimension else None, "dashdot"),
        ("Growth function", sets.growth, "dot"),
    ]
    return [
        layout.line(
            name,
            sizes,
            [math.log2(most(size)) / (size if per_point else 1) for size in sizes],
            replace(BOUND, dash=dash),
            2,
        )
        for name, most, dash in curves
        if most
    ]


def sample_figure(study: Entropy, source: Distribution) -> layout.Figure:
    """The first sample, and the set that it was found to misjudge most."""
    points, witness = study.samples[0], study.witnesses[0]
    box = box_around(np.vstack([source.view, points]))
    layers = []
    if isinstance(source, Ring):
        rim = np.vstack([unit_circle(120), (1, 0)])
        ring = np.vstack([rim, source.hole * rim[::-1]])
        layers += [
            layout.region("Distribution", ring, COMPARATOR, 0.2, width=0),
            layout.region("Circle", rim, solid(COMPARATOR), 0, width=1, showlegend=False),
        ]
    # Plotly clips poorly where a set reaches many screens away.
    far = box + 20 * np.array([[-1], [1]]) * (box[1] - box[0])
    layers.append(layout.region("Worst set found", np.clip(witness.outline, *far), VIOLATION))
    return scatter_figure(points, layers, box, axes="equal")


def entropy_figure(study: Entropy) -> layout.Figure:
    """H(l)/l and the largest deviation, which tend to 0 together or not at all."""
    name = "Largest deviation" + ("" if FAMILIES[study.family].exact_deviation else ", at least")
    traces = [
        *mean_curve("Entropy per point, H(l)/l", study.sizes, study.rates, INDEX),
        *mean_curve(name, study.sizes, study.deviations, DEVIATION),
        *_ceilings(study.family, study.sizes, per_point=True),
    ]
    if study.family == "convex":
        risks = np.column_stack([study.sizes, study.hull_risks.mean(axis=0)])
        style = replace(HULL, symbol="diamond-open")
        traces.append(layout.marks("Risk of the convex hull", risks, style, 13))
    y_title = "Bits per point, and deviation"
    return layout.figure(traces, "Sample size l", y_title, count_axis(study.sizes[-1]), _UNIT)


def example_layer(points: Floats, family: str) -> layout.Trace:
    """One set of the family, placed to cut the cloud about in half."""
    few = points[:: 1 + len(points) // 500]
    low, middle, high = np.quantile(few, [0.15, 0.5, 0.85], axis=0)
    span = np.ptp(box_around(few), axis=0)
    below, above = middle - BEYOND * span, middle + BEYOND * span
    radii = np.linalg.norm(few - middle, axis=1)
    stretched = np.linalg.norm((few - middle) / span, axis=1)
    rings = {
        "rays": box_ring(below, np.array([middle[0], above[1]])),
        "intervals": box_ring(np.array([low[0], below[1]]), np.array([high[0], above[1]])),
        "orthants": box_ring(below, (middle + high) / 2),
        "halfplanes": box_ring(below, above)[[0, 1, 3]],
        "discs": middle + np.median(radii) * unit_circle(96),
        "rectangles": box_ring(low, high),
        "convex": hull(few[stretched <= np.median(stretched)]).vertices,
    }
    return layout.region("One set of the family", rings[family], INDEX, width=2)


def growth_figure(indices: Sequence[Index], family: str) -> layout.Figure:
    """The index of a cloud's first points, in bits, under the most that any points could reach."""
    largest = max(indices[-1].points, 2)
    sizes = np.unique(np.geomspace(1, largest, 60).round().astype(int)).tolist()
    counted = np.reshape([(i.points, i.bits) for i in indices if i.exact and i.points], (-1, 2))
    traces = [
        *_ceilings(family, sizes, per_point=False),
        layout.line(
            "Your cloud",
            counted[:, 0],
            counted[:, 1],
            INDEX,
            3,
            mode="lines+markers",
            marker={"size": 8},
        ),
    ]
    top = 1.15 * math.log2(FAMILIES[family].sauer(largest))
    if FAMILIES[family].dimension:
        traces.insert(0, layout.line("Every subset", sizes, sizes, COMPARATOR, 1.5))
    else:
        top = min(top, 1.7 * float(counted[:, 1].max(initial=2)))
    y = {"range": [0, top], "hoverformat": ".2f"}
    return layout.figure(traces, "First l points", "log₂ of the index", count_axis(largest), y)
