"""The paper's study, run again: how often regions are nonconvex, how deeply, and how surely."""

from collections.abc import Sequence
from dataclasses import fields

import numpy as np
import streamlit as st

from explorer.core.fullcp import study as protocol
from explorer.core.fullcp.study import PAPER, Study, StudyCase, run_study
from explorer.core.quantity import Basis, Quantity
from explorer.figures.fullcp.study import gaps_figure, rates_figure, widths_figure
from explorer.figures.layout import Figure
from explorer.figures.palette import BOUND, SIMULATED
from explorer.io.exports import csv_bytes
from explorer.ui import controls, text, work
from explorer.ui.chart import chart
from explorer.ui.fullcp.examples import SOURCE
from explorer.ui.fullcp.stage import RADIUS_NOTE, at_most
from explorer.ui.text import Cell

_CLOUDS = {"quick": 5, "full": protocol.FULL_CLOUDS}


def show() -> None:
    with st.sidebar:
        clouds = _CLOUDS[controls.setting("study.size")]
        seed = controls.setting("study.seed")
    chosen = controls.setting("study.view", segmented=True, label_visibility="collapsed")
    if chosen == "design":
        _design(clouds)
        return
    study = work.with_progress("Certifying each case", run_study, clouds, seed)
    {"rates": _rates, "gaps": _gaps, "widths": _widths}[chosen](study)
    if controls.is_shown("study.csv"):
        columns = {
            part.name: [getattr(case, part.name) for case in study.cases]
            for part in fields(StudyCase)
        }
        with st.sidebar:
            controls.download(
                f"All {len(study.cases):,} cases as CSV",
                lambda: csv_bytes(columns | {"seed": [seed] * len(study.cases)}),
                "fullcp-study.csv",
            )


def _rates(study: Study) -> None:
    rates, cases = study.rates, len(study.cases)
    count = text.tint(f"{len(study.gaps):,} of {cases:,} cases", SIMULATED)
    text.lead(f"Nonconvexity is common in small clouds: {count} have a confirmed witness.")
    cells = rates.share[:-1]
    rows = [
        ("Lowest rate", rates.quantity(int(cells.argmin())), PAPER.detection_range[0]),
        ("Highest rate", rates.quantity(int(cells.argmax())), PAPER.detection_range[1]),
        ("Clouds with a witness at some setting", rates.quantity(-1), PAPER.clouds_with_witness),
    ]
    rest = max((case.gap_high for case in study.cases if not case.nonconvex), default=0)
    note = (
        f"Every other case is certified convex to within {at_most(rest)} of its radius. Limits and "
        f"errors come from {protocol.REPLICATES:,} bootstrap draws of whole clouds, within "
        "each design and size."
    )
    _show("rates", rates_figure(study), rows, note)


def _gaps(study: Study) -> None:
    median, high, largest = (
        Quantity(float(gap), Basis.OBSERVED) for gap in np.quantile(study.gaps, [0.5, 0.9, 1])
    )
    depth = text.tint(median.figure(percent=True, digits=2), SIMULATED)
    text.lead(
        f"The pockets are shallow: the median nonconvex case has a gap of {depth} of its radius."
    )
    rows = [
        ("Median gap", median, PAPER.gap_median),
        ("90th percentile", high, PAPER.gap_90th),
        ("Largest", largest, PAPER.gap_largest),
    ]
    note = f"Each gap is the middle of its certified range. {RADIUS_NOTE}"
    _show("gaps", gaps_figure(study), rows, note)


def _widths(study: Study) -> None:
    widths, target = study.widths, PAPER.width_target
    text.lead(
        f"With at most {protocol.RAYS} rays, every boundary is pinned to within "
        f"{text.tint(at_most(widths.max()), BOUND)} of its radius; the paper gets within "
        f"{target:.0%} in {PAPER.share_under_target:.2%} of its cases."
    )
    rows = [
        (
            f"Cases within {target:.0%}",
            Quantity(float(np.mean(widths <= target)), Basis.OBSERVED),
            PAPER.share_under_target,
        ),
        ("Median width", Quantity(float(np.median(widths)), Basis.UPPER_BOUND), None),
        ("Largest width", Quantity(float(widths.max()), Basis.UPPER_BOUND), None),
    ]
    note = f"The width is the largest radial distance between the two polygons. {RADIUS_NOTE}"
    _show("widths", widths_figure(study), rows, note)


def _show(
    key: str, figure: Figure, rows: Sequence[tuple[str, Quantity, float | None]], note: str
) -> None:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        chart(f"study-{key}", figure, height=520)
    with right:
        text.table(
            ["", "Here", "Paper"],
            (
                [name, text.number(ours, percent=True), _published(theirs)]
                for name, ours, theirs in rows
            ),
        )
        st.caption(note)
        st.caption(
            "The paper does not give its distributions' parameters, so these clouds use our own."
        )


def _published(share: float | None) -> Cell:
    if share is None:
        return Cell("not given", muted=True)
    return Cell(f"{100 * share:.4g}%", Basis.PUBLISHED)


def _design(clouds: int) -> None:
    text.lead(
        "The grid and the bootstrap are the paper's; the distributions' parameters, the seeds and "
        "the detector are our own."
    )

    def listed(values: Sequence[float]) -> str:
        return ", ".join(f"{value:g}" for value in values)

    rows = [
        ["Points in a cloud, m", listed(protocol.SIZES), "the paper"],
        ["Powers", listed(protocol.POWERS), "the paper"],
        [
            "Vote levels q",
            f"{listed(protocol.VOTE_LEVELS)}, with k = max(1, ⌊qm + ½⌋)",
            "the paper",
        ],
        [
            "Clouds for each design and size",
            str(clouds),
            "the paper: 5 in its trial run, 20 in full",
        ],
        ["Bootstrap", f"{protocol.REPLICATES:,} draws of whole clouds, by stratum", "the paper"],
        *(
            [name, design.parameters, "the family is the paper's, the parameters ours"]
            for name, design in protocol.DESIGNS.items()
        ),
        [
            "Detector",
            f"finds every gap of {at_most(protocol.RESOLUTION)} of the radius or more",
            "ours",
        ],
    ]
    text.table(["", "Setting", "Chosen by"], rows)
    st.caption(
        f"After section 6 of {SOURCE}. The rates describe these designs, and no wider population."
    )
