"""Lessons: one TOML file each in assets/lessons. docs/teaching.md describes the format."""

import tomllib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from explorer.core.checks import InputError, as_points, check_values, quoted
from explorer.io import links
from explorer.io.migration import MOVED_PAGES
from explorer.paths import ASSETS
from explorer.scene.cloud import Cloud
from explorer.scene.fields import Field, Flag, Integer, Number, Text
from explorer.scene.model import Scene

FOLDER = ASSETS / "lessons"

_WORDS = Text("", "", "", 10_000)
_LAST = 1e6
_LESSON_FIELDS: dict[str, Field] = {
    "claim": _WORDS,
    "order": Number("", "", _LAST, -_LAST, _LAST),
    "track": Text("", "", ""),
    "minutes": Integer("", "", 0, 0, 1000),
    "further": Flag("", "", False),
}
_UNPLACED = "More lessons"
_STEP_FIELDS: dict[str, Field] = {
    "page": Text("", "", "explore"),
    **dict.fromkeys(["link", "text", "try", "predict", "answer"], _WORDS),
}


@dataclass(frozen=True, eq=False)
class LessonStep:
    """A page and a link to its scene, with words. `points` replaces the link's cloud."""

    page: str
    link: str
    view: dict[str, Any]
    """The settings that open what was once a page of its own."""
    points: Cloud | None
    offer: dict[str, list[Any]]
    """For some controls, the options or the range for which the words hold."""
    text: str
    attempt: str
    predict: str
    answer: str

    def scene(self) -> Scene:
        scene = links.decode(self.link.rpartition("?")[2]).with_settings(self.view)
        return scene if self.points is None else Scene(self.points, scene.settings)


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str
    claim: str
    order: float
    track: str
    minutes: int
    further: bool
    """It lies beyond its track's short path."""
    steps: tuple[LessonStep, ...]


def all_lessons(folder: Path = FOLDER) -> dict[str, Lesson]:
    """Every lesson by name, in teaching order. A new or changed file shows without a restart."""
    lessons = [_read(path, path.stat().st_mtime_ns) for path in folder.glob("*.toml")]
    ordered = sorted(lessons, key=lambda lesson: (lesson.order, lesson.name))
    return {lesson.name: lesson for lesson in ordered}


def tracks(folder: Path = FOLDER) -> dict[str, list[Lesson]]:
    """The lessons by track. One with an order and no track stays with the lesson before it."""
    found: dict[str, list[Lesson]] = {}
    title = _UNPLACED
    for lesson in all_lessons(folder).values():
        title = lesson.track or (_UNPLACED if lesson.order == _LAST else title)
        found.setdefault(title, []).append(lesson)
    return found


@lru_cache(maxsize=256)
def _read(path: Path, modified: int) -> Lesson:
    try:
        document = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        steps = document.pop("step", None)
        head = check_values(_LESSON_FIELDS, document, "lesson key")
        if not head["claim"] or not isinstance(steps, list) or not steps:
            raise InputError("It needs a claim and at least one [[step]].")
        return Lesson(name=path.stem, steps=tuple(map(_step, steps)), **head)
    except ValueError as error:
        raise InputError(f"The lesson file {path.name} cannot be read. {error}") from None


def _step(table: Any) -> LessonStep:
    if not isinstance(table, dict):
        raise InputError(f"A step must be a [[step]] table, not {quoted(table)}.")
    points = Cloud(as_points(table.pop("points"))) if "points" in table else None
    offer = table.pop("offer", {})
    if not isinstance(offer, dict) or not all(isinstance(each, list) for each in offer.values()):
        raise InputError(f'An offer looks like {{ "size" = [20, 200] }}, not {quoted(offer)}.')
    words = check_values(_STEP_FIELDS, table, "step key")
    page, view = MOVED_PAGES.get(words["page"], (words["page"], {}))
    words["page"] = page
    return LessonStep(view=view, points=points, offer=offer, attempt=words.pop("try"), **words)
