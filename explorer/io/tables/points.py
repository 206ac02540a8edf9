"""Two columns of a table as points, with an account of every row. No guess changes the points."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.core.checks import InputError, check_point_count, quoted
from explorer.core.immutable import Immutable
from explorer.core.types import Bools, Floats, Ints
from explorer.io.names import clean_name
from explorer.io.tables.choice import choose_columns, find_column, numeric_column
from explorer.io.tables.numbers import Numbers, read_numbers
from explorer.io.tables.questions import Answer, Question, skip_or_keep
from explorer.io.tables.spelling import count_values
from explorer.io.tables.table import Fate, Table, as_mask, holding
from explorer.io.tables.totals import summary_rows

_WORD = re.compile(r"[^\W\d_]{3}")
_NOTED = (Fate.MISSING, Fate.TOTAL, Fate.CHOICE, Fate.WORDS, Fate.FACTOR)


@dataclass(frozen=True, eq=False)
class PointTable(Immutable):
    """Points read from a file, each with its line there, and its label and group if asked for.

    `dropped` counts rows that lack a value; `notes` name them, and all else that was skipped.
    """

    points: Floats
    columns: tuple[str, str]
    dropped: int
    notes: tuple[str, ...]
    table: Table
    rows: Bools
    label: str | None = None
    group: str | None = None

    def __repr__(self) -> str:
        return f"PointTable({len(self.points):,} points, {self.columns}, notes={self.notes})"

    @property
    def lines(self) -> Ints:
        return self.table.lines[self.rows]

    @property
    def labels(self) -> tuple[str, ...] | None:
        return None if self.label is None else self.texts(self.label)

    @property
    def groups(self) -> tuple[str, ...] | None:
        return None if self.group is None else self.texts(self.group)

    def numbers(self, column: str | int) -> Floats:
        """Another column's value for each point; NaN where it has none."""
        found = read_numbers(self.table, numeric_column(self.table, column))
        for question in found.questions(self.table, self.rows):
            raise question
        return found.values[self.rows]

    def texts(self, column: str | int) -> tuple[str, ...]:
        """Another column's cell for each point, as one line of text."""
        cells = find_column(self.table, column).cells() or [""] * len(self.rows)
        return tuple(clean_name(cells[row]) for row in np.flatnonzero(self.rows).tolist())


class Account:
    """What becomes of each row with these columns, and what must be answered first."""

    def __init__(self, table: Table, columns: Sequence[str | int] | None) -> None:
        self.table, self.chosen = table, choose_columns(table, columns)
        x, y = self.read = [read_numbers(table, column) for column in self.chosen]
        skip = table.among(table.options.skip)
        x.values[skip] = y.values[skip] = np.nan
        self.values = np.array([x.values, y.values]).T
        usable = ~(np.isnan(x.values) | np.isnan(y.values))
        self.questions = list(table.doubts)
        self.questions += [q for q in table.suspects if (table.among(q.lines) & usable).any()]
        self.fates = {Fate.CHOICE: skip}
        if not (usable | skip).all():
            self._sort_gaps(x, y, usable)
        open_rows = ~(skip | self.fates.get(Fate.WORDS, skip))
        self.questions += x.questions(table, open_rows) + y.questions(table, open_rows)
        total = self.fates[Fate.TOTAL] = self._totals(usable)
        self.fates[Fate.POINT] = usable & ~total

    def _sort_gaps(self, x: Numbers, y: Numbers, usable: Bools) -> None:
        """Rows that are no points are blank, or notes around the data, or lack a value."""
        table, gaps = self.table, ~usable & ~self.fates[Fate.CHOICE]
        empty = gaps & np.isnan(x.values) & np.isnan(y.values)
        after = np.logical_or.accumulate(usable)
        inside = after & np.logical_or.accumulate(usable[::-1])[::-1]
        words = empty & ~inside & (x.words | y.words)
        for row in x.faults.keys() | y.faults.keys():
            # A footnote may hold digits, but is one cell of prose.
            cells = [
                found.column.cell(row) for found in (x, y) if words[row] and row in found.faults
            ]
            words[row] &= len(cells) == 1 and bool(_WORD.search(cells[0]))
        for row in np.flatnonzero(gaps & x.words & y.words).tolist():
            if all(column.cell(row).casefold() == column.name.casefold() for column in self.chosen):
                words[row] = True
            elif inside[row] and not self.questions:
                self._ask_if_second_table(row)
        # A typed file has no layout, so each of its rows is a record.
        blank = empty & bool(table.separator or table.sheet)
        for column in table.columns:
            if column.text is not None and blank.any():
                blank &= ~as_mask(holding(column.text, r"\S"))
            if column.numbers is not None:
                blank &= np.isnan(column.numbers)
        self.fates |= {Fate.WORDS: words, Fate.BLANK: blank, Fate.MISSING: gaps & ~words & ~blank}

    def _ask_if_second_table(self, row: int) -> None:
        cells = [column.cell(row) for column in self.table.columns if column.numeric]
        if all(cells) and len(set(cells)) == len(cells) and not count_values(cells):
            line, last = self.table.lines[[row, -1]].tolist()
            text = f"{self.table.place(row)}, {quoted(', '.join(cells))}, may head a second table."
            self.questions.append(
                Question(
                    text,
                    [line],
                    Answer("Use the first table", "skip", list(range(line, last + 1))),
                    Answer("Use the second", "header", line),
                    Answer("Use both", "skip", [line]),
                )
            )

    def _totals(self, usable: Bools) -> Bools:
        table = self.table
        judged = usable & ~table.among(table.options.keep)
        proven, doubtful = summary_rows(table, self.chosen, self.values, judged)
        if doubtful:
            cells = ", ".join(column.cell(doubtful[0]) for column in table.columns[:9])
            text = f"{table.place(doubtful[0])}, {quoted(cells)}, may sum up other rows."
            lines = table.lines[doubtful].tolist()
            self.questions.append(skip_or_keep(text, lines, "Keep as data"))
        return table.among(table.lines[proven].tolist())

    def lines(self, fate: Fate) -> list[int]:
        """The lines with this fate, in the body and aside."""
        found = self.table.lines[self.fates[fate]].tolist() if fate in self.fates else []
        found += [row.line for row, other in self.table.aside if other is fate]
        if fate is Fate.CHOICE:
            # Lines that were skipped above the body never became rows.
            found += [line for line in self.table.options.skip if line < self.table.lines[0]]
        return sorted(set(found))

    def _check_answers(self) -> None:
        table, options = self.table, self.table.options
        last = max([*table.lines[-1:].tolist(), *(row.line for row, _ in table.aside)])
        if (line := max(options.skip | options.keep, default=0)) > last:
            raise InputError(f"There is no {table.unit} {line:,}: the table ends at {last:,}.")
        for row, fate in table.aside:
            if row.line in options.keep and fate is not Fate.FACTOR:
                raise InputError(
                    f"{table.unit.title()} {row.line:,} cannot be kept: it is no row of the table "
                    "under its header. Choose another header, or none."
                )

    def points(self, label: str | int | None = None, group: str | int | None = None) -> PointTable:
        table, rows = self.table, self.fates[Fate.POINT]
        x, y = (column.name for column in self.chosen)
        if self.questions:
            raise self.questions[0]
        self._check_answers()
        if not rows.any():
            raise InputError(f"No row has a number in both {quoted(x)} and {quoted(y)}.")
        check_point_count(int(np.count_nonzero(rows)))
        left_out = {fate: lines for fate in _NOTED if (lines := self.lines(fate))}
        notes = [f"{fate}: {table.places(lines)}." for fate, lines in left_out.items()]
        notes += [*self.read[0].notes, *self.read[1].notes, *table.notes]
        names = (None if key is None else find_column(table, key).name for key in (label, group))
        points = np.column_stack([found.values[rows] for found in self.read])
        dropped = len(left_out.get(Fate.MISSING, ()))
        return PointTable(points, (x, y), dropped, tuple(notes), table, rows, *names)


def account_of(table: Table, columns: Sequence[str | int] | None) -> Account:
    """A doubt about the layout may be why the columns cannot be found, so it is asked first."""
    try:
        return Account(table, columns)
    except InputError:
        if table.doubts:
            raise table.doubts[0] from None
        raise


def table_points(
    table: Table,
    columns: Sequence[str | int] | None = None,
    label: str | int | None = None,
    group: str | int | None = None,
) -> PointTable:
    return account_of(table, columns).points(label, group)
