"""One visitor's scene, its history, and the rules for changing it."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from explorer.core.checks import InputError
from explorer.scene.history import History
from explorer.scene.model import Scene


@dataclass
class Visit:
    scene: Scene = field(default_factory=Scene)
    history: History = field(default_factory=History)
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    started: bool = False
    restored: bool = False
    awaiting_tab: bool = False
    """The link left its cloud in the browser tab, which has not answered yet."""
    shown: tuple[Scene, int] | None = None
    """The scene and the acknowledged edit as of the last run of the whole page."""
    acknowledged: int = 0
    dragging: bool = False
    problem: str = ""
    navigating: bool = False
    results: dict[object, dict[object, Any]] = field(default_factory=dict)


def visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state["visit"] = Visit()
    return st.session_state["visit"]


def scene() -> Scene:
    return visit().scene


def dragging() -> bool:
    """Whether a hand is on the board. Slow work should wait for the release."""
    return visit().dragging


def commit(new: Scene, gesture: object = None) -> None:
    """Make `new` the scene. Anything that replaces the cloud can be undone."""
    current = visit()
    if new.cloud is not current.scene.cloud:
        current.history.record(current.scene, new, gesture)
    current.scene, current.problem = new, ""


def change(settings: Mapping[str, Any]) -> None:
    """Change some settings. A bad value leaves the scene as it was, and is reported."""
    with reporting():
        commit(scene().with_settings(settings))


@contextmanager
def reporting() -> Iterator[None]:
    """Show an InputError at the top of the page, until the next change. For callbacks."""
    try:
        yield
    except InputError as error:
        visit().problem = str(error)
