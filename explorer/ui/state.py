"""One visitor's scene, its history, and the rules for changing it."""

import secrets
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

import streamlit as st

from explorer.core.checks import InputError
from explorer.scene.history import History
from explorer.scene.model import Scene
from explorer.ui import memory

if TYPE_CHECKING:
    from explorer.ui.data.intake import Shelf


@dataclass
class Workspace:
    scene: Scene = field(default_factory=Scene)
    history: History = field(default_factory=History)
    name: str = ""
    offer: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """The options, or the least and the most, to which a lesson's step holds some controls."""
    opened: int = 0
    """After which edit it began. A board forgets its zoom when this changes."""

    def copy(self) -> "Workspace":
        return replace(self, history=History([*self.history.done], [*self.history.undone]))


@dataclass(frozen=True)
class Action:
    """What a control does with a value from the browser."""

    apply: Callable[[Any], None]
    quick: bool
    """It only changes the scene, so a preview may try it."""
    repeats: bool
    """If not, it is never applied twice running, until its control is drawn anew."""


@dataclass
class Visit:
    own: Workspace = field(default_factory=Workspace)
    lesson: Workspace | None = None
    """A lesson step plays in a workspace of its own, so that it costs nobody their drawing."""
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    started: bool = False
    restored: bool = False
    awaiting_tab: bool = False
    """The link left its cloud in the browser tab, which has not answered yet."""
    shown: object = None
    """The outline as of the start of this run."""
    running: threading.Lock = field(default_factory=threading.Lock)
    """Held by a run, since one that was overtaken may still be finishing a computation."""
    page: str = ""
    drawn: bool = False
    """Some page has been drawn to its end."""
    acknowledged: int = 0
    actions: dict[str, Action] = field(default_factory=dict)
    last_action: Action | None = None
    gesture: object = None
    """That of the edit which is being applied."""
    before_drag: Scene | None = None
    """Set only on the copy that a preview of a drag works on."""
    has_time: Callable[[float], bool] = lambda _: True
    """Whether a preview may go on with work that takes so many seconds."""
    live_part: Callable[[], None] | None = None
    """The part of the page that follows the hand, while it runs."""
    slots: dict[str, Any] = field(default_factory=dict)
    """What the live part has shown so far, by name."""
    preview: Callable[..., dict[str, Any] | None] | None = None
    problem: str = ""
    remark: str = ""
    """Something harmless to tell the visitor, until they dismiss it."""
    offered: dict[str, str] = field(default_factory=dict)
    """The names and labels of this page's controls, for a presenter to choose from."""
    shelves: dict[str, "Shelf"] = field(default_factory=dict)
    """The files behind the clouds, for each uploader."""
    results: dict[object, dict[object, Any]] = field(default_factory=dict)
    used: set[object] = field(default_factory=set)
    """Which of the results this run has asked for."""
    costs: dict[object, float] = field(default_factory=dict)
    """The seconds that each long function took last time."""

    @property
    def workspace(self) -> Workspace:
        return self.lesson or self.own

    @property
    def scene(self) -> Scene:
        return self.workspace.scene

    @property
    def dragging(self) -> bool:
        return self.before_drag is not None

    @property
    def outline(self) -> tuple[Scene, Scene]:
        """All that the address bar and the tab's copy depend on."""
        return self.own.scene, self.scene

    def copy(self) -> "Visit":
        """One that can be edited without a trace. It shares the results and the slots."""
        lesson = self.lesson and self.lesson.copy()
        return replace(self, own=self.own.copy(), lesson=lesson, preview=None)


# By id, which is a secret of the visitor's own tab. A visit outlives its tab by two minutes.
VISITS: WeakValueDictionary[str, Visit] = WeakValueDictionary()
_in_use: ContextVar[Visit | None] = ContextVar("visit", default=None)


def admit(chosen: Visit) -> None:
    VISITS[chosen.id] = chosen


@contextmanager
def using(chosen: Visit) -> Iterator[Visit]:
    """Within it, `visit()` is the chosen one, and does not ask Streamlit."""
    token = _in_use.set(chosen)
    try:
        yield chosen
    finally:
        _in_use.reset(token)


def visit() -> Visit:
    if chosen := _in_use.get():
        return chosen
    try:
        return st.session_state["visit"]
    except KeyError:
        return st.session_state.setdefault("visit", Visit())


def scene() -> Scene:
    return visit().scene


def settled_scene() -> Scene:
    """The scene without the edits in hand."""
    return visit().before_drag or scene()


def dragging() -> bool:
    """Whether this is a preview: a hand is on the board or a slider, and Streamlit is not there."""
    return visit().dragging


def commit(new: Scene, said: str = "") -> None:
    """Make `new` the scene. What replaces points, a pin or a file is announced, with an Undo.

    For other work that `new` replaces, or for better words, `said` is the announcement.
    """
    workspace = visit().workspace
    if not dragging():
        memory.BUDGET.admit_cloud(len(new.points), replacing=len(workspace.scene.points))
    workspace.history.record(workspace.scene, new, visit().gesture, said)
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
