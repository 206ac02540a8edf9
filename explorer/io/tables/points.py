"""Two columns of a table as a cloud, with an account of every row that was left out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from explorer.core.checks import InputError, check_point_count, quoted
from explorer.core.types import Bools, Floats, Ints
from explorer.io.tables.choice import _find, choose_columns
from explorer.io.tables.layout import listed
from explorer.io.tables.numbers import cell_error, read_numbers
from explorer.io.tables.spelling import MARK_NAMES
from explorer.io.tables.table import Column, Table, as_mask

_SUMMARY = re.compile(
    r"((grand |sub ?)?totals?|totale?s?|sum|summe|somme|gesamt|mean|average|avg|median|std|sd"
    r"|std\.? ?dev|min(imum)?|max(imum)?|count):?",
    re.IGNORECASE,
)
MOST_SUMMARY_ROWS = 8


@dataclass(frozen=True, eq=False)
class PointTable:
    """`dropped` counts rows that lack a value; `notes` name them, and all else that was skipped."""

    points: Floats
    columns: tuple[str, str]
    dropped: int
    notes: tuple[str, ...]
    table: Table
    rows: Bools
    decimal: str | None

    @property
    def lines(self) -> Ints:
        """Each point's line in the file."""
        return self.table.lines[self.rows]

    def numbers(self, column: str | int) -> Floats:
        """Another column's value for each point; NaN where it has none."""
        found = _find(self.table, column)
        return read_numbers(self.table, found, self.decimal).values[self.rows]

    def texts(self, column: str) -> tuple[str, ...]:
        """Another column's cell for each point."""
        (found,) = (other for other in self.table.columns if other.name == column)
        return tuple(found.cell(row) for row in np.flatnonzero(self.rows).tolist())


def table_points(
    table: Table, columns: Sequence[str | int] | None = None, decimal: str | None = None
) -> PointTable:
    chosen = choose_columns(table, columns)
    x, y = (read_numbers(table, column, _decimal_mark(decimal)) for column in chosen)
    usable = ~(np.isnan(x.values) | np.isnan(y.values))
    if not usable.any():
        raise InputError(
            f"No row has a number in both {quoted(chosen[0].name)} and {quoted(chosen[1].name)}."
        )
    empty = np.isnan(x.values) & np.isnan(y.values)
    below = ~np.logical_or.accumulate(usable[::-1])[::-1]
    repeated_headers = _repeated_headers(table, chosen[0], x.words & y.words & ~below)
    footer = empty & below & (x.words | y.words) | _summary_rows(table, x.values, y.values, usable)
    skipped = repeated_headers | footer
    usable &= ~skipped
    dropped = ~usable & ~skipped & ~_blank_rows(table, empty)
    check_point_count(int(usable.sum()))
    unit = "line" if table.separator else "row"
    found = {"Dropped for a missing value": dropped, "Skipped as headers, totals or notes": skipped}
    notes = [
        f"{what}: {listed(unit, table.lines[rows].tolist())}."
        for what, rows in found.items()
        if rows.any()
    ]
    return PointTable(
        np.column_stack([x.values[usable], y.values[usable]]),
        (chosen[0].name, chosen[1].name),
        int(dropped.sum()),
        (*notes, *x.notes, *y.notes, *table.notes),
        table,
        usable,
        _decimal_mark(decimal),
    )


def _decimal_mark(decimal: object) -> str | None:
    for mark, name in MARK_NAMES.items():
        if isinstance(decimal, str) and decimal in (mark, name):
            return mark
    if decimal is not None:
        raise InputError(f"decimal must be point, comma, '.' or ',', not {quoted(decimal)}.")
    return None


def _blank_rows(table: Table, suspects: Bools) -> Bools:
    blank = suspects.copy()
    # Parquet has no layout, so each of its rows is a record.
    if not (table.separator or table.sheet):
        blank[:] = False
    for column in table.columns:
        if column.text is not None and blank.any():
            blank &= ~as_mask(pc.match_substring_regex(column.text, r"\S"))
        if column.numbers is not None:
            blank &= np.isnan(column.numbers)
    return blank


def _repeated_headers(table: Table, column: Column, wordy: Bools) -> Bools:
    """Joined files repeat their header. A different one starts a table to keep apart."""
    repeated = np.zeros_like(wordy)
    for row in np.flatnonzero(wordy).tolist():
        repeated[row] = column.cell(row).casefold() == column.name.casefold()
        if not repeated[row] and _is_all_different_words(table, row):
            raise cell_error(
                table,
                column,
                row,
                "seems to head a second table. Keep one table in the file, or write NA for "
                "missing values",
            )
    return repeated


def _is_all_different_words(table: Table, row: int) -> bool:
    cells = [column.cell(row) for column in table.columns if column.numeric]
    return all(cells) and len(set(cells)) == len(cells)


def _summary_rows(table: Table, x: Floats, y: Floats, usable: Bools) -> Bools:
    """The last rows, if they are labelled as totals or the like, or add up the rest."""
    summary = np.zeros_like(usable)
    rows = np.flatnonzero(usable)
    for row in rows[:0:-1][:MOST_SUMMARY_ROWS].tolist():
        if not any(_labels_a_summary(column, row) for column in table.columns):
            break
        summary[row] = True
    if len(rows) > 5 and not summary.any():
        last = np.array([x[rows[-1]], y[rows[-1]]])
        sums = np.array([x[rows[:-1]].sum(), y[rows[:-1]].sum()])
        summary[rows[-1]] = last.all() and np.allclose(last, sums, rtol=1e-6, atol=0)
    return summary


def _labels_a_summary(column: Column, row: int) -> bool:
    """A label that also stands on other rows is a category, not a total."""
    label = column.cell(row)
    return bool(_SUMMARY.fullmatch(label)) and (
        pc.sum(pc.match_substring(column.text, label)).as_py() == 1
    )
