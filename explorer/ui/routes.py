"""The addresses that the app serves beside Streamlit's own."""

from importlib import metadata

import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import BaseRoute, Route, WebSocketRoute

from explorer.ui import internals, naming, preview_socket

PLOTLY = f"vendor/plotly-{metadata.version('plotly')}.js"


def routes() -> list[BaseRoute]:
    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    return [
        WebSocketRoute(f"{base}/preview/{{visit}}", preview_socket.serve),
        Route(f"{base}/point/{{visit}}", naming.serve_point),
        Route(f"{base}/{PLOTLY}", _plotly),
    ]


async def _plotly(_: Request) -> FileResponse:
    """As a component's file, it would be compressed afresh and sent again on every page load."""
    headers = {"Cache-Control": "max-age=31536000, immutable", "Content-Encoding": "identity"}
    return FileResponse(internals.plotly_script(), headers=headers, media_type="text/javascript")
