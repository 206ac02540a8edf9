"""Telling a cloud's groups apart, by colour and by shape."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from explorer.figures.palette import TRUTH, Style
from explorer.scene.rows import Rows, shortened

# After Paul Tol's muted scheme. They colour dots alone, and no overlay's line has one of them.
_STYLES = (
    Style("#d1566f", symbol="circle"),
    Style("#6f63c9", symbol="square"),
    Style("#ad9622", symbol="diamond"),
    Style("#35a0b8", symbol="triangle-up"),
    Style("#4a9b3f", symbol="triangle-down"),
    Style("#b5653a", symbol="pentagon"),
    Style("#b24fb0", symbol="triangle-left"),
    Style("#6b88a3", symbol="triangle-right"),
)


@dataclass(frozen=True, eq=False)
class Groups:
    """`codes` gives each point's place in `names` and `styles`. The names are the user's text."""

    names: list[str]
    styles: list[Style]
    codes: np.ndarray


def groups_of(rows: Rows) -> Groups:
    """The largest groups in order of name, then one in plain ink for any other points."""
    cells = rows.texts(rows.group)
    sizes = Counter(filter(None, cells))
    names = sorted(name for name, _ in sizes.most_common(len(_STYLES)))
    code = {name: place for place, name in enumerate(names)}
    codes = np.array([code.get(cell, len(names)) for cell in cells], np.uint8)
    rest = ["Other" if len(sizes) > len(names) else "No group"] if len(names) in codes else []
    return Groups([*map(shortened, names), *rest], [*_STYLES[: len(names)], TRUTH], codes)
