"""The visitor's own cloud and settings as their actions imply them, worked out apart from the app.

Where an action's effect is not modelled, the points are unknown until the next look, but whatever
is drawn after it must still be there.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from explorer.scene.cloud import RECIPE_FIELDS, Recipe
from explorer.scene.fields import Integer, Number
from explorer.scene.settings import FIELDS
from explorer.scene.settings.common import AXIS_FIELDS


@dataclass(frozen=True)
class Points:
    """All of them if `whole`, or else the last few. `recipe` is what a new seed starts from."""

    rows: tuple = ()
    whole: bool = False
    recipe: Recipe | None = None


def rows_of(points):
    return tuple(map(tuple, np.asarray(points).tolist()))


@dataclass
class Expectation:
    points: Points = field(default_factory=Points)
    settings: dict = field(default_factory=dict)
    done: list = field(default_factory=list)
    undone: list = field(default_factory=list)
    plain_axes: bool = True
    gesture: object = None
    uploading: bool = False

    def check(self, scene):
        """Compare with Python's scene, and go on from it."""
        found, expected = rows_of(scene.points), self.points.rows
        if self.plain_axes and is_plain(scene):
            compared = found if self.points.whole else found[len(found) - len(expected) :]
            lost, extra = set(expected) - set(compared), set(compared) - set(expected)
            assert compared == expected, (
                f"{len(found)} points for {len(expected)}; lost {[*lost][:3]}, extra {[*extra][:3]}"
            )
        for name, value in self.settings.items():
            assert same(scene[name], value), f"{name} was set to {value!r}, and is {scene[name]!r}"
        self.points, self.plain_axes = Points(found, True, scene.cloud.recipe), is_plain(scene)
        self.settings, self.uploading = {}, False

    def forget_history(self):
        self.done, self.undone = [], []

    def lose_track(self):
        self.points, self.settings = Points(), {}
        self.forget_history()

    def upload(self, points):
        """A file travels beside the edits, so either may arrive first."""
        alone = not self.uploading
        self.lose_track()
        self.uploading = True
        if alone and points is not None:
            self.points = Points(rows_of(points), True)

    def follow(self, edit):
        if edit["workspace"]:
            if edit["op"] == "set" and edit["name"].startswith("button-"):
                self.lose_track()
        elif self.uploading:
            self.lose_track()
        elif edit["op"] == "set":
            self._set(edit["name"], edit.get("value"), edit.get("gesture"))
        elif edit["op"] in ("undo", "redo"):
            self._turn(edit)
        else:
            self._step(_drawn(self.points, edit), edit.get("gesture"))

    def _set(self, name, value, gesture):
        recipe = self.points.recipe
        # Whether a reference point is refused depends on the table and its axes.
        if name == "show" or name.startswith("outlook.reference_") or _is_refused(name, value):
            return
        if name in AXIS_FIELDS:
            self.plain_axes = False
        elif name in FIELDS:
            self.settings[name] = value
            if gesture:
                self.forget_history()  # A slider's move is a step too, while it is in sight.
        elif recipe and (points := _generated(self.points, name, value)):
            self._step(points, gesture)
        else:
            self.lose_track()

    def _step(self, points, gesture):
        if points == self.points or not points.whole:
            # Whether the app counts a step here is its own affair.
            self.forget_history()
        elif gesture is None or gesture != self.gesture:
            self.done.append(self.points)
        self.points, self.gesture, self.undone = points, gesture, []

    def _turn(self, edit):
        source, target = (self.done, self.undone)[:: 1 if edit["op"] == "undo" else -1]
        if not source or edit.get("boardless"):
            return self.lose_track()
        target.append(self.points)
        self.points, self.settings = source.pop(), {}
        return None


def is_plain(scene):
    return all(scene[name] == setting.default for name, setting in AXIS_FIELDS.items())


def same(value, other):
    """Typed numbers travel as text, and sets of choices as lists."""
    if isinstance(value, tuple | list):
        return sorted(value) == sorted(other)
    try:
        return float(value) == float(other)
    except (TypeError, ValueError):
        return value == other


def _is_refused(name, value):
    setting = FIELDS.get(name) or RECIPE_FIELDS.get(name)
    if not isinstance(setting, Number | Integer):
        return False
    try:
        setting.check(float(value), name)
    except ValueError:
        return True
    return False


def _drawn(points, edit):
    rows, given = list(points.rows), rows_of(edit.get("points", []))
    match edit["op"]:
        case "add":
            rows += given
        case "erase":
            rows = [row for row in rows if row not in given]
        case "move" if tuple(edit["from"]) in rows:
            rows[-1 - rows[::-1].index(tuple(edit["from"]))] = tuple(edit["to"])
        case "clear" if rows or not points.whole:
            return Points((), True)
    return replace(points, rows=tuple(rows))


def _generated(points, name, value):
    recipe = points.recipe
    if name.endswith(("-+1", "-+100")):
        larger = replace(recipe, size=recipe.size + int(name.split("+")[1]))
        return Points(points.rows + rows_of(larger.cloud().points[recipe.size :]), True, larger)
    if name.endswith("-New seed") and name.startswith("button-seed"):
        recipe = replace(recipe, seed=recipe.seed + 1)
    elif name in ("size", "seed"):
        recipe = replace(recipe, **{name: int(value)})
    else:
        return None
    return Points(rows_of(recipe.cloud().points), True, recipe)
