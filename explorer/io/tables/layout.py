"""Where a table starts among titles, notes, headers and units."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from explorer.io.tables.spelling import Kind, kind_of

Row = Sequence[str]

# The layout is judged from this many rows that are not blank.
HEAD_ROWS = 200
# Export details above a header may hold numbers, but only on a few rows.
MOST_NUMERIC_DETAILS = 5
COMMENT = re.compile(r"\s*(#+\s|#+$|%\s|//|```)")
_UNIT = re.compile(
    r"[-=:_ ]*|[(\[<].*[)\]>]|°.?|[%‰$€£]|units?|deg ?[cf]?|eur|usd|gbp|pp[mb]|sec|min|hours?|days?"
    r"|[kcdmnµμ]?(m|g|s|l|h|v|w|wh|hz|pa|bar|mol)[23²³]?(/\w{1,3})?",
    re.IGNORECASE,
)
_YEAR = re.compile(r"(19|20)\d\d")


@dataclass(frozen=True)
class Layout:
    """Rows count from the top of the head. The body begins at `start`."""

    header: Row
    header_row: int | None
    start: int
    width: int


class Head:
    """The first rows of a table. With `blanks`, an empty cell leaves no trace in its row."""

    def __init__(self, rows: Sequence[Row], blanks: bool = False) -> None:
        self.rows = [[cell.strip() for cell in row] for row in rows]
        self.blanks = blanks
        self.kinds = [[kind_of(cell) for cell in row] for row in self.rows]
        counts = [
            0 if row and COMMENT.match(row[0] + " ") else kinds.count(Kind.NUMBER)
            for row, kinds in zip(self.rows, self.kinds, strict=True)
        ]
        self.numbers_a_row = min(2, max(counts, default=0))
        rich = [at for at, count in enumerate(counts) if count >= self.numbers_a_row]
        widths = Counter(len(self.rows[at]) for at in rich)
        self.width = max(widths, key=lambda width: widths[width], default=0)
        self.typical = [at for at in rich if len(self.rows[at]) == self.width]
        columns = list(zip(*(self.kinds[at] for at in self.typical), strict=True))
        self.numeric = [
            position
            for position, kinds in enumerate(columns)
            if kinds.count(Kind.NUMBER) >= max(1, kinds.count(Kind.TEXT))
        ]
        self.texts = sum(kinds.count(Kind.TEXT) for kinds in columns)
        self._has_numbers = [count > 0 for count in counts]

    def plausibility(self) -> tuple[int, ...]:
        """Larger when the rows were split at the right separator."""
        fitting = sum(len(row) == self.width for row in self.rows)
        return self.width > 1, self.numbers_a_row, len(self.typical), fitting, -self.texts

    def layout(self) -> Layout:
        data = [at for at in range(len(self.rows)) if self._is_data(at)]
        header_row = self._header_row(data)
        if header_row is None:
            start = data[0] if data else 0
            # Rows with gaps or slips are rows too: they are counted or reported, never skipped.
            while start and self._is_flawed_data(start - 1):
                start -= 1
            return Layout([], None, start, self.width)
        header, start = self._aligned(header_row), header_row + 1
        if start < len(self.rows) and self._is_units(start):
            start += 1
        spare = all(not any(self.rows[at][len(header) :]) for at in self.typical)
        return Layout(header, header_row, start, max(len(header), self.width if spare else 0))

    def _header_row(self, data: list[int]) -> int | None:
        if not data:
            return next((at for at in range(len(self.rows)) if self._is_header(at)), None)
        above = [at for at in range(data[0]) if self._is_header(at)]
        proper = [at for at in above if not self._is_units(at)] or above
        # A title that happens to hold the separator is narrower than the table.
        whole = [at for at in proper if len(self._aligned(at)) >= self.width]
        if whole or (proper and proper[-1] == data[0] - 1):
            return proper[-1] if proper[-1] == data[0] - 1 else whole[-1]
        last_detail = data[min(MOST_NUMERIC_DETAILS, len(data) // 2)]
        below = (at for at in range(data[0], last_detail) if self._is_header(at))
        numbered = (at for at in (data[0] - 1, data[0]) if at >= 0 and self._is_numbered(at, data))
        return next(below, next(numbered, None))

    def _tally(self, kinds: Sequence[Kind]) -> Counter[Kind]:
        return Counter(kinds[at] for at in self.numeric or range(self.width) if at < len(kinds))

    def _is_data(self, at: int) -> bool:
        if not self._has_numbers[at] or (self.blanks and len(self.rows[at]) != self.width):
            return False
        tally = self._tally(self.kinds[at])
        return tally[Kind.NUMBER] > tally[Kind.TEXT]

    def _is_flawed_data(self, at: int) -> bool:
        tally = self._tally(self.kinds[at])
        filled = len(self.rows[at]) == self.width and all(self.rows[at])
        return filled and (self._has_numbers[at] or not tally[Kind.TEXT])

    def _is_header(self, at: int) -> bool:
        row = self._aligned(at)
        if not row or row[0].endswith(":") or (self.blanks and len(row) != self.width):
            return False
        tally = self._tally([kind_of(cell) for cell in row])
        # pandas leaves the name of its index blank.
        indexed = len(row) == self.width and not row[0] and all(row[1:])
        needed = 1 if indexed or len(self.numeric) == 1 else 2
        named = indexed or sum(map(bool, row)) >= min(2, self.width)
        return named and tally[Kind.TEXT] >= max(needed, tally[Kind.NUMBER] + 1)

    def _is_units(self, at: int) -> bool:
        row = self.rows[at]
        cells = [row[position] for position in self.numeric if position < len(row)]
        repeated = len(cells) > 1 and len(set(cells)) == 1 and kind_of(cells[0]) is Kind.TEXT
        return any(cells) and (repeated or all(_UNIT.fullmatch(cell) for cell in cells))

    def _is_numbered(self, at: int, data: list[int]) -> bool:
        """A header of years, or pandas's 0, 1, 2, above columns that look nothing like it."""
        row = self.rows[at]
        positions = [p for p in self.numeric if p < len(row) and row[p].isdecimal()]
        names = [row[position] for position in positions]
        below = [cell for other in data if other > at for cell in self._cells(other, positions)]
        if len(set(names)) < max(2, self._tally(self.kinds[at])[Kind.NUMBER]) or len(below) < 6:
            return False
        if names == [str(number) for number in range(len(names))]:
            return not row[0] or all(len(cell) > 4 and not cell.isdecimal() for cell in below)
        return all(map(_YEAR.fullmatch, names)) and not any(map(_YEAR.fullmatch, below))

    def _cells(self, at: int, positions: list[int]) -> list[str]:
        row = self.rows[at]
        return [row[position] for position in positions if position < len(row) and row[position]]

    def _aligned(self, at: int) -> list[str]:
        """The row as a header: NumPy starts one with #, and R does not name its row labels."""
        row = list(self.rows[at])
        if row and self.blanks and row[0] in ("#", "%") and len(row) > self.width:
            del row[0]
        elif row and len(row[0]) > 1:
            row[0] = row[0].removeprefix("#")
        if len(row) == self.width - 1 > 1 and self._has_row_labels():
            row.insert(0, "")
        return row

    def _has_row_labels(self) -> bool:
        if not any(self.rows[at][-1] for at in self.typical):
            return False
        labels = [self.rows[at][0] for at in self.typical]
        if 0 not in self.numeric:
            return len(set(labels)) == len(labels)
        whole = all(label.isdecimal() and len(label) < 10 for label in labels)
        rising = whole and all(int(a) < int(b) for a, b in pairwise(labels))
        # Rows such as 1,5,2 may instead be a decimal comma among commas.
        fractions = any(not cell.isdecimal() for at in self.typical for cell in self.rows[at][1:2])
        return rising and (self.blanks or fractions)


def layout_notes(layout: Layout, rows: Sequence[Row], lines: Sequence[int], unit: str) -> list[str]:
    """What the user should be told. `lines` numbers the rows, and `unit` is "line" or "row"."""
    notes = []
    skipped = [lines[at] for at in range(layout.start) if at != layout.header_row and any(rows[at])]
    if skipped:
        notes.append(f"Skipped above the data: {listed(unit, skipped)}.")
    if layout.header_row is None:
        notes.append("No header was found, so the columns are named by letter.")
    elif any(kind_of(name) is Kind.NUMBER for name in layout.header):
        notes.append(f"The numbers on {unit} {lines[layout.header_row]:,} were read as names.")
    return notes


def listed(unit: str, numbers: Sequence[int], most: int = 5) -> str:
    """
    >>> listed("line", [4]), listed("row", range(1, 9))
    ('line 4', 'rows 1, 2, 3, 4, 5 and 3 more')
    """
    shown = ", ".join(str(number) for number in numbers[:most])
    more = f" and {len(numbers) - most:,} more" if len(numbers) > most else ""
    return f"{unit}{'s' if len(numbers) > 1 else ''} {shown}{more}"
