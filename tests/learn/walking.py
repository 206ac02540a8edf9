"""A lesson's step without a browser, and everything that a student can do with its controls."""

import re

from explorer.io.lessons import all_lessons
from explorer.scene.model import Scene
from explorer.ui import lesson_state, state
from tests.shown import plain
from tests.visiting import Page, deliver, setting

# The lesson's own buttons, as opposed to those of the page inside it.
_NAVIGATION = re.compile(r"button-(to-|track-|next$|-Back$|-Reset this step$)")
_MOST_TRIED = 8


class Step(Page):
    def __init__(self, lesson, number):
        self.step = all_lessons()[lesson].steps[number - 1]
        super().__init__("learn.lessons", Scene(settings={"lesson": lesson, "step": number}))
        self.opening = self.scene

    def run(self):
        with state.using(self.visit):
            lesson_state.enter()
        self.visit.shown = self.visit.outline
        return super().run()

    def moves(self):
        """Each option of each control, the ends and middle of each range, and each button."""
        for kind, data in self.drawn:
            if kind == "control":
                yield from (setting(data["name"], value) for value in _values(data))
            elif kind == "pour":
                yield from (setting(data["name"], data[end]) for end in ("least", "most"))
            elif kind == "button" and not _NAVIGATION.match(data["name"]):
                yield setting(data["name"], None)

    def make(self, move):
        """From the step's opening scene, without drawing the page."""
        self.visit.lesson.scene = self.opening
        deliver(self.visit, move | {"workspace": self.visit.lesson.name})
        return self

    @property
    def labels(self):
        """The names on its controls and their options, and all that its pictures name."""
        return " ".join(plain(str(data)) for _, data in self.drawn)

    @property
    def markup(self):
        return " ".join(
            piece.proto.body for piece in self.app.get("html") if "<style>" not in piece.proto.body
        )


def _values(control):
    options = [value for value, _ in control.get("options", [])]
    match control["kind"]:
        case "toggle":
            return [False, True]
        case "slider" if len(options) > _MOST_TRIED:
            return [options[0], options[len(options) // 2], options[-1]]
        case "whole":
            return [control["low"], control["high"]]
    return options
