"""A Plotly chart in the theme's colours, with SVG and PNG buttons."""

from collections.abc import Callable
from typing import Any

from explorer.figures.layout import Figure
from explorer.ui import components, inbox


def chart(
    key: str,
    figure: Figure,
    height: int = 420,
    on_click: Callable[[dict[str, Any]], None] | None = None,
) -> None:
    """`on_click` gets the clicked point's name, x, y and customdata, unchecked."""
    slot, data = f"chart-{key}", {**components.painting(figure, height), "name": key}
    if on_click:
        inbox.expect(slot, lambda click: on_click(click if isinstance(click, dict) else {}))
        data["clicks"] = inbox.address(slot)
    components.mount("chart", slot, data)
