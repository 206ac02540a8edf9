"""Names from a user's file, made fit to print."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

LONGEST_NAME = 100
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def clean_name(name: str) -> str:
    """One line of printable text. A long one loses its middle, as names often differ at an end."""
    if len(name) > LONGEST_NAME:
        name = f"{name[: LONGEST_NAME // 2]}…{name[1 - LONGEST_NAME // 2 :]}"
    name = " ".join(name.split())
    if not name.isprintable():
        name = "".join(filter(str.isprintable, _COLOUR_CODE.sub("", name)))
    return unicodedata.normalize("NFC", name)


def column_names(header: Sequence[str], width: int) -> list[str]:
    """Distinct names. A column that has none takes its spreadsheet letter.

    >>> column_names([" x ", "x"], 3)
    ['x', 'x (2)', 'column C']
    """
    names: dict[str, None] = {}
    repeats: Counter[str] = Counter()
    for position in range(width):
        given = clean_name(header[position]) if position < len(header) else ""
        name = base = given or f"column {_letters(position)}"
        while name in names:
            repeats[base] += 1
            name = f"{base} ({repeats[base] + 1})"
        names[name] = None
    return list(names)


def _letters(position: int) -> str:
    return ("" if position < 26 else _letters(position // 26 - 1)) + chr(ord("A") + position % 26)
