"""Who each point of a cloud is. Every array here has one entry a point, in the cloud's order."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.checks import InputError, quoted
from explorer.core.types import Bools, Ints

MAX_COLUMNS = 12
UNITS = ("line", "row")


@dataclass(frozen=True, eq=False)
class Rows:
    """A point keeps its number for life, and `issued` is the last one given out.

    `lines` places each point in its file, counted in `unit`s, with 0 for none. `columns` holds
    further values by name, as floats or as text; a point added by hand has NaN or "" there.
    `label` and `group` each name one of the columns, or are empty.
    """

    numbers: Ints
    issued: int
    added: Bools
    moved: Bools
    lines: Ints
    unit: str = "line"
    columns: Mapping[str, np.ndarray] = field(default_factory=dict)
    label: str = ""
    group: str = ""

    def __post_init__(self) -> None:
        if len(self.columns) > MAX_COLUMNS:
            raise InputError(f"A cloud may carry at most {MAX_COLUMNS} further columns.")
        for name in filter(None, (self.label, self.group)):
            if name not in self.columns:
                raise InputError(f"The rows have no column {quoted(name)}.")
        for values in self._arrays:
            if values.shape != (len(self),):
                raise InputError(f"Each column needs one value for each of {len(self):,} points.")
            values.flags.writeable = False

    @classmethod
    def numbered(cls, count: int) -> "Rows":
        no = np.zeros(count, bool)
        return cls(np.arange(1, count + 1), count, no, no, np.zeros(count, int))

    @classmethod
    def of_file(
        cls,
        lines: ArrayLike,
        columns: Mapping[str, Any] | None = None,
        label: str = "",
        group: str = "",
        unit: str = "line",
    ) -> "Rows":
        """
        >>> rows = Rows.of_file([2, 4], {"trial": ["a", "b"], "noise": [0.1, 0.2]}, label="trial")
        >>> rows.name(1), rows.extended(1, by_hand=True).name(2)
        ('b (line 4)', 'point 3 (added by hand)')
        """
        places = np.array(lines, dtype=int)
        kept = {name: _column(values) for name, values in (columns or {}).items()}
        plain = cls.numbered(len(places))
        return replace(plain, lines=places, unit=unit, columns=kept, label=label, group=group)

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def _arrays(self) -> tuple[np.ndarray, ...]:
        return self.numbers, self.added, self.moved, self.lines, *self.columns.values()

    @property
    def nbytes(self) -> int:
        return sum(values.nbytes for values in self._arrays)

    @property
    def are_named(self) -> bool:
        """Whether a name says more than a number."""
        return bool(self.label or self.lines.any())

    def text(self, column: str, row: int) -> str:
        """One cell, or "" without such a column. This is the user's own text."""
        return _spelled(self.columns[column][row]) if column in self.columns else ""

    def texts(self, column: str) -> list[str]:
        values = self.columns[column]
        return values.tolist() if is_text(values) else list(map(_spelled, values.tolist()))

    def _place(self, row: int) -> str:
        return f"{self.unit} {self.lines[row]}" if self.lines[row] else ""

    def tag(self, row: int) -> str:
        """A short name for a point: its label, its place in the file, or else its number."""
        label = shortened(self.text(self.label, row))
        # A bare number says too little.
        if label.isdecimal():
            label = f"{shortened(self.label)} {label}"
        return label or self._place(row) or f"point {self.numbers[row]}"

    def name(self, row: int) -> str:
        """The tag, with the place in the file and any edit."""
        tag, place = self.tag(row), self._place(row)
        rest = [place] if place and place != tag else []
        if self.added[row] or self.moved[row]:
            rest.append("added by hand" if self.added[row] else "moved by hand")
        return f"{tag} ({', '.join(rest)})" if rest else tag

    def take(self, rows: Ints | Bools | slice) -> "Rows":
        return replace(
            self,
            numbers=self.numbers[rows],
            added=self.added[rows],
            moved=self.moved[rows],
            lines=self.lines[rows],
            columns={name: values[rows] for name, values in self.columns.items()},
        )

    def extended(self, count: int, by_hand: bool) -> "Rows":
        """With `count` new points, which are in no file."""

        def longer(values: np.ndarray, blank: object) -> np.ndarray:
            return np.concatenate([values, np.full(count, blank, values.dtype)])

        return replace(
            self,
            numbers=np.concatenate([self.numbers, self.issued + np.arange(1, count + 1)]),
            issued=self.issued + count,
            added=longer(self.added, by_hand),
            moved=longer(self.moved, False),
            lines=longer(self.lines, 0),
            columns={
                name: longer(values, "" if is_text(values) else np.nan)
                for name, values in self.columns.items()
            },
        )

    def with_moved(self, rows: Ints | int) -> "Rows":
        moved = self.moved.copy()
        moved[rows] = ~self.added[rows]
        return replace(self, moved=moved)

    def anonymous(self) -> "Rows":
        """Without the label, the group and any other text."""
        columns = {
            name: values
            for name, values in self.columns.items()
            if name not in (self.label, self.group) and not is_text(values)
        }
        return replace(self, columns=columns, label="", group="")


def is_text(column: np.ndarray) -> bool:
    return column.dtype == object


def shortened(text: str, most: int = 40) -> str:
    """On one line, and cut in the middle, since long names tend to differ at an end."""
    flat = " ".join(text.split())
    return flat if len(flat) <= most else f"{flat[: most // 2]}…{flat[1 - most // 2 :]}"


def _spelled(cell: str | float) -> str:
    if isinstance(cell, str):
        return cell
    return "" if math.isnan(cell) else f"{cell:.15g}"


def _column(values: Any) -> np.ndarray:
    if not isinstance(values, list | tuple):
        values = np.asarray(values)
        if values.dtype.kind in "fiub":
            return values.astype(float)
    # Objects, since an array of strings would give every cell the length of the longest.
    cells = np.array(values, dtype=object)
    if any(isinstance(cell, str) for cell in cells):
        return np.array([cell if isinstance(cell, str) else "" for cell in cells], dtype=object)
    return cells.astype(float)
