"""One column of cells as numbers. A cell that could mean two things is never guessed silently."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.core.checks import MAX_COORDINATE, InputError, quoted
from explorer.core.types import Bools, Floats, Ints
from explorer.io.tables.spelling import (
    INFINITE,
    MARK_NAMES,
    NUMBER_PATTERNS,
    is_missing,
    proven_marks,
    tidy,
)
from explorer.io.tables.table import Column, Table, as_mask, as_numbers

_OTHER_MARK = {".": ",", ",": "."}
_LETTER = re.compile(r"[^\W\d_]")


@dataclass(frozen=True, eq=False)
class Numbers:
    """`values` is NaN where a cell is empty, says NA or holds other text, which `words` marks."""

    values: Floats
    words: Bools
    notes: tuple[str, ...] = ()


def read_numbers(table: Table, column: Column, decimal: str | None) -> Numbers:
    if column.text is None:
        assert column.numbers is not None
        numbers = Numbers(column.numbers, np.zeros(len(column.numbers), dtype=bool))
    else:
        numbers = _TextReader(table, column, decimal).read()
        if column.numbers is not None:
            np.copyto(numbers.values, column.numbers, where=~np.isnan(column.numbers))
    huge = np.flatnonzero(np.abs(numbers.values) > MAX_COORDINATE)
    if len(huge):
        row = int(huge[0])
        raise cell_error(
            table,
            column,
            row,
            f"is too large: values must be finite and at most {MAX_COORDINATE:g} in size. "
            "Correct it, or write NA to drop the row",
            column.cell(row) or numbers.values[row],
        )
    return numbers


def cell_error(
    table: Table, column: Column, row: int, problem: str, value: object = None
) -> InputError:
    shown = quoted(column.cell(row) if value is None else value)
    return InputError(f"{table.place(row)}, column {quoted(column.name)}: {shown} {problem}.")


def _matching(cells: pa.Array, pattern: str) -> Bools:
    return as_mask(pc.match_substring_regex(cells, pattern))


class _TextReader:
    def __init__(self, table: Table, column: Column, decimal: str | None) -> None:
        self.table, self.column, self.decimal = table, column, decimal
        self.notes: list[str] = []

    def read(self) -> Numbers:
        assert self.column.text is not None
        cells = self.column.text.combine_chunks()
        words = np.zeros(len(cells), dtype=bool)
        values = self._read_plain(cells)
        if values is None:
            values = np.full(len(cells), np.nan)
            has_digit = pc.match_substring_regex(cells, r"\p{Nd}")
            spelt = as_mask(has_digit)
            for row, cell in self._listed(cells, pc.invert(has_digit)):
                if INFINITE.fullmatch(tidy(cell)):
                    values[row] = np.inf
                words[row] = not is_missing(cell)
            cells = pc.utf8_trim_whitespace(cells.filter(has_digit))
            plain = self._read_plain(cells)
            values[spelt] = self._read_any(cells, spelt, words) if plain is None else plain
        return Numbers(values, words, tuple(self.notes))

    @staticmethod
    def _listed(cells: pa.Array, flags: pa.Array) -> Iterator[tuple[int, str]]:
        rows = np.flatnonzero(as_mask(flags)).tolist()
        return zip(rows, cells.filter(flags).to_pylist(), strict=True)

    def _read_plain(self, cells: pa.Array) -> Floats | None:
        """The quick route, for cells whose only mark is a decimal mark that is beyond doubt."""
        marks = {self.decimal} if self.decimal else proven_marks(self.column.sample)
        if marks == {","}:
            if pc.any(pc.match_substring(cells, ".")).as_py():
                return None
            cells = pc.replace_substring(cells, ",", ".")
        elif marks != {"."} and pc.any(pc.match_substring(cells, ".")).as_py():
            return None
        try:
            # A failing cast is slow, so a few cells are tried first.
            as_numbers(cells[:20])
            return as_numbers(cells)
        except pa.ArrowInvalid:
            return None

    def _read_any(self, cells: pa.Array, spelt: Bools, words: Bools) -> Floats:
        rows = np.flatnonzero(spelt)
        fits = {mark: _matching(cells, pattern) for mark, pattern in NUMBER_PATTERNS.items()}
        odd = ~(fits["."] | fits[","])
        if odd.any():
            self._check_units(cells, rows)
            flags = pa.array(odd)
            tidied = [
                self._tidied(rows[at], cell, words) for at, cell in self._listed(cells, flags)
            ]
            cells = pc.replace_with_mask(cells, flags, pa.array(tidied, pa.string()))
            fits = {mark: _matching(cells, pattern) for mark, pattern in NUMBER_PATTERNS.items()}
        present = as_mask(cells.is_valid())
        bad = present & ~(fits["."] | fits[","])
        if bad.any():
            raise self._not_a_number(rows[bad.argmax()])
        doubtful = fits["."] & fits[","] & _matching(cells, "[.,]")
        mark = self._mark(fits, doubtful, present, rows)
        misfit = present & ~fits[mark]
        if misfit.any():
            raise self._error(
                rows[misfit.argmax()],
                f"does not fit the decimal {MARK_NAMES[mark]} that this column is read with. "
                "Use one decimal mark throughout",
            )
        cells = pc.replace_substring(cells, _OTHER_MARK[mark], "")
        values = as_numbers(pc.replace_substring(cells, ",", "."))
        if doubtful.any() and not self.decimal:
            self._note_reading(rows, doubtful, values, proven=(fits["."] != fits[","]).any())
        return values

    def _tidied(self, row: int, cell: str, words: Bools) -> str | None:
        """None for a cell that is no value at all: an error code, the header again, a footnote."""
        if is_missing(cell):
            return None
        plain = tidy(cell)
        if _LETTER.search(plain.replace("e", "").replace("E", "")) and (
            cell == self.column.name or self._is_footnote(row)
        ):
            words[row] = True
            return None
        return plain

    def _is_footnote(self, row: int) -> bool:
        """Words alone on one of the last rows."""
        others = (other for other in self.table.columns if other is not self.column)
        return row >= len(self.table.lines) - 10 and not any(
            proven_marks([other.cell(row)])
            or other.cell(row).isdecimal()
            or (other.numbers is not None and not np.isnan(other.numbers[row]))
            for other in others
        )

    def _check_units(self, cells: pa.Array, rows: Ints) -> None:
        percent = _matching(cells, "%")
        bare = ~percent & _matching(cells, r"^[-+.,0-9eE]*[1-9][-+.,0-9eE]*$")
        if percent.any() and bare.any():
            raise self._error(
                rows[percent.argmax()],
                "is a percentage among plain numbers. Write the whole column in one way",
            )
        if percent.any():
            self.notes.append(f"Column {quoted(self.column.name)} is in per cent: 5% is read as 5.")

    def _mark(self, fits: dict[str, Bools], doubtful: Bools, present: Bools, rows: Ints) -> str:
        """The decimal mark, from the option, this column, the other columns or the separator."""
        if self.decimal:
            return self.decimal
        proofs = {mark: int((fits[mark] & ~fits[_OTHER_MARK[mark]]).sum()) for mark in fits}
        if any(proofs.values()) or not doubtful.any():
            return max(proofs, key=lambda mark: proofs[mark])
        others = [other for other in self.table.columns if other.numeric]
        marks = proven_marks(cell for other in others for cell in other.sample)
        if len(marks) == 1:
            return marks.pop()
        row = rows[doubtful.argmax()]
        cell = tidy(self.column.cell(row))
        # 950 beside 1.234 suggests thousands: fixed decimals would have been written 950.000.
        uniform = doubtful.sum() == present.sum()
        separator = self.table.separator
        if "." in cell and not marks and (separator == "," or (uniform and separator != ";")):
            return "."
        raise self._error(
            row,
            f"could mean {re.sub('[.,]', '', cell)} or {cell.replace(',', '.')}. "
            "Set the decimal mark to point or comma (--decimal, or decimal= in Python)",
        )

    def _note_reading(self, rows: Ints, doubtful: Bools, values: Floats, proven: bool) -> None:
        at = int(doubtful.argmax())
        cell = self.column.cell(rows[at])
        grouped = abs(values[at]) >= 1000
        if grouped or not (proven or self.table.separator == ","):
            self.notes.append(
                f"In column {quoted(self.column.name)}, {quoted(cell)} was read as "
                f"{values[at]:g}. If that is wrong, set the decimal mark."
            )

    def _not_a_number(self, row: int) -> InputError:
        return self._error(row, "is not a number. Correct it, or write NA to drop the row")

    def _error(self, row: int, problem: str) -> InputError:
        return cell_error(self.table, self.column, int(row), problem)
