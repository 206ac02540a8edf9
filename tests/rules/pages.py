"""Run one of the two pages without a browser, and keep what it says and draws."""

from dataclasses import dataclass

from explorer.scene.model import Scene
from tests.visiting import Page


@dataclass
class Shown:
    words: str
    pictures: int
    problem: bool


def show(page, cloud=None, shared=None, **settings):
    settings = {f"{page}.{name}": value for name, value in settings.items()} | (shared or {})
    scene = Scene(settings=settings) if cloud is None else Scene(cloud, settings)
    shown = Page(f"{page}.view", scene)
    words = " ".join(shown.markdown + shown.html)
    pictures = sum(kind in ("board", "chart") for kind in shown.kinds)
    return Shown(words, pictures, 'class="problem"' in words)
