"""Deepen the pocket: a search that moves the scene's points while the visitor watches."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from explorer.core.fullcp import Region, fullcp
from explorer.core.fullcp.deepen import STEPS, deepening, why_not_deepened
from explorer.core.seeds import random_stream
from explorer.core.types import Floats
from explorer.figures.framing import square_around
from explorer.figures.fullcp.pockets import VISIBLE_GAP
from explorer.scene.model import Scene
from explorer.ui import controls, ongoing, page, state, work
from explorer.ui.fullcp.stage import inspected_region, with_region

# Short slices make more frames to watch.
_SLICE_SECONDS = 0.1
_NAME = "inspector.deepen"


@dataclass(eq=False)
class _Search:
    """`scene` is the one that it last made. `box` holds every cloud and region that it will."""

    clouds: Iterator[Floats]
    scene: Scene
    box: Floats
    said: str
    steps: int = 0

    def step(self) -> float:
        if _search() is not self:
            return 1.0
        self.move()
        return self.steps / STEPS

    def move(self) -> None:
        """The whole search is one gesture, and so one step to undo."""
        cloud = self.scene.cloud.with_points(self.scene.raw(next(self.clouds)))
        self.scene, self.steps = self.scene.with_cloud(cloud), self.steps + 1
        visit = state.visit()
        earlier, visit.gesture = visit.gesture, self
        state.commit(self.scene, self.said)
        visit.gesture = earlier


@dataclass
class _Searches:
    """A visitor's searches: the one in hand, and seeds for the next."""

    current: _Search | None = None
    seeds: Iterator[int] = field(default_factory=count)


def _search() -> _Search | None:
    """The search in hand. Any other change of the scene ends it."""
    search = work.cached(_Searches).current
    return search if search and search.scene is state.scene() and search.steps < STEPS else None


def search_box() -> Floats | None:
    """What to show while a search runs."""
    search = _search()
    return search and search.box


def buttons(region: Region, gap: float) -> None:
    if state.dragging():
        return
    search = _search()
    if search is None:
        _stop()
    with page.place(horizontal=True, vertical_alignment="center"):
        if search:
            controls.button("Stop", _stop, _NAME, type="primary", key="stop")
            ongoing.keep_going(
                "Moving the points", search.steps / STEPS, search.step, _SLICE_SECONDS
            )
            return
        reason = _why_not(state.scene(), region)
        help = reason or "Moves the points at random, and keeps each move that deepens the pocket."
        controls.button(
            "Deepen the pocket",
            _start_here,
            _NAME,
            type="primary",
            help=help,
            disabled=bool(reason),
        )
        if region.power > 1 and gap < VISIBLE_GAP and not reason:
            help = "Pockets go far deeper at power 1."
            controls.button("…at power 1", _start_at_power_1, _NAME, help=help)
        help = "Replaces the cloud, and sets power 1 and k = 3."
        controls.button("…from four random points", _start_afresh, _NAME, help=help)


def _why_not(scene: Scene, region: Region) -> str:
    if any(scene.absolute + scene.log):
        return "Switch off absolute values and logarithmic axes first."
    return why_not_deepened(len(region.points), region.k)


def _start(scene: Scene, said: str = "Moved the points to deepen the pocket.") -> None:
    searches, region = work.cached(_Searches), inspected_region(scene)
    clouds = deepening(region.points, region.k, region.power, next(searches.seeds))
    searches.current = _Search(clouds, scene, square_around(region.points, region.extent), said)
    searches.current.move()


def _start_here() -> None:
    _start(state.scene())


def _start_at_power_1() -> None:
    _start(state.scene().with_settings({"power": 1}))


def _start_afresh() -> None:
    points = random_stream(next(work.cached(_Searches).seeds)).random((4, 2))
    scene = with_region(state.scene(), fullcp(points, k=3, power=1))
    _start(scene, "Replaced the cloud by four points with a deep pocket.")


def _stop() -> None:
    work.cached(_Searches).current = None
