"""Rows that sum up the others. Only a label and the arithmetic together prove one."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from explorer.core.types import Bools, Floats
from explorer.io.tables.table import Column, Table, as_mask, holding

Statistic = Callable[[Floats], Any]

_STATISTICS: dict[str, tuple[Statistic, ...]] = {
    r"(.*\W)?((sub)?total(e?s)?|sum|summe|somme|gesamt)|(sub)?total\W.*": (np.sum, np.mean),
    "(overall )?(mean|average|avg)": (np.mean,),
    "median": (np.median,),
    r"sd|std|std?\.? ?dev|standard deviation": (np.std, partial(np.std, ddof=1)),
    "min(imum)?": (np.min,),
    "max(imum)?": (np.max,),
    "count": (len,),
}
_ANY = f"(?i)^\\s*({'|'.join(_STATISTICS)})[:.\\s]*$"
# These also name people and places, so they are suspect only at the end of a table.
_EVERYDAY = ("sd", "min", "max", "count")
FEWEST_SUMMED = 5
# Only the first and last summaries may be of the whole table, which bounds the work.
MOST_OVERALL = 20


def summary_rows(
    table: Table, chosen: Sequence[Column], values: Floats, usable: Bools
) -> tuple[list[int], list[int]]:
    """The usable rows that are proven summaries, and those that may be."""
    labelled = _labelled(table, chosen, usable)
    rows = np.array(sorted(row for found in labelled.values() for row in found), dtype=np.intp)
    if not len(rows):
        return [], _unlabelled_total(values, usable)
    data = values.copy()
    data[rows] = np.nan
    last_data = np.flatnonzero(~np.isnan(data).all(axis=1)).max(initial=-1)

    def adds_up(row: int, label: str) -> bool:
        """Over its own block of rows, or over the whole table."""
        before = np.searchsorted(rows, row)
        end = row
        while before and rows[before - 1] == end - 1 and row - end < len(_STATISTICS):
            before, end = before - 1, end - 1
        block = data[rows[before - 1] + 1 if before else 0 : end]
        functions = next(f for p, f in _STATISTICS.items() if re.fullmatch(f"({p})[:.]*", label))
        outer = row in rows[:MOST_OVERALL] or row in rows[-MOST_OVERALL:]
        blocks = (block, data) if outer else (block,)
        return any(_agrees(values[row], cells, functions) for cells in blocks)

    proven: list[int] = []
    doubtful: list[int] = []
    for label, found in labelled.items():
        # A label on many rows that do not add up is a category, such as a kind of pooling.
        if len(found) > 1 and 2 * sum(adds_up(row, label) for row in found[:9]) <= len(found[:9]):
            continue
        for row in found:
            if label in _EVERYDAY and row < last_data:
                continue
            (proven if adds_up(row, label) else doubtful).append(row)
    return proven, sorted(doubtful)


def _labelled(table: Table, chosen: Sequence[Column], usable: Bools) -> dict[str, list[int]]:
    """The rows under each summary word, in the first other column or the next with words."""
    others = [c for c in table.columns if c not in chosen and c.text is not None]
    wordy = islice((column for column in others[1:] if not column.numeric), 1)
    found = defaultdict(list)
    for column in [*others[:1], *wordy]:
        for row in np.flatnonzero(as_mask(holding(column.text, _ANY)) & usable).tolist():
            found[" ".join(column.cell(row).lower().rstrip(":. ").split())].append(row)
    return found


def _agrees(row: Floats, block: Floats, functions: Sequence[Statistic]) -> bool:
    """To the last digit that the row and the block are written with."""
    for value, cells in zip(row, block.T, strict=True):
        cells = cells[~np.isnan(cells)]
        if len(cells) < 2:
            return False
        spellings = (np.format_float_positional(cell, trim="-") for cell in (value, *cells[:20]))
        places = max(len(spelling.partition(".")[2]) for spelling in spellings)
        slack = 0.51 * 10.0**-places + 1e-9 * abs(value)
        if not any(abs(function(cells) - value) <= slack for function in functions):
            return False
    return True


def _unlabelled_total(values: Floats, usable: Bools) -> list[int]:
    if np.count_nonzero(usable) <= FEWEST_SUMMED:
        return []
    last = len(usable) - 1 - int(usable[::-1].argmax())
    pairs = ((column[last], np.nansum(column[:last])) for column in values.T)
    return [last] if all(abs(total - value) < 1e-6 * abs(value) for value, total in pairs) else []
