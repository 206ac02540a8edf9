"""A Plotly chart in the theme's colours, with SVG and PNG buttons."""

from collections.abc import Callable
from typing import Any

from explorer.figures.layout import Figure
from explorer.ui import components


def chart(
    key: str,
    figure: Figure,
    height: int = 420,
    on_click: Callable[[dict[str, Any]], None] | None = None,
) -> None:
    """`on_click` gets the clicked point's name, x, y and customdata, unchecked."""
    data = {**components.painting(figure, height), "name": key, "clickable": bool(on_click)}
    components.mount("chart", f"chart-{key}", data, **({"click": on_click} if on_click else {}))
