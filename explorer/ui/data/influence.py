"""The points that matter most to a boundary."""

from explorer.core.influence import Influence, influence
from explorer.core.quantity import Quantity
from explorer.figures.palette import OVERLAY_STYLES
from explorer.figures.what_if import influence_figure, ranking_figure
from explorer.scene.rows import Rows
from explorer.scene.settings.common import OVERLAYS
from explorer.scene.what_if import without_row
from explorer.ui import controls, overlays, page, state, text, work
from explorer.ui.chart import chart


@page.live
def points_that_matter() -> None:
    summary, key = overlays.summary(), state.scene()["what_if.region"]
    rows = summary.scene.cloud.rows
    by_votes = not summary.overlay(key).rule.has_boundary
    lead = page.place()
    controls.setting("what_if.region", label_visibility="collapsed", segmented=True)
    found = work.with_progress("Weighing the points", influence, summary.overlay(key).fit)
    with lead:
        text.lead(_reading(key, found, by_votes, rows))
    left, right = page.columns([11, 9], gap="medium")
    with left:
        chart("influence", influence_figure(summary, key, found), height=580)
    if not len(found.rows):
        return
    with right:
        measure = "Share of the edge that its vote decides" if by_votes else "Area lost without it"
        chart("ranking", ranking_figure(key, found, measure, rows), height=420)
        controls.button("What if the first were gone?", _remove_the_first)
        text.caption(
            "Every point moves FullCP a little, but at each place one vote tips the count."
            if by_votes
            else "Removing a point that is no corner, or that has a twin, changes nothing."
        )
        text.caption("Removing points because they are extreme voids the guarantees.")


def _reading(key: str, found: Influence, by_votes: bool, rows: Rows) -> str:
    region = text.tint(OVERLAYS[key], OVERLAY_STYLES[key])
    if not len(found.rows):
        return f"{region}: no single point stands out, as no finite area depends on one."
    share = Quantity(float(found.shares[0]), found.basis).text(percent=True)
    effect = (
        f"it casts the deciding vote along {share} of FullCP's edge"
        if by_votes
        else f"without it, the area shrinks by {share}"
    )
    return f"{region}: {text.literal(rows.name(found.rows[0]))} matters most; {effect}."


def _remove_the_first() -> None:
    scene = state.scene()
    rows = work.cached(influence, overlays.summary().overlay(scene["what_if.region"]).fit).rows
    if len(rows):
        state.commit(without_row(scene, int(rows[0])).with_settings({"what_if.view": "compare"}))
