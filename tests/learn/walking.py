"""A lesson's step without a browser, and everything that a student can do with its controls."""

import re

from explorer.io.lessons import all_lessons
from explorer.scene.model import Scene
from explorer.ui import lesson_state, state
from tests.shown import plain
from tests.visiting import Page, setting

# The lesson's own buttons, as opposed to those of the page inside it.
_NAVIGATION = re.compile(r"button-(to-|track-|next$|-Back$|-Reset this step$)")


class Step(Page):
    def __init__(self, lesson, number):
        self.step = all_lessons()[lesson].steps[number - 1]
        super().__init__("learn.lessons", Scene(settings={"lesson": lesson, "step": number}))
        self.opening, self.actions = self.scene, dict(self.visit.actions)

    def run(self):
        with state.using(self.visit):
            lesson_state.enter()
        self.visit.shown = self.visit.outline
        return super().run()

    def moves(self):
        """Each option of each control, the ends and middle of each range, and each button."""
        return [
            setting(data["name"], value)
            for kind, data in self.drawn
            for value in _values(kind, data)
        ]

    def make(self, move):
        """From the step's opening scene."""
        self.visit.lesson.scene, self.visit.actions = self.opening, dict(self.actions)
        return self.send(move | {"workspace": self.visit.lesson.name})

    @property
    def labels(self):
        """The names on its controls and their options, and all that its pictures name."""
        return " ".join(plain(str(data)) for _, data in self.drawn)

    @property
    def markup(self):
        return " ".join(
            piece.proto.body for piece in self.app.get("html") if "<style>" not in piece.proto.body
        )


def _values(kind, data):
    options = [value for value, _ in data.get("options", [])]
    match data["kind"] if kind == "control" else kind:
        case "button" if not _NAVIGATION.match(data["name"]):
            return [None]
        case "pour":
            return [data["least"], data["most"]]
        case "toggle":
            return [False, True]
        case "slider":
            return [options[0], options[len(options) // 2], options[-1]]
        case "whole":
            return [data["low"], data["high"]]
    return options
