"""How a region arises: comparison sets, vote counts, one ballot and one ray."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from explorer.core.fullcp import Region
from explorer.core.fullcp.anatomy import Ballot, Exits, VoteMap
from explorer.core.types import Bools, Floats
from explorer.figures import layout
from explorer.figures.fullcp.marks import AGAINST, WINNER, labelled, path
from explorer.figures.palette import FULLCP, TRUTH

_MOST_RINGED = 300
_MOST_BARS = 120


def set_layers(rings: Floats, holding: Bools) -> list[layout.Trace]:
    """Comparison sets, coloured by whether they hold the probe."""
    groups = ("Sets without the probe", ~holding, AGAINST), ("Sets with the probe", holding, WINNER)
    return [
        path(name, layout.with_breaks(rings[chosen]), style, 1.2, opacity=0.7, hoverinfo="skip")
        for name, chosen, style in groups
        if chosen.any()
    ]


def vote_map_layers(grid: VoteMap, count: int, k: int) -> list[layout.Trace]:
    """Vote counts, with the edge of those that reach k when k is positive."""
    field = {"x": grid.x, "y": grid.y, "z": grid.votes.astype(float)}
    shades = {
        "type": "heatmap",
        "name": "Votes",
        "zmin": 0,
        "zmax": max(count, 1),
        "colorscale": [[0, WINNER.wash(0)], [1e-9, WINNER.wash(0.07)], [1, WINNER.wash(0.8)]],
        "colorbar": {
            "title": {"text": "Votes"},
            "thickness": 10,
            "outlinewidth": 0,
            **_whole_ticks(count),
        },
        "hoverinfo": "skip",
        **field,
    }
    edge = {
        "type": "contour",
        "name": "Edge of the accepted cells",
        "contours": {"coloring": "none", "start": k - 0.5, "end": k - 0.5, "size": 1},
        "line": {"color": FULLCP.colour, "width": 2.5},
        "hoverinfo": "skip",
        **field,
    }
    return [shades, edge] if k else [shades]


def _whole_ticks(count: int) -> dict[str, int]:
    return {"dtick": 1} if count < 8 else {}


def nested_layers(outlines: Mapping[float, Floats]) -> list[layout.Trace]:
    layers = []
    for place, (level, ring) in enumerate(outlines.items()):
        corner = ring[(len(ring) * (3 + place)) // 16 % len(ring)]
        layers += [
            layout.region(f"ε = {level:g}", ring, FULLCP, 0.07, width=1, showlegend=False),
            labelled(f"Label of ε = {level:g}", {f"{level:g}": corner}, TRUTH, 0),
        ]
    return layers


def voter_layers(points: Floats, ballot: Ballot) -> list[layout.Trace]:
    """Rings on the points that vote, while they are few enough to see."""
    if len(points) > _MOST_RINGED:
        return []
    return [_ringed("Votes for the probe", points[ballot.margins >= 0])]


def _ringed(name: str, points: Floats) -> layout.Trace:
    ring = {"symbol": "circle-open", "line": {"width": 2}}
    return layout.marks(name, points, WINNER, 16, marker=ring)


def margin_figure(ballot: Ballot, k: int | None) -> layout.Figure:
    """Margins, largest first. With k, the bar that decides is marked."""
    order = np.argsort(-ballot.margins, kind="stable")
    margins, places, rows = (
        ballot.margins[order],
        np.arange(1, len(order) + 1),
        ballot.voters[order],
    )
    hover = "Row %{customdata}: margin %{y:.4g}<extra></extra>"
    traces = []
    for name, chosen, style in ("Votes", margins >= 0, WINNER), ("No vote", margins < 0, AGAINST):
        details = {"customdata": rows[chosen], "hovertemplate": hover}
        traces.append(layout.bars(name, places[chosen], margins[chosen], style, **details))
    if k is not None and 1 <= k <= len(order):
        mark = replace(FULLCP, symbol="diamond")
        traces.append(layout.marks(f"Number k = {k:,} decides", [k, margins[k - 1]], mark, 13))
    return layout.figure(
        traces,
        "Points, by margin",
        "Margin (a vote at 0 or above)",
        y={"zeroline": True, "zerolinecolor": TRUTH.colour, "zerolinewidth": 1},
        x=_whole_ticks(len(order)),
        barmode="overlay",
        bargap=0.15 if len(order) <= _MOST_BARS else 0,
    )


def ray_layers(
    region: Region, exits: Exits, tip: Floats, winning_set: Floats | None
) -> list[layout.Trace]:
    center = region.star_center
    shown = exits.radii[:: 1 + len(exits.radii) // _MOST_BARS]
    end = center + exits.direction * max(exits.radii.max(), np.hypot(*(tip - center)))
    across = -np.degrees(np.arctan2(exits.direction[1], exits.direction[0]))
    tick = {"symbol": "line-ns-open", "angle": across, "line": {"width": 1.5}}
    layers = [
        path("Ray", np.array([center, end]), replace(TRUTH, dash="solid"), 1.5),
        layout.marks("Exits", center + np.outer(shown, exits.direction), AGAINST, 14, marker=tick),
    ]
    if exits.winner is not None and winning_set is not None:
        layers += [
            layout.region(
                "The winner's set", winning_set, replace(WINNER, dash="dash"), 0, width=2
            ),
            _ringed("The winning point", region.points[exits.voters[exits.winner]]),
        ]
    return [*layers, layout.marks("Radius", center + exits.radius * exits.direction, WINNER, 12)]


def exit_figure(exits: Exits) -> layout.Figure:
    places = np.arange(1, len(exits.radii) + 1)
    hover = {
        "customdata": exits.voters,
        "hovertemplate": "Row %{customdata}: %{y:.5g}<extra></extra>",
    }
    traces = [
        layout.bars("Exit of each set", places, exits.radii, AGAINST, **hover),
        layout.line("The region's radius", [0.5, len(places) + 0.5], [exits.radius] * 2, FULLCP),
    ]
    if exits.winner is not None:
        winner = [exits.winner + 1, exits.radius]
        traces.append(layout.marks(f"Number k = {exits.winner + 1:,}", winner, WINNER, 13))
    gap = 0.15 if len(places) <= _MOST_BARS else 0
    return layout.figure(
        traces,
        "Sets, farthest exit first",
        "Distance from the centre",
        x=_whole_ticks(len(places)),
        bargap=gap,
    )
