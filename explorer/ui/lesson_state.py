"""Which lesson step a visitor is on, and the workspace that it plays in."""

from dataclasses import replace

from explorer.core.checks import check_choice
from explorer.io.lessons import Lesson, all_lessons, tracks
from explorer.ui import state


def position() -> tuple[Lesson, int]:
    """The lesson, and the step's number from 1."""
    scene, lessons = state.visit().own.scene, all_lessons()
    lesson = lessons[check_choice(scene["lesson"] or next(iter(lessons)), "lesson", lessons)]
    return lesson, min(scene["step"], len(lesson.steps))


def enter() -> None:
    """Give the current step its scene, unless it is already being played with."""
    visit = state.visit()
    playing, visit.lesson = visit.lesson, None
    lesson, number = position()
    name = f"{lesson.name} {number}"
    if playing is None or playing.name != name:
        step = lesson.steps[number - 1]
        playing = state.Workspace(
            step.scene(), name=name, offer=step.offer, opened=visit.acknowledged
        )
    visit.lesson = playing


def go(lesson: str, step: int = 1) -> None:
    state.change_own({"lesson": lesson, "step": step})
    state.visit().lesson, state.visit().problem = None, ""


def neighbour(offset: int) -> tuple[str, int]:
    """The lesson and step that many steps on, through all the tracks in their order."""
    stops = [
        (lesson.name, step)
        for track in tracks().values()
        for lesson in track
        for step in range(1, len(lesson.steps) + 1)
    ]
    lesson, number = position()
    return stops[min(max(stops.index((lesson.name, number)) + offset, 0), len(stops) - 1)]


def turn(offset: int) -> None:
    go(*neighbour(offset))


def adopt() -> None:
    """Make the step's scene the visitor's own."""
    visit = state.visit()
    played, visit.lesson = visit.scene, None
    kept = {name: visit.scene[name] for name in ("lesson", "step", "present")}
    adopted = played.with_settings(kept)
    state.commit(
        replace(adopted, pinned=visit.scene.pinned, fresh=visit.scene.fresh),
        said="The lesson's scene replaced yours.",
    )
