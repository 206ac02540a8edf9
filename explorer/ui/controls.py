"""Controls made from the table of settings. Each shows the scene's value, and sends edits."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.core.quantity import percent
from explorer.scene.fields import Field, Integer, next_seed
from explorer.scene.settings import FIELDS
from explorer.ui import components, inbox, input_kinds, state
from explorer.ui.markup import as_html


def are_hidden() -> bool:
    """Presenter mode and lessons hide every control that the `show` setting does not name."""
    return state.presenting() or state.in_lesson()


def kept() -> list[str]:
    return state.scene()["show"].replace(",", " ").split()


def is_shown(name: str, label: str = "") -> bool:
    """A control with a label is also offered to the presenter. A preview shows none."""
    if state.dragging():
        return False
    if label:
        state.visit().offered.setdefault(name, label)
    return not are_hidden() or name in kept()


def setting(name: str, field: Field | None = None, **options: Any) -> Any:
    """The control of a setting; returns its value. The options are those of `widget`.

    `field` may narrow the declared one, say to a range that depends on other settings. The value
    shown and returned is then inside that range, and the scene's own waits until it fits again.
    """
    shown, wanted = field or FIELDS[name], state.scene()[name]
    value = shown.nearest(wanted)
    if name == "confidence":
        options.setdefault("format_func", percent)
    if is_shown(name, shown.label):
        limits = {"accepts": FIELDS[name], "wanted": wanted}
        widget(name, shown, value, lambda new: state.change({name: new}), **limits, **options)
    return value


def widget(
    name: str,
    field: Field,
    value: Any,
    on_change: Callable[[Any], None],
    *,
    label: str = "",
    help: str = "",
    label_visibility: Literal["visible", "collapsed"] = "visible",
    segmented: bool | None = None,
    format_func: input_kinds.Wording | None = None,
    placeholder: str = "",
    disabled: bool = False,
    step: int = 1,
    accepts: Field | None = None,
    wanted: Any = None,
    colours: Mapping[str, str] | None = None,
    folded: tuple[str, ...] = (),
) -> None:
    """The control that suits a field. `on_change` gets values that `accepts` or `field` checked.

    It may run some edits later, and for a slider in previews too, so it reads `state.scene()`
    itself. `placeholder` stands for a Choice of None, `step` is for a typed whole number's arrows,
    and `wanted` is the value that `value` stands in for. In a row, `colours` make it its own
    legend, and the `folded` options wait behind More.
    """
    if offer := state.visit().workspace.offer.get(name):
        field = input_kinds.held_to(field, offer)
    data = input_kinds.described(field, value, format_func, segmented)
    kind = data["kind"]
    inbox.expect(
        name,
        lambda new: on_change(input_kinds.entered(accepts or field, new)),
        quick=kind == "slider",
    )
    waits = kind in ("whole", "line") and wanted not in (None, value)
    data |= {
        "label": label or field.label,
        "help": help or field.help,
        "hideLabel": label_visibility == "collapsed",
        "placeholder": placeholder,
        "disabled": disabled,
        "step": step,
        "colours": dict(colours or {}),
        "folded": folded,
        "note": f"The nearest to your {wanted:,.15g} that is possible here." if waits else "",
        "acknowledged": state.visit().acknowledged,
    }
    snug = kind in ("segments", "pills", "toggle")
    components.mount("control", f"control-{name}", data | inbox.address(name), snug)


def button(
    label: str,
    action: Mapping[str, Any] | Callable[[], None],
    name: str = "",
    *,
    repeats: bool = False,
    type: Literal["primary", "secondary", "tertiary"] = "secondary",
    help: str | None = None,
    icon: str = "",
    shortcut: Literal["", "Left", "Right"] = "",
    disabled: bool = False,
    key: str = "",
) -> None:
    """A button that changes settings or runs an action. `name` keeps it in presenter mode.

    A double click counts once, unless it `repeats`; its action then reads `state.scene()` itself.
    """
    if state.dragging() or (name and not is_shown(name, label)):
        return
    key = f"button-{key or f'{name}-{label}'}"
    inbox.expect(
        key, lambda _: action() if callable(action) else state.change(action), repeats=repeats
    )
    data = {
        "label": as_html(label),
        "type": type,
        "help": help or "",
        "icon": icon.strip(":").removeprefix("material/"),
        "shortcut": shortcut,
        "disabled": disabled,
    }
    components.mount("button", key, data | inbox.address(key), snug=True)


def pouring_button(name: str, least: int, seconds: float) -> None:
    """A button that doubles a count, or adds `least`, so slowly that the page animates it."""
    field = FIELDS[name]
    assert isinstance(field, Integer)
    if not is_shown(name, field.label):
        return
    inbox.expect(name, lambda count: state.change({name: count}), quick=True)
    data = {
        "label": field.label,
        "help": field.help,
        "value": state.scene()[name],
        "least": least,
        "most": field.high,
        "milliseconds": 1000 * seconds,
        "acknowledged": state.visit().acknowledged,
    }
    components.mount("pour", f"button-{name}", data | inbox.address(name), snug=True)


def seed_button(name: str, label: str) -> None:
    button(label, lambda: state.change({name: next_seed(state.scene()[name])}), name, repeats=True)


def folded(label: str, **options: Any) -> DeltaGenerator:
    """A closed panel for the controls that few need. In presenter mode it has no frame."""
    return st.container() if are_hidden() else st.expander(label, **options)


def download(label: str, make: Callable[[], str | bytes], name: str, **look: Any) -> None:
    """The file is made on the click. One made ahead costs every run, and expires with the next."""
    st.download_button(label, make, name, on_click="ignore", icon=":material/download:", **look)
