"""The Dantzig selector's estimate, its geometry and its error."""

from dataclasses import replace

import numpy as np

from explorer.core.types import Floats
from explorer.figures import layout
from explorer.figures.framing import box_around
from explorer.figures.labs.curves import segments, solid
from explorer.figures.palette import BOUND, COMPARATOR, RESULT, SIMULATED, TRUTH, VIOLATION
from explorer.labs.dantzig.experiment import Plane, Recovery

ESTIMATE = solid(RESULT)
REFIT = replace(COMPARATOR, dash="solid", symbol="diamond")
_TRUE_MARK = replace(TRUTH, symbol="circle-open")
_OUTLINE = {"line": {"width": 2}}
_AXIS = {"zeroline": True, "zerolinecolor": COMPARATOR.colour}


def _nonzero(coefficients: Floats) -> Floats:
    places = np.flatnonzero(coefficients)
    return np.column_stack([places + 1, coefficients[places]])


def stem_figure(recovery: Recovery) -> layout.Figure:
    """The truth, the estimate and its refit, for the first draw of noise."""
    truth, estimate, refit = recovery.truth, recovery.estimates[0], recovery.refits[0]
    true_tips, tips = _nonzero(truth), _nonzero(estimate)
    zeros = _nonzero(estimate == 0) * (1, 0)
    traces = [
        segments("True stems", true_tips * (1, 0), true_tips, TRUTH, width=1.5, showlegend=False),
        segments("Estimated stems", tips * (1, 0), tips, ESTIMATE, width=3, showlegend=False),
        layout.marks("Estimated as zero", zeros, ESTIMATE, 4, showlegend=False),
        layout.marks("Truth", true_tips, _TRUE_MARK, 17, marker=_OUTLINE),
        layout.marks("Least-squares refit", _nonzero(refit), REFIT, 10),
        layout.marks("Dantzig estimate", tips, ESTIMATE, 11),
    ]
    reach = max(2.3, 1.1 * np.abs([estimate, refit]).max())
    y = {**_AXIS, "range": [-reach, reach], "hoverformat": ".3f"}
    return layout.figure(traces, "Unknown", "Coefficient", {"showgrid": False}, y)


def plane_figure(plane: Plane) -> layout.Figure:
    """The smallest l1 diamond that reaches the feasible set."""
    diamond = np.abs(plane.estimate).sum() * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
    box = box_around(np.vstack([diamond, plane.feasible, plane.truth]))
    traces = [
        layout.region("ℓ₁ diamond", diamond, ESTIMATE),
        layout.region("Feasible set", plane.feasible, solid(BOUND), 0.18),
        layout.marks("Truth", plane.truth, _TRUE_MARK, 17, marker=_OUTLINE, showlegend=False),
        layout.marks("Dantzig estimate", plane.estimate, ESTIMATE, 11, showlegend=False),
    ]
    x_title, y_title = (f"Coefficient {column + 1}" for column in plane.columns)
    x, y = ({**_AXIS, "range": span.tolist(), "hoverformat": ".3f"} for span in box.T)
    return layout.figure(traces, x_title, y_title, x, y, equal_axes=True)


def error_figure(recovery: Recovery) -> layout.Figure:
    """One dot for each draw of the noise, in a row for each method."""
    rows = {
        "Oracle": (recovery.oracles, _TRUE_MARK),
        "Least-squares refit": (recovery.refits, REFIT),
        "Dantzig estimate": (recovery.estimates, ESTIMATE),
    }
    # Steps of the golden ratio spread the dots evenly, with no randomness.
    scatter = 0.5 * (np.arange(len(recovery.noises)) * 0.618034 % 1 - 0.5)
    traces, means = [], []
    for row, (name, (fits, style)) in enumerate(rows.items()):
        errors = recovery.errors(fits)
        means.append((errors.mean(), row))
        dots = np.column_stack([errors, row + scatter])
        hover = {"hovertemplate": "%{x:.3g}", "showlegend": False}
        traces.append(layout.marks(name, dots, style, 7, opacity=0.65, **hover))
    middles, half = np.array(means), np.array([0, 0.36])
    traces.append(segments("Mean", middles - half, middles + half, SIMULATED, width=4))
    if recovery.formula is not None:
        name, style = ("The theorem's bound", BOUND)
        if not recovery.theorem.applies:
            name, style = (
                "The bound's formula, not guaranteed here",
                replace(VIOLATION, dash="dash"),
            )
        traces.append(layout.line(name, [recovery.formula] * 2, [-0.5, 2.5], style, 3))
    reach = np.log10(np.concatenate([trace["x"] for trace in traces]))
    # A lucky draw can err by next to nothing, and would squash the rest of the picture.
    low = max(np.nanmin(reach), np.log10(recovery.oracle_error) - 3)
    x = {**layout.LOG, "dtick": 1, "range": [float(low) - 0.2, float(np.nanmax(reach)) + 0.4]}
    y = {"tickvals": [0, 1, 2], "ticktext": list(rows), "range": [-0.5, 2.5], "showgrid": False}
    return layout.figure(traces, "Squared error ‖estimate − truth‖²", "", x, y)
