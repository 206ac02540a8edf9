"""Widgets made from the table of settings. The scene is the truth; widgets only mirror it."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.core.fields import Choice, Choices, Field, Flag, Integer, Number, Text, next_seed
from explorer.core.quantity import percent
from explorer.scene.settings import FIELDS
from explorer.ui import state

_SEGMENTED_LETTERS = 26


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
    """The widget of a setting; returns its value.

    `field` may narrow the declared one, say to a range that depends on other settings. The value
    returned is then inside that range. Other options go to Streamlit's widget.
    """
    shown = field or FIELDS[name]
    value = shown.nearest(state.scene()[name])
    if is_shown(name, shown.label):
        widget(name, shown, value, lambda new: state.change({name: new}), **options)
    return value


def button(
    label: str, action: Mapping[str, Any] | Callable[[], None], name: str = "", **options: Any
) -> None:
    """A button that changes settings or runs an action. `name` keeps it in presenter mode."""

    def run() -> None:
        with state.reporting():
            action() if callable(action) else state.change(action)

    if is_shown(name, label) if name else not state.dragging():
        st.button(label, on_click=run, **options)


def seed_button(name: str, label: str) -> None:
    button(label, {name: next_seed(state.scene()[name])}, name)


def folded(label: str, **options: Any) -> DeltaGenerator:
    """A closed panel for the controls that few need. In presenter mode it has no frame."""
    return st.container() if are_hidden() else st.expander(label, **options)


def widget(
    name: str, field: Field, value: Any, on_change: Callable[[Any], None], **options: Any
) -> None:
    """The widget that suits a field. `segmented=` overrides the look of a Choice."""
    key = f"control-{name}"

    def changed() -> None:
        with state.reporting():
            on_change(st.session_state[key])

    wanted = list(value) if isinstance(field, Choices) else value
    if isinstance(field, Number):
        wanted = float(value)
    # Writing only on a difference keeps a slider from jumping back under the hand.
    if key not in st.session_state or st.session_state[key] != wanted:
        st.session_state[key] = wanted
    common = {"label": field.label, "help": field.help or None, "key": key, "on_change": changed}
    _draw(field, wanted, name == "confidence", **(common | options))


def _draw(field: Field, value: Any, as_percent: bool, **options: Any) -> None:
    if isinstance(field, Flag):
        st.toggle(**options)
    elif isinstance(field, Choice | Choices):
        options = {"options": list(field.options), "format_func": field.options.get, **options}
        if isinstance(field, Choices):
            st.pills(selection_mode="multi", **options)
        elif options.pop("segmented", sum(map(len, field.options.values())) <= _SEGMENTED_LETTERS):
            st.segmented_control(required=True, **options)
        else:
            st.selectbox(**options)
    elif isinstance(field, Text):
        enter = st.text_area if field.max_length > 1000 else st.text_input
        enter(max_chars=field.max_length, **options)
    elif isinstance(field, Number | Integer):
        kind = float if isinstance(field, Number) else int
        low, high = kind(field.low), kind(field.high)
        if field.stops:
            options.setdefault("format_func", percent if as_percent else "{:,.10g}".format)
            st.select_slider(options=sorted({*map(kind, field.stops), value}), **options)
        elif field.step is None or low == high:
            options.setdefault("format", "%g" if kind is float else "%d")
            st.number_input(min_value=low, max_value=high, **options)
        else:
            if kind is float and abs(value / field.step - round(value / field.step)) > 1e-9:
                options.setdefault("format", "%g")
            st.slider(min_value=low, max_value=high, step=kind(field.step), **options)
