"""One column of cells as numbers. A cell that could mean two things is never guessed silently."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.core.checks import MAX_COORDINATE, quoted
from explorer.core.types import Bools, Floats
from explorer.io.tables.questions import Answer, Question, skip_or_keep
from explorer.io.tables.spelling import DIGIT, MARK_NAMES, Kind, kind_of, readings
from explorer.io.tables.table import SAMPLE_CELLS, Column, Fate, Table, as_mask, as_numbers, holding


@dataclass(eq=False)
class Numbers:
    """`values` is NaN where a cell is no number.

    `words` marks the cells with other text, and `faults` says what is wrong with those of them
    that hold a digit. `doubts` has the question of the decimal mark, if it is open.
    """

    column: Column
    values: Floats
    words: Bools
    faults: dict[int, str] = field(default_factory=dict)
    doubts: list[Question] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def questions(self, table: Table, rows: Bools) -> list[Question]:
        """What must be answered before these rows can be used."""
        faulty = sorted(row for row in self.faults if rows[row])
        if not faulty:
            return self.doubts
        problem = self.faults[faulty[0]]
        lines = table.lines[[row for row in faulty if self.faults[row] == problem]].tolist()
        text = f"{_cell(table, self.column, faulty[0])} {problem}."
        return [*self.doubts, skip_or_keep(text, lines)]


def read_numbers(table: Table, column: Column) -> Numbers:
    count = len(table.lines)
    found = Numbers(column, np.full(count, np.nan), np.zeros(count, dtype=bool))
    if column.text is not None:
        _read_text(found, column.text, table.options.decimal or _decimal_mark(table, found))
    if column.numbers is not None:
        np.copyto(found.values, column.numbers, where=~np.isnan(column.numbers))
    factors = np.ones(count if any(fate is Fate.FACTOR for _, fate in table.aside) else 1)
    for row, fate in table.aside:
        if fate is Fate.FACTOR:
            factors[table.lines > row.line] = float(row.text.split()[0])
    with np.errstate(all="ignore"):
        found.values *= factors
    for at in np.flatnonzero(np.abs(found.values) > MAX_COORDINATE).tolist():
        found.values[at] = np.nan
        found.faults[at] = f"is too large: values must be finite, and at most {MAX_COORDINATE:g}"
    return found


def _cell(table: Table, column: Column, row: int) -> str:
    return f"{table.place(row)}, column {quoted(column.name)}: {quoted(column.cell(row))}"


def _read_text(found: Numbers, cells: pa.Array, mark: str) -> None:
    """Arrow converts the plainly spelt cells, and `readings` the others."""
    if mark == ".":
        with suppress(pa.ArrowInvalid):
            # A failing cast is slow, so a few cells are tried first.
            cells[:SAMPLE_CELLS].cast(pa.float64())
            found.values = as_numbers(cells)
            return
    cells = pc.utf8_trim_whitespace(cells)
    plain = holding(cells, f"^-?[0-9]+([{mark}][0-9]+)?([eE][-+]?[0-9]+)?$")
    found.values[as_mask(plain)] = as_numbers(pc.replace_substring(cells.filter(plain), ",", "."))
    others, read, percent = pc.invert(plain), cache(readings), []
    rows = np.flatnonzero(as_mask(others)).tolist()
    for row, cell in zip(rows, cells.filter(others).to_pylist(), strict=True):
        if mark in (values := read(cell)):
            found.values[row] = values[mark]
            if "%" in cell:
                percent.append(row)
        elif kind_of(cell) is not Kind.MISSING:
            found.words[row] = True
            if values:
                found.faults[row] = f"has no decimal {MARK_NAMES[mark]}. Use one decimal mark"
            elif DIGIT.search(cell):
                found.faults[row] = "is not a number"
    if percent and np.nan_to_num(np.delete(found.values, percent)).any():
        found.faults |= dict.fromkeys(percent, "is a percentage among plain numbers")
    elif percent:
        found.notes.append(f"Column {quoted(found.column.name)} is in per cent: 5% is read as 5.")


def _proofs(cells: Iterable[str]) -> Iterable[str]:
    """The decimal marks of those cells that can be read in only one way."""
    return (next(iter(values)) for values in map(readings, cells) if len(values) == 1)


def _decimal_mark(table: Table, found: Numbers) -> str:
    """From this column, the other columns or the separator; or else the user is asked."""
    column = found.column
    if table.separator == "," and not any("," in cell for cell in column.sample):
        if all("." in cell for cell in column.sample):
            return "."
    elif proofs := Counter(_proofs(column.sample)):
        return proofs.most_common(1)[0][0]
    assert column.text is not None
    marked = holding(column.text, "[.,]")
    rows, cells = np.flatnonzero(as_mask(marked)), column.text.filter(marked)
    unclear = holding(cells, r"^[^0-9.,]*[1-9][0-9]{0,2}[.,][0-9]{3}[^0-9.,]*$")
    if proofs := Counter(_proofs(cells.filter(pc.invert(unclear))[:SAMPLE_CELLS].to_pylist())):
        return proofs.most_common(1)[0][0]
    rows = rows[as_mask(unclear)]
    row = next((int(at) for at in rows[:SAMPLE_CELLS] if readings(column.cell(at))), None)
    if row is None:
        return "."
    cell, others = column.cell(row), (other for other in table.columns if other.numeric)
    values, marks = readings(cell), set(_proofs(c for other in others for c in other.sample))
    # 950 beside 1.234 suggests thousands: fixed decimals would have been written 950.000.
    uniform = all("." in other for other in column.sample) and table.separator != ";"
    if not marks and "." in cell and (table.separator == "," or uniform):
        marks = {"."}
    if len(marks) != 1:
        low, high = sorted(values.values(), key=abs)
        text = f"{_cell(table, column, row)} could mean {high:g} or {low:g}."
        answers = (Answer(f"It is {values[m]:g}", "decimal", n) for m, n in MARK_NAMES.items())
        found.doubts.append(Question(text, [int(table.lines[row])], *answers))
        return "."
    (mark,) = marks
    if table.separator != "," or "," in cell:
        found.notes.append(
            f"In column {quoted(column.name)}, {quoted(cell)} was read as {values[mark]:g}. "
            "If that is wrong, set the decimal mark."
        )
    return mark
