"""The app's two main pictures as Plotly figures, for notebooks and scripts."""

from collections.abc import Iterable, Sequence

import plotly.graph_objects as go
from numpy.typing import ArrayLike

from explorer.core.assumptions import CONTINUOUS, INDEPENDENT, Assumptions
from explorer.core.checks import InputError, as_points, check_choice, quoted
from explorer.core.fit import Fit
from explorer.core.front import check_sense
from explorer.core.risk.certificates import Case
from explorer.core.risk.pareto_law import pareto_law
from explorer.core.rules import RULES
from explorer.figures import cloud, layout, tails
from explorer.figures.framing import box_around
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
    """A cloud with its overlays: any of pareto, hull, fullcp and fullcp_hull.

    `columns` names the axes; a DataFrame brings its own names. `log` is "x", "y" or "xy": the
    regions are fitted to those axes' logarithms, and the ticks keep the original units. `labels`
    and `groups` give one value a point, to name it under the pointer and to colour it.
    """
    coordinates = as_points(points)
    names = getattr(points, "columns", ("x", "y")) if columns is None else columns
    if isinstance(names, str) or len(names) != 2:
        raise InputError(f"columns must be two names, not {quoted(names)}.")
    x_name, y_name = map(str, names)
    sense_x, sense_y = check_sense(sense)
    settings = {"epsilon": epsilon, "power": power, "overlays": overlays}
    settings |= {f"log_{axis}": True for axis in log and check_choice(log, "log", ("x", "y", "xy"))}
    given = {"label": labels, "group": groups}
    texts = {role: list(map(str, values)) for role, values in given.items() if values is not None}
    rows = Rows.of_file([0] * len(coordinates), texts, **{role: role for role in texts})
    scene = Scene(
        Cloud(coordinates, (x_name, y_name), rows=rows),
        settings | {"sense_x": sense_x, "sense_y": sense_y},
    )
    return _plotly(cloud.cloud_figure(Summary(scene)))


def tail_figure(
    n: int, k: int, confidence: float = 0.95, log: bool = False, independent: bool = False
) -> go.Figure:
    """P(V > e | K = k) for a staircase with k corners of n points, beside the beta tail.

    The law is exact only for `independent`, continuous coordinates. Unless you say that they are,
    it is labelled as a reference, and the distribution-free bound is drawn too.
    """
    # Unlike a page, which draws what it can, this refuses sizes that have no law.
    pareto_law(n, k)
    known = Assumptions(INDEPENDENT if independent else CONTINUOUS)
    return _plotly(tails.tail_figure(Tails(Case(RULES["pareto"], n, k, confidence, known)), log))


def fit_figure(fit: Fit) -> go.Figure:
    box = cloud.box_with_fit(fit, box_around(as_points(fit.points)))
    return _plotly(cloud.scatter_figure(fit.points, cloud.focus_layers(fit, box), box))


def _plotly(figure: layout.Figure) -> go.Figure:
    """On white, since a notebook cannot swap the ink for its own theme."""
    paper = {"template": "none", "paper_bgcolor": "white"}
    return go.Figure(figure["data"], figure["layout"] | paper)
