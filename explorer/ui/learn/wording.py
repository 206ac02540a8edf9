"""A lesson's words, with the numbers of the live scene in them."""

import re

from explorer.core.checks import check_choice
from explorer.figures import palette
from explorer.scene.facts import fact, spelled
from explorer.scene.model import Scene
from explorer.ui import text

_TINTS = {
    **palette.OVERLAY_STYLES,
    "result": palette.RESULT,
    "beta": palette.COMPARATOR,
    "bound": palette.BOUND,
    "truth": palette.TRUTH,
    "miss": palette.VIOLATION,
    "simulated": palette.SIMULATED,
}
_FACT = re.compile(r"\{\{([\w.]+)(%?)\}\}")
_TINTED = re.compile(r"\{\{(\w+)\|([^{}]+)\}\}")
_SENTENCE = re.compile(r".+?(?:[.!?]\**(?=\s)|(?=\n\n)|\Z)", re.DOTALL)


def filled(words: tuple[str, ...], scene: Scene) -> list[str]:
    """Markdown with {{fact}} and {{fact%}} computed, and {{colour|some words}} tinted.

    A sentence is left out while the scene lacks one of its numbers.
    """

    def computed(sentence: re.Match[str]) -> str:
        values = {name: fact(scene, name) for name, _ in _FACT.findall(sentence[0])}
        known = {name: value for name, value in values.items() if value is not None}
        if len(known) < len(values):
            return ""
        return _FACT.sub(lambda slot: spelled(known[slot[1]], bool(slot[2])), sentence[0])

    return [_SENTENCE.sub(computed, _TINTED.sub(_tinted, part)) for part in words]


def _tinted(slot: re.Match[str]) -> str:
    return text.tint(slot[2], _TINTS[check_choice(slot[1], "colour", _TINTS)])
