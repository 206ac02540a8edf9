"""What the board needs to say who its points are: groups, labels, and answers to a pointer."""

import base64
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse

from explorer.core.front import Front
from explorer.core.types import Ints
from explorer.figures import layout
from explorer.figures.groups import groups_of
from explorer.scene import edits
from explorer.scene.model import Scene
from explorer.scene.rows import Rows, shortened
from explorer.ui import preview_socket, state, work

# More than a board has room for, even zoomed in.
_MOST_LABELS = 300


def board_data(scene: Scene, front: Front | None) -> dict[str, Any]:
    """A preview keeps the groups that the browser has, which go with the points that it has."""
    cloud = scene.cloud
    return {
        "table": cloud.lineage if cloud.source else "",
        "groups": _groups(cloud.rows) if cloud.rows.group and not state.dragging() else None,
        "labels": _labels(scene, front.indices)
        if front is not None and cloud.rows.are_named
        else [],
        "outward": (1, 1) if front is None else front.signs,
    }


def _groups(rows: Rows) -> dict[str, Any]:
    groups = work.cached(groups_of, rows)
    return {
        "kinds": [
            {"name": name, "literal": layout.literal(name), "colour": s.colour, "symbol": s.symbol}
            for name, s in zip(groups.names, groups.styles, strict=False)
        ],
        "codes": base64.b64encode(groups.codes.tobytes()).decode(),
    }


def _labels(scene: Scene, corners: Ints) -> list[dict[str, Any]]:
    tags = {row: scene.cloud.rows.tag(row) for row in corners[:: len(corners) // _MOST_LABELS + 1]}
    return [
        {"position": scene.points[row], "text": tag, "literal": layout.literal(tag)}
        for row, tag in tags.items()
    ]


def point_card(scene: Scene, position: tuple[float, float]) -> dict[str, Any] | None:
    """The name and the values of the point on top at a position."""
    rows = edits.rows_at(scene, position)
    if not len(rows):
        return None
    cloud = scene.cloud
    values = [(shortened(name), shortened(text)) for name, text in cloud.values(rows[-1])]
    if len(rows) > 1:
        values.append(("Other points here", f"{len(rows) - 1:,}"))
    return {"name": cloud.rows.name(rows[-1]), "values": values}


def serve_point(request: Request) -> JSONResponse:
    """Asked point by point, so that no name need travel with the cloud. Null means no answer."""
    visit = preview_socket.visit_of(request.path_params["visit"], request.headers)
    try:
        position = float(request.query_params["x"]), float(request.query_params["y"])
        card = visit and point_card(visit.scene, position)
    except (KeyError, ValueError):
        card = None
    return JSONResponse(card, headers={"Cache-Control": "no-store"})
