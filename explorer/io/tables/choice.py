"""Which columns of a table make the cloud, and which names its points."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np

from explorer.core.checks import InputError, quoted
from explorer.io.names import clean_name
from explorer.io.tables.spelling import DIGIT, Kind, kind_of
from explorer.io.tables.table import SAMPLE_CELLS, Column, Table

MOST_LISTED = 20
_INDEX_NAME = re.compile(
    r"#|id|idx|index|i|no\.?|nr\.?|obs|row|row ?(id|names?|number)"
    r"|unnamed: ?\d+|__index_level_\d+__",
    re.IGNORECASE,
)
_COUNTER_NAME = re.compile(r"number|(trial|run)[ _]?(id|no|number|index)?", re.IGNORECASE)
_LABEL_NAME = re.compile(r"(.*[ _])?(name|label|title|country|model|method)", re.IGNORECASE)


def choose_columns(table: Table, wanted: Sequence[str | int] | None) -> tuple[Column, Column]:
    """The columns with these names or 0-based positions, or else the only two candidates."""
    if wanted is None:
        found = _candidates(table)
        if len(found) != 2:
            enough = len(table.numeric_names) >= 2
            problem = "Choose two columns" if enough else "Two numeric columns are needed"
            raise InputError(f"{problem}. {_choices(table)}")
        return found[0], found[1]
    if isinstance(wanted, str | bytes) or not hasattr(wanted, "__len__") or len(wanted) != 2:
        raise InputError(f"columns must be two names or 0-based positions, not {quoted(wanted)}.")
    first, second = (numeric_column(table, key) for key in wanted)
    if first is second:
        raise InputError(f"Choose two different columns, not {quoted(first.name)} twice.")
    return first, second


def suggested_columns(table: Table, preferred: Sequence[str] | None) -> list[str]:
    """Names to start a choice from: the preferred ones if the table has both, or the first two."""
    try:
        chosen: Sequence[Column] = choose_columns(table, preferred)
    except InputError:
        chosen = _candidates(table)
    names = [column.name for column in chosen] if len(chosen) >= 2 else table.numeric_names
    return names[:2] if len(names) >= 2 else []


def suggested_label(table: Table, chosen: Sequence[str]) -> str | None:
    """A column whose cells tell the rows apart: names if there are any, or else a counter."""
    others = [column for column in table.columns if column.name not in chosen]
    names = []
    for column in others:
        cells = [] if column.numeric else [cell for cell in column.cells(200) if cell]
        words = [cell for cell in set(cells) if kind_of(cell) is Kind.TEXT and cell[0].isalpha()]
        if len(words) > (0.5 if _LABEL_NAME.fullmatch(column.name) else 0.9) * len(cells):
            names.append(column)
    names.sort(key=lambda column: not _LABEL_NAME.fullmatch(column.name))
    counters = [column for column in others if _is_index(column, table) or _is_counter(column)]
    counters.sort(key=lambda column: column.name == "column A")
    return next((column.name for column in chain(names, counters)), None)


def _candidates(table: Table) -> list[Column]:
    """The numeric columns that are not an index, nor a counter ahead of two others."""
    kept = [column for column in table.columns if column.numeric and not _is_index(column, table)]
    while len(kept) > 2 and _is_counter(kept[0]):
        del kept[0]
    return kept


def _distinct_whole_numbers(column: Column) -> list[int]:
    cells = [cell for cell in column.cells(SAMPLE_CELLS) if DIGIT.search(cell)]
    found = [re.fullmatch(r"([0-9]{1,15})([.,]0)?", cell) for cell in cells]
    values = [int(match[1]) for match in found if match]
    return values if len(set(values)) == len(cells) else []


def _is_index(column: Column, table: Table) -> bool:
    """Under a name such as id, or under the blank that pandas leaves."""
    names = [other.name for other in table.columns[:2]]
    blank = column.name == names[0] == "column A" and names[1:] != ["column B"]
    return bool((blank or _INDEX_NAME.fullmatch(column.name)) and _distinct_whole_numbers(column))


def _is_counter(column: Column) -> bool:
    values = _distinct_whole_numbers(column)
    if not values or _COUNTER_NAME.fullmatch(column.name):
        return bool(values)
    return values[0] in (0, 1) and all(b - a == 1 for a, b in pairwise(values))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", clean_name(name)).casefold()


def find_column(table: Table, key: object) -> Column:
    columns = table.columns
    found: list[Column] = []
    if isinstance(key, str):
        found = [column for column in columns if column.name == key]
        found = found or [column for column in columns if _folded(column.name) == _folded(key)]
        # A command line spells positions as text.
        if not found and re.fullmatch("[0-9]{1,6}", key):
            key = int(key)
    if isinstance(key, int | np.integer) and not isinstance(key, bool) and 0 <= key < len(columns):
        found = [columns[int(key)]]
    if len(found) != 1:
        problem = "Several columns match" if found else "There is no column"
        raise InputError(f"{problem} {quoted(key)}. {_choices(table)}")
    return found[0]


def numeric_column(table: Table, key: object) -> Column:
    column = find_column(table, key)
    if not column.numeric:
        example = "".join(f", such as {quoted(cell)}" for cell in column.sample[:1])
        problem = f"Column {quoted(column.name)} holds cells that are not numbers{example}"
        raise InputError(f"{problem}. {_choices(table)}")
    return column


def _choices(table: Table) -> str:
    names = table.numeric_names
    shown = ", ".join(f"'{name}'" for name in names[:MOST_LISTED])
    if len(names) > MOST_LISTED:
        shown += f" and {len(names) - MOST_LISTED:,} more"
    if len(names) >= 2:
        return f"The numeric columns are {shown}."
    cells = (cell for column in table.columns if not column.numeric for cell in column.sample[:1])
    likest = sorted(cells, key=lambda cell: kind_of(cell) is not Kind.FLAWED)
    example = f"; {quoted(likest[0])} is not a number" if likest else ""
    return (f"Only {shown} is numeric" if names else "No column is numeric") + f"{example}."
