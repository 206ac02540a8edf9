"""The two buttons that make risk happen, and what they have shown so far."""

from explorer.core.quantity import counted
from explorer.core.types import Floats
from explorer.figures.palette import SIMULATED, VIOLATION
from explorer.scene.demonstration import Throws, new_samples, sampling_request
from explorer.scene.settings import FIELDS
from explorer.scene.summary import Overlay
from explorer.ui import controls, page, state, text, work
from explorer.ui.explore.sentences import of_like_size
from explorer.ui.text import tint

_THROWN, _SAMPLES = "explore.thrown", "explore.samples"


def throwing(overlay: Overlay, thrown: Throws | None) -> None:
    if overlay.risk is None:
        return
    truth = f"true risk of {overlay.risk.text(percent=True)}"
    words = f"A new point lands in the grey with this region's {truth}."
    if thrown:
        missed = tint(f"{thrown.misses:,} of {len(thrown.points):,} missed", VIOLATION)
        words = f"{missed}: {thrown.rate.text(percent=True)}, against a {truth}."
    pouring_row(_THROWN, 200, 1.6, words)


def sampled_risks(overlay: Overlay) -> Floats | None:
    """It may be slow, so call it late in a live part."""
    count, request = overlay.scene[_SAMPLES], sampling_request(overlay)
    if not count or request is None:
        return None
    return work.with_progress("Drawing samples", new_samples, *request).risks[:count]


def sampling(overlay: Overlay, risks: Floats | None) -> None:
    if sampling_request(overlay) is None:
        return
    alike = of_like_size(overlay.case)
    words = f"Other samples{alike} have other risks."
    if risks is not None and len(risks):
        samples = tint(counted(len(risks), "sample"), SIMULATED)
        short = len(risks) < overlay.scene[_SAMPLES]
        ending = " More would take too long." if short else ""
        words = f"{samples}{alike}: their risks, stacked, trace the tail.{ending}"
    elif risks is not None:
        words = f"Samples{alike} are too rare to draw."
    pouring_row(_SAMPLES, 30, 2.2, words)


def pouring_row(name: str, least: int, seconds: float, words: str) -> None:
    """A pouring button, what it has shown so far, and a way back."""
    key, start = f"demonstration-{name.partition('.')[2]}", FIELDS[name].default
    if controls.are_hidden() and name not in controls.kept() and state.scene()[name] == start:
        return
    with page.place(horizontal=True, vertical_alignment="center", gap="small", key=key):
        controls.pouring_button(name, least, seconds)
        text.paragraph(words, name=key)
        if state.settled_scene()[name] != start:
            controls.button("Reset", {name: start}, name, type="tertiary")
