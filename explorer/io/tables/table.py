"""A table as it was found in a file, before two of its columns are chosen."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.core.lazy import lazy
from explorer.core.types import Bools, Floats, Ints
from explorer.io.tables.spelling import Kind, kind_of

SAMPLE_CELLS = 40
LONGEST_NAME = 100
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def as_mask(flags: pa.Array) -> Bools:
    """Arrow's flags in NumPy, with nulls false. Unlike `to_numpy`, this does not load pandas."""
    mask = np.zeros(len(flags), dtype=bool)
    if len(flags):
        mask[np.asarray(np.from_dlpack(pc.indices_nonzero(flags)), np.intp)] = True
    return mask


def as_numbers(cells: pa.Array) -> Floats:
    """Arrow's numbers, or plainly spelt text, as floats with NaN for nulls."""
    numbers = np.full(len(cells), np.nan)
    floats = cells.drop_null().cast(pa.float64(), safe=False)
    if len(floats):
        numbers[as_mask(cells.is_valid()) if cells.null_count else ...] = np.from_dlpack(floats)
    return numbers


@dataclass(frozen=True, eq=False)
class Column:
    """Text files fill `text` and Parquet fills `numbers`; a spreadsheet's cells go to either."""

    name: str
    text: pa.ChunkedArray | None = None
    numbers: Floats | None = None

    def cell(self, row: int) -> str:
        return "" if self.text is None else (self.text[row].as_py() or "").strip()

    @lazy
    def sample(self) -> list[str]:
        """The first few text cells that hold a digit."""
        if self.text is None:
            return []
        for cells in (self.text[: 2 * SAMPLE_CELLS], self.text):
            found = cells.filter(pc.match_substring_regex(cells, r"\p{Nd}"))
            if len(found) >= SAMPLE_CELLS:
                break
        return [cell.strip() for cell in found[:SAMPLE_CELLS].to_pylist()]

    @lazy
    def numeric(self) -> bool:
        """Whether it is a column of numbers. A few bad cells are reported when it is read."""
        stored = 0 if self.numbers is None else np.count_nonzero(~np.isnan(self.numbers))
        count = int(stored) + sum(kind_of(cell) is Kind.NUMBER for cell in self.sample)
        return count > 0 and 2 * count >= len(self.sample)


@dataclass(frozen=True, eq=False)
class Table:
    """`lines` numbers each row as an editor or a spreadsheet does; `notes` say what was skipped."""

    columns: tuple[Column, ...]
    lines: Ints
    separator: str | None = None
    sheet: str | None = None
    notes: tuple[str, ...] = ()

    @property
    def numeric_names(self) -> list[str]:
        return [column.name for column in self.columns if column.numeric]

    def place(self, row: int) -> str:
        return f"{'Line' if self.separator else 'Row'} {self.lines[row]:,}"


def clean_name(name: str) -> str:
    """One line of printable text."""
    name = _COLOUR_CODE.sub("", name[: 4 * LONGEST_NAME])
    name = "".join(char for char in " ".join(name.split()) if char.isprintable())
    return unicodedata.normalize("NFC", name)[:LONGEST_NAME]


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
