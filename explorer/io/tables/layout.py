"""Which of a file's first rows names the columns. Where that is not evident, the user is asked."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from explorer.core.checks import InputError, quoted
from explorer.core.types import Ints
from explorer.io.names import column_names
from explorer.io.tables.questions import Answer, Options, Question, skip_or_keep, spans
from explorer.io.tables.spelling import Kind, count_values, kind_of
from explorer.io.tables.table import Column, Fate, Row, Table

BLANK = " "
# The layout is judged from this many rows that are not blank.
HEAD_ROWS = 200
# A row of words below more rows of numbers than this heads a second table, not the first.
MOST_NUMERIC_DETAILS = 5
_UNIT = re.compile(
    r"[-=:_ ]*|[(\[<].*[)\]>]|°.?|[%‰$€£]|units?|deg ?[cf]?|eur|usd|gbp|pp[mb]|sec|min|hours?|days?"
    r"|[kcdmnµμ]?(m|g|s|l|h|v|w|wh|hz|pa|bar|mol)[23²³]?(/\w{1,3})?",
    re.IGNORECASE,
)
_YEAR = re.compile(r"(19|20)\d\d")


class NoRows(InputError):
    """A workbook may still have a table on another sheet."""


@dataclass(frozen=True)
class Layout:
    """The body begins on line `start`, below the rows in `aside`."""

    names: list[str]
    start: int
    aside: list[tuple[Row, Fate]]
    doubts: list[Question]
    suspects: list[Question]
    notes: list[str]

    def table(
        self,
        columns: list[Column],
        lines: Ints,
        options: Options,
        aside: Sequence[tuple[Row, Fate]] = (),
        doubts: Sequence[Question] = (),
        separator: str = "",
    ) -> Table:
        """The table of this body, which may add rows aside and doubts of its own."""
        aside, doubts = [*self.aside, *aside], [*self.doubts, *doubts]
        return Table(columns, lines, options, separator, aside, doubts, self.suspects, self.notes)


class Head:
    """The first rows of a table, and the shape that most of them have."""

    def __init__(self, rows: Sequence[Row], separator: str = "") -> None:
        self.rows, self.separator = rows, separator
        self.kinds = [[] if row.comment else list(map(kind_of, row.cells)) for row in rows]
        counts = [kinds.count(Kind.NUMBER) for kinds in self.kinds]
        self.needed = min(2, max(counts, default=0))
        rich = [kinds for kinds, n in zip(self.kinds, counts, strict=True) if n >= self.needed]
        widths = Counter(map(len, rich))
        self.width = max(widths, key=widths.__getitem__, default=0)
        self.typical = [kinds for kinds in rich if len(kinds) == self.width]
        columns = list(zip(*self.typical, strict=True))
        self.numeric = [
            position
            for position, kinds in enumerate(columns)
            if kinds.count(Kind.NUMBER) >= max(1, kinds.count(Kind.TEXT))
        ]
        self.data = [at for at, count in enumerate(counts) if count and self._is_data(at)]

    @property
    def plain(self) -> bool:
        """One row above even rows of numbers, so that more rows would tell no more."""
        even = all(len(kinds) == self.width for kinds in self.kinds)
        return even and self.needed == 2 and self.data == list(range(1, len(self.rows)))

    def plausibility(self) -> tuple[int, ...]:
        """Larger when the rows were split at the right separator."""
        fitting = sum(len(row.cells) == self.width for row in self.rows)
        words = sum(kinds.count(Kind.TEXT) + kinds.count(Kind.FLAWED) for kinds in self.typical)
        return self.width > 1, self.needed, len(self.typical), fitting, -words

    def layout(self, options: Options) -> Layout:
        """With a line for `options.header`, the rows must begin there."""
        rows, unit, notes = self.rows, "line" if self.separator else "row", []
        if isinstance(options.header, int):
            if not rows or rows[0].line != options.header:
                raise NoRows(f"There is no header on {unit} {options.header:,}: it is empty.")
            if options.header > 1:
                notes.append(f"Left out above the header: {spans(range(1, options.header))}.")
            at: int | None = 0
        else:
            at = None if options.header else self._header()
        if at is None:
            valued = (i for i, row in enumerate(rows) if self.kinds[i] and count_values(row.cells))
            names, width, start = [], self.width, next(valued, 0)
            notes.append("There is no header, so the columns are named by letter.")
        else:
            names, start = self._names(at), at + 1
            if start < len(rows) and self._is_units(start):
                start += 1
            spare = not any(any(rows[other].cells[len(names) :]) for other in self.data)
            width = max(len(names), self.width if spare else 0)
        if start >= len(rows) or (not self.data and rows[-1].comment):
            comments = ", only comments or rules" if rows and rows[-1].comment else ""
            raise NoRows(f"The table has no rows of data{comments}.")
        aside = [(rows[i], Fate.HEADER if i == at else Fate.WORDS) for i in range(start)]
        doubts = self._hidden_header(start, unit) if at is None and not options.header else []
        suspects = self._second_header(names, start, unit, options) if names else []
        return Layout(column_names(names, width), rows[start].line, aside, doubts, suspects, notes)

    def _header(self) -> int | None:
        first = self.data[0] if self.data else len(self.rows)
        above = [at for at in range(first) if not self.rows[at].comment and self._is_header(at)]
        if not self.data:
            return above[0] if above else None
        # A title that happens to hold the separator is narrower than the table.
        fitting = [at for at in above if len(self._names(at)) >= self.width or at == first - 1]
        if len(fitting) > 1:
            fitting.sort(key=lambda at: (not self._is_units(at), not self._has_values(at)))
        if fitting:
            return fitting[-1]
        if first and self.rows[first - 1].comment and self._is_header(first - 1):
            return first - 1
        # pandas numbers unnamed columns, and leaves the name of its index blank.
        counting = ["", *map(str, range(max(2, self.width - 1)))]
        return next((at for at in range(first + 1) if self.rows[at].cells == counting), None)

    def _hidden_header(self, start: int, unit: str) -> list[Question]:
        """Names may be numbers, or stand below export details that look like data."""
        last = self.data[: MOST_NUMERIC_DETAILS + 1][-1] if self.data else 0
        found = [at for at in range(start, last) if self.kinds[at] and self._is_header(at)]
        row, kinds = self.rows[start], self.kinds[start]
        wordy = len(kinds) == self.width and Kind.TEXT in kinds
        flawed = len(kinds) == self.width and self._tally(start)[Kind.FLAWED] > 1
        if found:
            row = self.rows[found[0]]
        elif not (self.data and (wordy or flawed or self._is_numbered(start))):
            return []
        return [
            Question(
                f"{unit.title()} {row.line:,}, {quoted(row.shown)}, may be names or data.",
                [row.line],
                Answer("It names the columns", "header", row.line),
                Answer("It is data", "header", "none"),
            )
        ]

    def _second_header(
        self, names: list[str], at: int, unit: str, options: Options
    ) -> list[Question]:
        """One sign is common in a first row of data, but two are not."""
        row, below = self.rows[at], [self.rows[other] for other in self.data if other > at]
        named = [names[position] for position in self.numeric if 0 < position < len(names)]
        unlabelled = not row.cells[0] and all(other.cells[0] for other in below)
        names_repeat = len({names[0], *named} - {""}) < len(named) + bool(names[0])
        # Names that repeat need a second row to tell them apart, unless that was just skipped.
        expected = names_repeat and row.line - 1 not in options.skip
        signs = [
            names_repeat,
            self._tally(at)[Kind.TEXT] > 0,
            unlabelled,
            0 not in self.numeric and (unlabelled or expected or row.cells[0] == names[0]),
            any(map(_YEAR.fullmatch, row.cells)) and self._is_numbered(at),
        ]
        if not (any(signs) and below and options.unanswered([row.line])):
            return []
        text = f"{unit.title()} {row.line:,}, {quoted(row.shown)}, may be a second row of names."
        doubtful = sum(signs) + self._is_numbered(at) > 1
        return [skip_or_keep(text, [row.line], "It is a point")] if doubtful else []

    def _tally(self, at: int, names: Sequence[str] = ()) -> Counter[Kind]:
        kinds = list(map(kind_of, names)) or self.kinds[at]
        return Counter(kinds[p] for p in self.numeric or range(self.width) if p < len(kinds))

    def _has_values(self, at: int) -> bool:
        return count_values(self._numeric_cells(at)) > 0

    def _is_data(self, at: int) -> bool:
        kinds = self.kinds[at]
        if self.separator == BLANK and len(kinds) != self.width:
            return False
        kinds = [kinds[position] for position in self.numeric if position < len(kinds)]
        count = kinds.count(Kind.NUMBER)
        return count >= max(self.needed, kinds.count(Kind.TEXT) + 1, len(self.numeric) / 2)

    def _is_header(self, at: int) -> bool:
        names = self._names(at)
        exact = self.separator == BLANK or self.rows[at].comment
        if names[0].endswith(":") or "=" in names or (exact and len(names) != self.width):
            return False
        tally = self._tally(at, names)
        indexed = len(names) == self.width and not names[0] and all(names[1:])
        needed = 1 if indexed or len(self.numeric) == 1 else 2
        named = indexed or sum(map(bool, names)) >= min(2, self.width)
        wordy = tally[Kind.TEXT] + tally[Kind.FLAWED] >= needed
        return named and wordy and tally[Kind.TEXT] > tally[Kind.NUMBER]

    def _is_units(self, at: int) -> bool:
        if not self.kinds[at] or at in self.data:
            return False
        cells = self._numeric_cells(at)
        return (
            bool(cells)
            and not count_values(cells)
            and (all(map(_UNIT.fullmatch, cells)) or (len(cells) > 1 and len(set(cells)) == 1))
        )

    def _is_numbered(self, at: int) -> bool:
        """Such as 0, 1, 2, or rising whole numbers above columns that look nothing like them."""
        cells = self._numeric_cells(at)
        if len(cells) < 2 or not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
            return False
        numbers = list(map(int, cells))
        below = [cell for other in self.data if other > at for cell in self._numeric_cells(other)]
        like = _YEAR.fullmatch if all(map(_YEAR.fullmatch, cells)) else str.isdecimal
        odd = len(below) >= 6 and not any(like(cell.lstrip("-")) for cell in below)
        rising = all(a < b for a, b in pairwise(numbers))
        return numbers == list(range(len(numbers))) or (odd and (rising or like != str.isdecimal))

    def _numeric_cells(self, at: int) -> list[str]:
        cells = self.rows[at].cells
        return [cells[p] for p in self.numeric if p < len(cells) and cells[p]]

    def _names(self, at: int) -> list[str]:
        """The row as a header: NumPy's is a comment, and R's does not name its row labels."""
        row = self.rows[at]
        names = [row.cells[0].removeprefix("#") or row.cells[0], *row.cells[1:]]
        if row.comment or (self.separator == BLANK and len(names) != self.width):
            gaps = (r"\s*[,;\t]\s*", r"\s{2,}", r"\s+") if row.comment else (r"\s{2,}|\t",)
            splits = (re.split(gap, row.text.strip().lstrip("#% \t")) for gap in gaps)
            names = next((split for split in splits if len(split) == self.width), names)
        if len(names) == self.width - 1 > 1 and not row.comment and self._has_row_labels():
            return ["", *names]
        return names

    def _has_row_labels(self) -> bool:
        rows = [self.rows[at].cells for at in self.data]
        if not any(cells[-1] for cells in rows):
            return False
        labels = [cells[0] for cells in rows]
        if 0 not in self.numeric:
            return self.separator == BLANK or len(set(labels)) == len(labels)
        whole = all(label.isdecimal() and len(label) < 10 for label in labels)
        rising = whole and all(int(a) < int(b) for a, b in pairwise(labels))
        # Rows such as 1,5,2 may instead be a decimal comma among commas.
        fractions = any(not cell.isdecimal() for cells in rows for cell in cells[1:2])
        return rising and (self.separator == BLANK or fractions)
