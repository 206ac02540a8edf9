"""How people spell one cell. The patterns suit both Python's `re` and Arrow's RE2."""

import re
from collections.abc import Iterable
from enum import Enum

MARK_NAMES = {".": "point", ",": "comma"}


def _number_pattern(mark: str, group: str) -> str:
    whole = f"[0-9]+|[1-9][0-9]{{0,2}}(?:[{group}][0-9]{{3}})+"
    return f"^[-+]?(?:(?:{whole})(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][-+]?[0-9]+)?$"


# By decimal mark. Whole numbers match both, and so do 1,234 and 1.234.
NUMBER_PATTERNS = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_NUMBERS = {mark: re.compile(pattern) for mark, pattern in NUMBER_PATTERNS.items()}
_NUMBER = re.compile("|".join(NUMBER_PATTERNS.values()))
_MISSING = re.compile(
    r"[-–—.?*_ ]*|[-+]?nan|<?na>?|n[./]?[ad]\.?|k\.a\.|null|none|nil|nat|missing|\\n"
    r"|#[a-z/0]+[!?]|#n/?[av]",
    re.IGNORECASE,
)
INFINITE = re.compile(r"[-+]?(inf|infinity|∞)", re.IGNORECASE)
_DIGIT = re.compile(r"\d")
_PLAIN = str.maketrans("０１２３４５６７８９．，＋－−–‐‑", "0123456789.,+-----")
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
    MISSING = "missing"
    TEXT = "text"


def tidy(cell: str) -> str:
    """A number's plain spelling, with its decimal mark left as it was.

    >>> [tidy(cell) for cell in ("−1 234,5", "(2.5)", "7-", "12 %")]
    ['-1234,5', '-2.5', '-7', '12']
    """
    if len(cell) > LONGEST_NUMBER:
        return cell.strip()
    cell = _UNIT.sub("", cell.strip().strip("\"'\ufeff\u200b\x00\x1a").translate(_PLAIN), count=1)
    for pattern, rewrite in _REWRITES:
        cell = pattern.sub(rewrite, cell)
    return cell


def is_missing(cell: str) -> bool:
    return bool(_MISSING.fullmatch(cell.strip()))


def kind_of(cell: str) -> Kind:
    if _NUMBER.match(cell):
        return Kind.NUMBER
    if is_missing(cell):
        return Kind.MISSING
    if INFINITE.fullmatch(cell) or (_DIGIT.search(cell) and _NUMBER.match(tidy(cell))):
        return Kind.NUMBER
    return Kind.TEXT


def proven_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks of those cells that can be read in only one way."""
    marks = set()
    for cell in cells:
        plain = cell if _NUMBER.match(cell) else tidy(cell)
        fitting = [mark for mark, pattern in _NUMBERS.items() if pattern.match(plain)]
        if len(fitting) == 1:
            marks.add(fitting[0])
    return marks
