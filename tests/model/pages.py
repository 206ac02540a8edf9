"""Run any page on a scene without a browser, and keep its words and its pictures."""

import json
import re
from dataclasses import dataclass

from tests.shown import plain
from tests.visiting import Page

_TIP = 'data-tip="([^"]*)"'


@dataclass
class Shown:
    words: str
    pictures: str


def _script(name):
    from explorer.ui import page

    page.embed(name)


class _WholePage(Page):
    """By its address, with what surrounds its view."""

    script = staticmethod(_script)

    def run(self):
        self.visit.shown = self.visit.outline
        return super().run()


def show(name, scene, **settings):
    page = _WholePage(name, scene.with_settings(settings))
    # What a term says on a tap counts as shown.
    pieces = [body.replace("<", " <") for body in page.html] + re.findall(_TIP, " ".join(page.html))
    pieces += page.markdown
    assert not any('class="problem"' in piece for piece in pieces), pieces
    return Shown(" ".join(plain(" ".join(pieces)).split()), json.dumps(page.drawn))
