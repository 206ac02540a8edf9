"""Retakes the README's pictures from the real app: `python -m docs.make_images`."""

import io
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from tests.browser.driver import Server, Tab, chromium

IMAGES = Path(__file__).parent / "images"
CROP = (290, 124, 1430, 710)
CLICKS = [(0.2, 0.3), (0.45, 0.15), (0.15, 0.75), (0.55, 0.5), (0.8, 0.25), (0.35, 0.55)]
CLICKS += [(0.6, 0.3), (0.4, 0.85), (0.3, 0.1), (0.1, 0.5), (0.7, 0.1), (0.5, 0.68)]


def frame(tab: Tab, pointer: tuple[float, float]) -> Image.Image:
    """A screenshot has no cursor, so a ring stands in for it."""
    image = Image.open(io.BytesIO(tab.settle().page.screenshot())).convert("RGB")
    ImageDraw.Draw(image).circle(pointer, 15, outline="#dc4438", width=3)
    return image.crop(CROP).resize((912, 469), Image.Resampling.LANCZOS)


def drawing(tab: Tab) -> Iterator[tuple[Image.Image, int]]:
    """Frames with their milliseconds: a cloud clicked in, then one point dragged."""
    mouse = tab.open("?v=2&epsilon=0.2").click("Clear").page.mouse
    for spot in CLICKS:
        mouse.click(*tab.pixel(*spot))
        yield frame(tab, tab.pixel(*spot)), 380
    mouse.down()
    for turn in np.linspace(0, 2 * np.pi, 26)[1:]:
        pointer = tab.pixel(0.72 - 0.22 * np.cos(turn), 0.68 + 0.26 * np.sin(turn))
        mouse.move(*pointer)
        yield frame(tab, pointer), 110
    mouse.up()
    yield frame(tab, pointer), 1500


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with Server() as server, chromium() as browser:
        tab = Tab(browser, server.url).open("?v=2&explore.thrown=200&explore.samples=60")
        tab.page.screenshot(path=IMAGES / "explore.png")
        frames, durations = zip(*drawing(tab), strict=True)
    colours = frames[-1].quantize(160, Image.Quantize.MAXCOVERAGE)
    first, *rest = (image.quantize(palette=colours, dither=Image.Dither.NONE) for image in frames)
    first.save(IMAGES / "drawing.gif", append_images=rest, duration=list(durations), loop=0)


main()
