"""How people spell one cell."""

import re
from enum import Enum

MARK_NAMES = {".": "point", ",": "comma"}


def _number_pattern(mark: str, group: str) -> re.Pattern[str]:
    whole = f"[0-9]+|[1-9][0-9]{{0,2}}(?:[{group}][0-9]{{3}})+"
    digits = f"(?:{whole})(?:[{mark}][0-9]+|[.])?|[{mark}][0-9]+"
    return re.compile(f"(?ai)[-+]?(?:(?:{digits})(?:e[-+]?[0-9]+)?|inf|infinity)")


# By decimal mark. Whole numbers match both, and so do 1,234 and 1.234.
_NUMBERS = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_MISSING = re.compile(
    r"[-–—.?*_ ]*|[-+]?nan|<?na>?|n[./]?[ad]\.?|k\.a\.|null|none|nil|nat|missing|\\n"
    r"|#[a-z/0]+[!?]|#n/?[av]",
    re.IGNORECASE,
)
DIGIT = re.compile(r"\d")
# Such as <0.5, 3 kg, 1.2 ± 0.1 and about 4.5, but not f1, run 2 or 2019 sales.
_FLAWED = re.compile(r"[\W_]*\d[\W\d_]*(?:[^\W\d_]{1,4}[\W\d_]*)?|.*\s\d+[.,]\d+")
_PLAIN = str.maketrans("０１２３４５６７８９．，＋－−–‐‑", "0123456789.,+-----") | {ord("∞"): "inf"}
_UNIT = re.compile(r"(?:^|(?<=^[-+(]))[%$€£¥]\s*|\s?[%$€£¥](?=[-)]?$)")
_REWRITES = [
    (re.compile(r"^\((.+)\)$|^(.+)-$"), lambda found: f"-{found[1] or found[2]}"),
    (
        re.compile(r"^[-+]?[1-9][0-9]{0,2}([\s'’][0-9]{3})+(?![0-9])"),
        lambda found: re.sub(r"[\s'’]", "", found[0]),
    ),
    # Fortran writes 1.5D+03.
    (re.compile(r"(?<=[0-9])[dD](?=[-+][0-9]+$)"), lambda found: "e"),
]
# No number is longer, and the cap bounds the work on any cell.
LONGEST_NUMBER = 400


class Kind(Enum):
    NUMBER = "number"
    FLAWED = "a number with something else"
    MISSING = "missing"
    TEXT = "text"


def readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that fits it.

    >>> [readings(cell) for cell in ("−1 234,5", "(2.5)", "1,234 %", "3 kg")]
    [{',': -1234.5}, {'.': -2.5}, {'.': 1234.0, ',': 1.234}, {}]
    """
    if len(cell) > LONGEST_NUMBER:
        return {}
    cell = _UNIT.sub("", cell.strip().strip("\"'\ufeff\u200b\x00\x1a").translate(_PLAIN), count=1)
    for pattern, rewrite in _REWRITES:
        cell = pattern.sub(rewrite, cell)
    return {
        mark: float(cell.replace(group, "").replace(",", "."))
        for mark, group in (".,", ",.")
        if _NUMBERS[mark].fullmatch(cell)
    }


def kind_of(cell: str) -> Kind:
    if _NUMBERS["."].fullmatch(cell):
        return Kind.NUMBER
    if _MISSING.fullmatch(cell):
        return Kind.MISSING
    if len(cell) > LONGEST_NUMBER or not DIGIT.search(cell):
        return Kind.TEXT
    if readings(cell):
        return Kind.NUMBER
    return Kind.FLAWED if _FLAWED.fullmatch(cell) else Kind.TEXT


def count_values(cells: list[str]) -> int:
    """How many cells are numbers, flawed ones included."""
    return sum(kind_of(cell) in (Kind.NUMBER, Kind.FLAWED) for cell in cells)
