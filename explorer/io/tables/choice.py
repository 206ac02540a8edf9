"""Which two columns of a table make the cloud."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from explorer.core.checks import InputError, quoted
from explorer.io.tables.table import SAMPLE_CELLS, Column, Table, clean_name

MOST_LISTED = 20
_INDEX_NAME = re.compile(
    r"#|id|idx|index|i|no\.?|nr\.?|obs|row|row ?(id|names?|number)"
    r"|unnamed: ?\d+|__index_level_\d+__",
    re.IGNORECASE,
)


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
    first, second = (_find(table, key) for key in wanted)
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


def _candidates(table: Table) -> list[Column]:
    """The numeric columns that are not an index."""
    numeric = [column for column in table.columns if column.numeric]
    kept = [column for column in numeric if not _is_labelled_index(column, table)]
    if len(kept) > 2 and kept[0] is numeric[0] and _counts_rows(kept[0]):
        del kept[0]
    return kept


def _whole_numbers(column: Column) -> list[float] | None:
    if column.numbers is not None and not column.sample:
        values = column.numbers[:SAMPLE_CELLS]
        values = values[np.isfinite(values)]
        return values.tolist() if (values == values.round()).all() else None
    whole = all(re.fullmatch(r"[0-9]{1,15}([.,]0)?", cell) for cell in column.sample)
    return [float(cell.replace(",", ".")) for cell in column.sample] if whole else None


def _is_labelled_index(column: Column, table: Table) -> bool:
    """Distinct whole numbers under a name such as id, or under the blank that pandas leaves."""
    blank = [
        other.name == f"column {letter}" for other, letter in zip(table.columns, "AB", strict=False)
    ]
    if not (
        _INDEX_NAME.fullmatch(column.name)
        or (column is table.columns[0] and blank == [True, False])
    ):
        return False
    values = _whole_numbers(column)
    return values is not None and len(set(values)) == len(values)


def _counts_rows(column: Column) -> bool:
    values = _whole_numbers(column) or [-1]
    return values[0] in (0, 1) and all(b - a == 1 for a, b in pairwise(values))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", clean_name(name)).casefold()


def _find(table: Table, key: object) -> Column:
    columns = table.columns
    found: list[Column] = []
    if isinstance(key, str):
        found = [column for column in columns if column.name == key]
        found = found or [column for column in columns if _folded(column.name) == _folded(key)]
        # A command line spells positions as text.
        if not found and re.fullmatch("[0-9]{1,6}", key):
            key = int(key)
    if isinstance(key, int | np.integer) and not isinstance(key, bool) and 0 <= key < len(columns):
        found = [columns[key]]
    if len(found) != 1:
        problem = "Several columns match" if found else "There is no column"
        raise InputError(f"{problem} {quoted(key)}. {_choices(table)}")
    if not found[0].numeric:
        example = "".join(f", such as {quoted(cell)}" for cell in found[0].sample[:1])
        raise InputError(
            f"Column {quoted(found[0].name)} holds cells that are not numbers{example}. "
            f"{_choices(table)}"
        )
    return found[0]


def _choices(table: Table) -> str:
    names = table.numeric_names
    shown = ", ".join(f"'{name}'" for name in names[:MOST_LISTED])
    if len(names) > MOST_LISTED:
        shown += f" and {len(names) - MOST_LISTED:,} more"
    if len(names) >= 2:
        return f"The numeric columns are {shown}."
    others = (column for column in table.columns if column.sample and not column.numeric)
    example = next((f"; {quoted(column.sample[0])} is not a number" for column in others), "")
    return (f"Only {shown} is numeric" if names else "No column is numeric") + f"{example}."
