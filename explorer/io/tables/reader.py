"""Read two columns of a CSV, TSV, blank-separated, Excel or Parquet file."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, TYPE_CHECKING

from explorer.core.checks import InputError, quoted
from explorer.io.tables.limits import MAX_BYTES, check_size
from explorer.io.tables.points import PointTable, table_points
from explorer.io.tables.table import Table
from explorer.io.tables.text import read_text

if TYPE_CHECKING:
    from explorer.io.tables.workbook import Workbook

Source = str | os.PathLike[str] | bytes | IO[bytes] | IO[str]

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON_ROWS = re.compile(rb'(\xef\xbb\xbf)?\s*(\[\s*[\[{]|\{\s*")')


def read_points(
    path: Source,
    columns: Sequence[str | int] | None = None,
    *,
    sheet: str | int | None = None,
    decimal: str | None = None,
) -> PointTable:
    r"""Two columns of a file, given as a path, an open file or its bytes.

    `columns` are names or 0-based positions; a table with just two numeric columns besides an
    index needs none. `sheet` picks a workbook's sheet in the same way. `decimal` is "." or ",",
    for files in which a value such as 1,234 could mean two things.

    >>> table = read_points(b"width;height\n1,5;3\nNA;5\n2;2,25\n")
    >>> table.columns, table.points.tolist(), table.dropped
    (('width', 'height'), [[1.5, 3.0], [2.0, 2.25]], 1)
    """
    return table_points(open_table(read_bytes(path), sheet), columns, decimal)


def read_bytes(source: Source) -> bytes:
    """The whole source, unless it is over the limit."""
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).expanduser().open("rb") as file:
                check_size(os.fstat(file.fileno()).st_size)
                data: bytes | str = file.read(MAX_BYTES + 1)
        else:
            data = source if isinstance(source, bytes) else source.read(MAX_BYTES + 1)
    except InputError:
        raise
    except (OSError, ValueError, RuntimeError, AttributeError) as error:
        name = quoted(Path(source).name if isinstance(source, str | os.PathLike) else source)
        reason = getattr(error, "strerror", None) or "Give a path, an open file or bytes"
        raise InputError(f"Cannot read {name}. {reason}.") from None
    check_size(len(data))
    return data.encode(errors="replace") if isinstance(data, str) else data


def open_table(data: bytes, sheet: str | int | None = None) -> Table:
    """The table in a file. Its format is told by its content, since names mislead."""
    check_size(len(data))
    if not data:
        raise InputError("The file is empty.")
    if data.startswith(_WORKBOOK_SIGNATURES):
        return _sheet_table(_workbook(data), sheet)
    if sheet is not None:
        raise InputError(f"There is no sheet {quoted(sheet)}: the file is not an Excel workbook.")
    if data.startswith(b"PAR1\x15"):
        from explorer.io.tables.parquet import read_parquet

        return read_parquet(data)
    if _JSON_ROWS.match(data):
        raise InputError("The file is JSON, not a table. Save it as CSV, Excel or Parquet.")
    return read_text(data)


def sheet_names(data: bytes) -> list[str]:
    """A workbook's sheets; none for any other file."""
    return _workbook(data).sheets if data.startswith(_WORKBOOK_SIGNATURES) else []


def _workbook(data: bytes) -> "Workbook":
    from explorer.io.tables.workbook import Workbook

    return Workbook(data)


def _sheet_table(book: "Workbook", sheet: str | int | None) -> Table:
    """The sheet that was asked for, or else the first that has two numeric columns."""
    choices = ", ".join(quoted(name) for name in book.sheets[:20])
    if sheet is None:
        for name in book.sheets:
            table = book.table(name)
            if len(table.numeric_names) >= 2:
                note = [f"Read sheet {quoted(name)} of {choices}."] * (len(book.sheets) > 1)
                return replace(table, notes=(*note, *table.notes))
        raise InputError(f"No sheet has two numeric columns. The sheets are {choices}.")
    key = str(sheet).strip().casefold()
    by_name = {name.strip().casefold(): name for name in book.sheets}
    by_position = {str(position): name for position, name in enumerate(book.sheets)}
    known = by_position if isinstance(sheet, int) else by_position | by_name
    if key not in known:
        raise InputError(f"There is no sheet {quoted(sheet)}. The sheets are {choices}.")
    return book.table(known[key])
