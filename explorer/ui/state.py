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
class Workspace:
    scene: Scene = field(default_factory=Scene)
    history: History = field(default_factory=History)
    name: str = ""


@dataclass
class Visit:
    own: Workspace = field(default_factory=Workspace)
    lesson: Workspace | None = None
    """A lesson step plays in a workspace of its own, so that it costs nobody their drawing."""
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    started: bool = False
    restored: bool = False
    awaiting_tab: bool = False
    """The link left its cloud in the browser tab, which has not answered yet."""
    shown: object = None
    """The outline as of the last run of the whole page."""
    acknowledged: int = 0
    dragging: bool = False
    problem: str = ""
    navigating: bool = False
    offered: dict[str, str] = field(default_factory=dict)
    """The names and labels of this page's controls, for a presenter to choose from."""
    results: dict[object, dict[object, Any]] = field(default_factory=dict)

    @property
    def workspace(self) -> Workspace:
        return self.lesson or self.own

    @property
    def scene(self) -> Scene:
        return self.workspace.scene

    @property
    def outline(self) -> tuple[Scene, Scene, int]:
        """All that the parts of a page outside the board depend on."""
        return self.own.scene, self.scene, self.acknowledged


def visit() -> Visit:
    try:
        return st.session_state["visit"]
    except KeyError:
        return st.session_state.setdefault("visit", Visit())


def scene() -> Scene:
    return visit().scene


def dragging() -> bool:
    """Whether a hand is on the board. Slow work should wait for the release."""
    return visit().dragging


def commit(new: Scene, gesture: object = None) -> None:
    """Make `new` the scene. Anything that replaces the cloud can be undone."""
    workspace = visit().workspace
    if new.cloud is not workspace.scene.cloud:
        workspace.history.record(workspace.scene, new, gesture)
    workspace.scene, visit().problem = new, ""


def change(settings: Mapping[str, Any]) -> None:
    """Change some settings. A bad value leaves the scene as it was, and is reported."""
    with reporting():
        commit(scene().with_settings(settings))


def change_own(settings: Mapping[str, Any]) -> None:
    """Change settings of the visitor's own scene, even during a lesson."""
    own = visit().own
    own.scene = own.scene.with_settings(settings)


def presenting() -> bool:
    return visit().own.scene["present"]


def in_lesson() -> bool:
    return visit().lesson is not None


@contextmanager
def reporting() -> Iterator[None]:
    """Show an InputError at the top of the page, until the next change. For callbacks."""
    try:
        yield
    except InputError as error:
        visit().problem = str(error)
