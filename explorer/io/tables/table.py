"""A table as it was found in a file, before two of its columns are chosen."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.core.lazy import lazy
from explorer.core.types import Bools, Floats, Ints
from explorer.io.tables.questions import Options, Question, spans
from explorer.io.tables.spelling import DIGIT, Kind, kind_of

SAMPLE_CELLS = 20


def as_mask(flags: pa.Array) -> Bools:
    """Arrow's flags in NumPy, with nulls false. Unlike `to_numpy`, this does not load pandas."""
    mask = np.zeros(len(flags), dtype=bool)
    if len(flags):
        mask[np.asarray(np.from_dlpack(pc.indices_nonzero(flags)), np.intp)] = True
    return mask


def as_numbers(cells: pa.Array) -> Floats:
    """Arrow's numbers, or plainly spelt text, as floats with NaN for nulls."""
    if len(cells) and not cells.null_count:
        return np.array(np.from_dlpack(cells.cast(pa.float64(), safe=False)))
    numbers = np.full(len(cells), np.nan)
    floats = cells.drop_null().cast(pa.float64(), safe=False)
    if len(floats):
        numbers[as_mask(cells.is_valid())] = np.from_dlpack(floats)
    return numbers


def as_strings(cells: Sequence[str | None]) -> pa.Array:
    return pa.array(cells, pa.string())


def holding(cells: pa.Array, pattern: str) -> pa.Array:
    return pc.match_substring_regex(cells, pattern)


class Fate(StrEnum):
    POINT = "Point"
    HEADER = "Column names"
    BLANK = "Blank"
    MISSING = "Dropped for a missing value"
    TOTAL = "Skipped as a total that adds up"
    WORDS = "Skipped as a title, note or rule"
    CHOICE = "Left out by choice"
    FACTOR = "Applied as a factor"
    DOUBT = "In doubt"


class Row(NamedTuple):
    """`text` is the line as it stands in a text file."""

    line: int
    cells: list[str]
    text: str = ""
    comment: bool = False

    @property
    def shown(self) -> str:
        return self.text.strip() or ", ".join(self.cells).strip(", ")


@dataclass(frozen=True, eq=False)
class Column:
    """Text files fill `text`, and typed ones `numbers`; a spreadsheet's cells go to either."""

    name: str
    text: pa.Array | None = None
    numbers: Floats | None = None
    only_words: bool = False

    @classmethod
    def of(cls, name: str, cells: Sequence[object]) -> "Column":
        """From Python's numbers, strings and None."""
        stored = [cell if type(cell) in (float, int) else np.nan for cell in cells]
        numbers = np.array(stored, dtype=np.float64)
        if not np.isnan(numbers).any():
            return cls(name, numbers=numbers)
        text = [None if type(cell) in (float, int) else spelt(cell) or None for cell in cells]
        return cls(name, as_strings(text), numbers)

    def cell(self, row: int) -> str:
        if self.numbers is not None and not np.isnan(self.numbers[row]):
            return spelt(float(self.numbers[row]))
        return "" if self.text is None else (self.text[row].as_py() or "").strip()

    def cells(self, stop: int | None = None) -> list[str]:
        if self.text is not None and self.numbers is None:
            return [(cell or "").strip() for cell in self.text[:stop].to_pylist()]
        count = 0 if self.numbers is None else len(self.numbers[:stop])
        return [self.cell(row) for row in range(count)]

    @lazy
    def sample(self) -> list[str]:
        """The first few text cells that hold a digit."""
        if self.text is None:
            return []
        found = self.text[:SAMPLE_CELLS].to_pylist()
        if not all(cell and DIGIT.search(cell) for cell in found):
            found = self.text.filter(holding(self.text, "[0-9０-９]"))[:SAMPLE_CELLS].to_pylist()
        return [cell.strip() for cell in found]

    @lazy
    def numeric(self) -> bool:
        """Whether it is a column of numbers. A few bad cells are asked about when it is read."""
        if self.only_words:
            return False
        stored = 0 if self.numbers is None else np.count_nonzero(~np.isnan(self.numbers))
        count = int(stored) + sum(kind_of(cell) is Kind.NUMBER for cell in self.sample)
        return count > 0 and 2 * count >= len(self.sample)


@dataclass(frozen=True, eq=False)
class Table:
    """`lines` numbers the columns' rows as an editor or a spreadsheet does.

    `aside` holds the file's other rows. `doubts` are the questions that hold for any columns, and
    `suspects` those that matter only if their lines would be points.
    """

    columns: Sequence[Column]
    lines: Ints
    options: Options
    separator: str = ""
    aside: Sequence[tuple[Row, Fate]] = ()
    doubts: Sequence[Question] = ()
    suspects: Sequence[Question] = ()
    notes: Sequence[str] = ()
    sheet: str | None = None

    @property
    def numeric_names(self) -> list[str]:
        return [column.name for column in self.columns if column.numeric]

    @property
    def unit(self) -> str:
        return "line" if self.separator else "row"

    def place(self, row: int) -> str:
        return f"{self.unit.title()} {self.lines[row]:,}"

    def places(self, lines: Sequence[int]) -> str:
        """Such as "lines 2, 31-33"."""
        return f"{self.unit}{'s' if len(lines) > 1 else ''} {spans(lines)}"

    def among(self, lines: Collection[int]) -> Bools:
        return np.isin(self.lines, list(lines)) if lines else np.zeros(len(self.lines), bool)


def spelt(cell: object) -> str:
    return f"{cell:.15g}" if type(cell) is float else "" if cell is None else str(cell).strip()
