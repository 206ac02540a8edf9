"""Mounting the browser code in assets/js, which Streamlit serves as plain ES modules."""

import base64
import json
import math
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any

import numpy as np
from streamlit.components import v1, v2

from explorer.figures.layout import CONFIG
from explorer.figures.palette import INK, PAPER
from explorer.paths import ASSETS
from explorer.ui import state
from explorer.ui.callbacks import callback
from explorer.ui.routes import PLOTLY

_PRESENTER_SCALE = 1.4
_LOADER = """
export default async (component) => {
  const route = (path) => new URL(path, document.baseURI).href;
  const module = await import(route(`component/SCRIPTS/${component.data.module}.js`));
  const data = JSON.parse(component.data.json);
  return module.default({ ...component, data, plotlyUrl: route("PLOTLY") });
};
"""


@cache
def _renderer() -> Callable[..., Any]:
    scripts = v1.declare_component("scripts", path=ASSETS / "js")
    loader = _LOADER.replace("SCRIPTS", scripts.name).replace("PLOTLY", PLOTLY)
    # Plotly cannot lay itself out inside a shadow root.
    return v2.component("boundary_explorer", js=loader, isolate_styles=False)


def mount(
    module: str,
    key: str,
    data: Mapping[str, Any],
    snug: bool = False,
    **handlers: Callable[[Any], None],
) -> None:
    """Run assets/js/`module`.js on JSON `data`. Each handler gets what is sent under its name.

    A `snug` one is only as wide as its content.
    """
    # Streamlit reserves the double underscore.
    visit, key = state.visit(), key.replace("__", "_-")
    payload = _encoded({**data, "slot": key, "preview": visit.dragging})
    if visit.live_part is not None:
        # Differing after every edit, it always replaces what a preview left in the browser.
        visit.slots[key] = payload = payload | {"acknowledged": visit.acknowledged}
    if visit.dragging:
        return

    def handle(event: str, sent: Mapping[str, Any] | None) -> None:
        # A change of page can drop the component's state ahead of its last message.
        if sent and (message := sent.get(event)) is not None:
            handlers[event](message)

    callbacks = {f"on_{event}_change": callback(key, partial(handle, event)) for event in handlers}
    # As text, because Streamlit would load pandas to ask whether each part is a table.
    _renderer()(
        key=key,
        data={"module": module, "json": json.dumps(payload)},
        width="content" if snug else "stretch",
        **callbacks,
    )


def painting(figure: Mapping[str, Any], height: int) -> dict[str, Any]:
    """What the browser needs to paint a figure in the current theme and size of type."""
    return {
        "figure": figure,
        "config": CONFIG,
        "height": height,
        "scale": _PRESENTER_SCALE if state.presenting() else 1,
        "ink": INK,
        "paper": PAPER,
    }


def _encoded(value: Any) -> Any:
    """Strict JSON, with long arrays in Plotly's binary form."""
    if isinstance(value, str | int):
        return value
    if isinstance(value, dict):
        return {name: _encoded(item) for name, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [_encoded(item) for item in value]
    if isinstance(value, np.ndarray) and value.dtype.char in "fdB" and value.size > 32:
        dtype = "u1" if value.dtype == np.uint8 else "f8"
        packed = base64.b64encode(value.astype(f"<{dtype}").tobytes()).decode()
        return {"dtype": dtype, "bdata": packed, "shape": ",".join(map(str, value.shape))}
    if isinstance(value, np.ndarray) and value.dtype.kind == "f" and np.isfinite(value).all():
        return value.tolist()
    if isinstance(value, np.ndarray | np.generic):
        return _encoded(value.tolist())
    return None if isinstance(value, float) and not math.isfinite(value) else value
