"""Deepen the pocket: a search that moves the scene's points while the visitor watches."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, islice

from explorer.core.fullcp import Region, fullcp
from explorer.core.fullcp.deepen import STEPS, deepening, why_not_deepened
from explorer.core.seeds import random_stream
from explorer.core.types import Floats
from explorer.figures.framing import square_around
from explorer.scene.model import Scene
from explorer.ui import controls, ongoing, page, state, work
from explorer.ui.fullcp.stage import inspected_region, with_region

_MOVES_A_FRAME = 20
# With more points, a pocket above power 1 stays too shallow to see.
_MOST_AT_ANY_POWER = 6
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
        *_, points = islice(self.clouds, _MOVES_A_FRAME)
        cloud = self.scene.cloud.with_points(self.scene.raw(points))
        self.scene, self.steps = self.scene.with_cloud(cloud), self.steps + _MOVES_A_FRAME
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
    return search.box if search else None


def buttons(region: Region) -> None:
    if state.dragging():
        return
    with page.place(horizontal=True, vertical_alignment="center"):
        if search := _search():
            controls.button("Stop", _stop, _NAME, type="primary")
            ongoing.keep_going("Moving the points", search.steps / STEPS, search.step, seconds=0)
        else:
            _stop()
            _starting_buttons(region)


def _starting_buttons(region: Region) -> None:
    reason = _why_not(state.scene(), region)
    lowers = region.power > 1 and len(region.points) > _MOST_AT_ANY_POWER
    help = "Moves the points at random, and keeps each move that deepens the pocket."
    if lowers:
        help += " It sets the power to 1, where pockets go far deeper."
    start = _start_at_power_1 if lowers else _start_here
    controls.button(
        "Deepen the pocket",
        start,
        _NAME,
        type="primary",
        help=reason or help,
        disabled=bool(reason),
    )
    if lowers and not reason:
        controls.button(f"…keeping power {region.power:g}", _start_here, _NAME)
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
    _start(state.scene().with_settings({"power": 1}), "Set the power to 1, and moved the points.")


def _start_afresh() -> None:
    points = random_stream(next(work.cached(_Searches).seeds)).random((4, 2))
    scene = with_region(state.scene(), fullcp(points, k=3, power=1))
    _start(scene, "Replaced the cloud by four points with a deep pocket.")


def _stop() -> None:
    work.cached(_Searches).current = None
