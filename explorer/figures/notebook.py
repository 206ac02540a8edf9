"""The app's main pictures as Plotly figures, for notebooks and scripts."""

from collections.abc import Iterable, Sequence
from typing import cast

import plotly.graph_objects as go
from numpy.typing import ArrayLike

from explorer.core.assumptions import CONTINUOUS, INDEPENDENT, Assumptions
from explorer.core.checks import InputError, as_points, check_choice, quoted
from explorer.core.fit import Fit
from explorer.core.front import check_sense
from explorer.core.fullcp import Region
from explorer.core.fullcp.pockets import pockets
from explorer.core.risk.certificates import Case
from explorer.core.risk.pareto_law import pareto_law
from explorer.core.rules import RULES
from explorer.figures import cloud, layout, tails
from explorer.figures.framing import box_around
from explorer.figures.fullcp.pockets import magnified_figure, region_figure
from explorer.scene.cloud import Cloud
from explorer.scene.model import Scene
from explorer.scene.rows import Rows
from explorer.scene.summary import Summary
from explorer.scene.tails import Tails


def cloud_figure(
    points: ArrayLike,
    epsilon: float = 0.1,
    power: float = 1.5,
    sense: Sequence[str] = ("max", "max"),
    overlays: Sequence[str] = ("pareto", "hull", "fullcp", "fullcp_hull"),
    columns: Sequence[str] | None = None,
    log: str = "",
    labels: Iterable[object] | None = None,
    groups: Iterable[object] | None = None,
) -> go.Figure:
    """A cloud with its overlays, as on the Explore page.

    Parameters
    ----------
    points : an array of shape (n, 2).
    epsilon, power : FullCP's miss rate and distance power.
    sense : "max" or "min" for each axis: which values the staircase takes as extreme.
    overlays : any of pareto, hull, fullcp, fullcp_hull and calibrated.
    columns : the names of the axes. A DataFrame brings its own.
    log : "x", "y" or "xy". The regions are fitted to those axes' logarithms, and the ticks keep
        the original units.
    labels, groups : one value a point, to name it under the pointer and to colour it.

    Returns
    -------
    A Plotly figure.

    >>> cloud_figure([(0, 0), (1, 0), (0, 1)], overlays=["hull"]).data[0].name
    'Convex hull'
    """
    coordinates = as_points(points)
    names = getattr(points, "columns", ("x", "y")) if columns is None else columns
    x_name, y_name = _texts(names, "columns", 2)
    sense_x, sense_y = check_sense(sense)
    log_axes = check_choice(log, "log", ("x", "y", "xy")) if log else ""
    settings = {"epsilon": epsilon, "power": power, "overlays": overlays}
    settings |= {f"log_{axis}": True for axis in log_axes}
    given = {"label": labels, "group": groups}
    texts = {
        role: _texts(values, f"{role}s", len(coordinates))
        for role, values in given.items()
        if values is not None
    }
    rows = Rows.of_file([0] * len(coordinates), texts, **{role: role for role in texts})
    scene = Scene(
        Cloud(coordinates, (x_name, y_name), rows=rows),
        settings | {"sense_x": sense_x, "sense_y": sense_y},
    )
    return _plotly(cloud.cloud_figure(Summary(scene)))


def _texts(values: object, name: str, count: int) -> list[str]:
    is_list = isinstance(values, Iterable) and not isinstance(values, str)
    if not is_list or len(texts := list(map(str, cast(Iterable[object], values)))) != count:
        raise InputError(f"{name} must be a list of {count:,} names, not {quoted(values)}.")
    return texts


def tail_figure(
    n: int, k: int, confidence: float = 0.95, log: bool = False, independent: bool = False
) -> go.Figure:
    """P(V > e | K = k) for a staircase with k corners of n points, beside the beta tail.

    Parameters
    ----------
    n, k : the sample size and the number of corners.
    confidence : the level at which the limits are marked.
    log : whether the tail's axis is logarithmic.
    independent : whether the coordinates are independent and continuous. Unless you say so, the
        law is labelled as a reference, and the distribution-free bound is drawn too.

    Returns
    -------
    A Plotly figure.

    >>> tail_figure(20, 3, independent=True).data[0].name
    'Exact law'
    """
    # Unlike a page, which draws what it can, this refuses sizes that have no law.
    pareto_law(n, k)
    known = Assumptions(INDEPENDENT if independent else CONTINUOUS)
    return _plotly(tails.tail_figure(Tails(Case(RULES["pareto"], n, k, confidence, known)), log))


def pocket_figure(region: Region, magnified: bool = False) -> go.Figure:
    """A FullCP region with its pockets, and a witness that it is not convex.

    Parameters
    ----------
    region : from `fullcp` or `deepen`, in the plane and at a power of at least 1.
    magnified : whether to show the deepest pocket alone, turned level and with its depth stretched.

    Returns
    -------
    A Plotly figure.

    >>> from explorer import fullcp
    >>> figure = pocket_figure(fullcp([(-1, 0), (1, 0)], k=1))
    >>> [trace.name for trace in figure.data]
    ['FullCP region', 'Centre', 'Pockets', 'Accepted', 'Rejected', 'Sample']
    """
    if not isinstance(region, Region):
        raise InputError(f"region must come from fullcp or deepen, not be {quoted(region)}.")
    found = pockets(region)
    if found is None:
        raise InputError(f"This region has no pockets to draw. {region.note}".strip())
    if not magnified:
        return _plotly(region_figure(region, found))
    if found.verdict.witness is None:
        raise InputError("No pocket was found in this region, so there is none to magnify.")
    return _plotly(magnified_figure(found, found.verdict.witness))


def fit_figure(fit: Fit) -> go.Figure:
    box = cloud.box_with_fit(fit, box_around(as_points(fit.points)))
    return _plotly(cloud.scatter_figure(fit.points, cloud.focus_layers(fit, box), box))


def _plotly(figure: layout.Figure) -> go.Figure:
    """On white, since a notebook cannot swap the ink for its own theme."""
    paper = {"template": "none", "paper_bgcolor": "white"}
    return go.Figure(figure["data"], figure["layout"] | paper)
