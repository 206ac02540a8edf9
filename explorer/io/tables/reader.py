"""Read two columns of a file, whose format is told by its content, since names mislead."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from explorer.core.checks import InputError, quoted
from explorer.io.files import MAX_BYTES, Source, check_size, read_bytes
from explorer.io.tables import typed
from explorer.io.tables.layout import NoRows
from explorer.io.tables.points import PointTable, table_points
from explorer.io.tables.questions import Lines, Options
from explorer.io.tables.table import Table
from explorer.io.tables.text import read_text

if TYPE_CHECKING:
    from explorer.io.tables.workbook import Workbook

_ZIP = b"PK\x03\x04"
_WORKBOOK_SIGNATURES = (_ZIP, b"\xd0\xcf\x11\xe0")
_PACKED: dict[bytes, Any] = {b"\x1f\x8b": gzip, b"\xfd7zXZ": lzma, b"BZh[1-9]1AY": bz2}
_DAMAGE = (zlib.error, lzma.LZMAError, zipfile.BadZipFile, OverflowError)
_TYPED = {
    rb"PAR1\x15": typed.parquet_columns,
    rb"\x93NUMPY": typed.numpy_columns,
    rb'(\xef\xbb\xbf)?\s*((```|//).*\s*)?(\[\s*[\[{]|\{\s*")': typed.json_columns,
}


def read_points(
    path: Source,
    columns: Sequence[str | int] | None = None,
    *,
    label: str | int | None = None,
    group: str | int | None = None,
    sheet: str | int | None = None,
    decimal: str | None = None,
    header: int | str | None = None,
    skip: Lines | None = None,
    keep: Lines | None = None,
) -> PointTable:
    r"""Two columns of a table as points. A row in doubt raises an `InputError` that asks.

    Parameters
    ----------
    path
        A path, an open file or its bytes.
    columns, label, group
        Names or 0-based positions. A table with just two numeric columns besides an index needs
        no `columns`. `label` names each point, and `group` sorts the points into kinds.
    sheet
        A workbook's sheet, by name or position.
    decimal
        "." or ",", for files in which a value such as 1,234 could mean two things.
    header
        The line that names the columns, counted from 1, or "none".
    skip, keep
        Lines to leave out, and doubtful lines to use: numbers, or text such as "2,31-33".

    Returns
    -------
    PointTable
        With `points`, `columns`, `lines`, `labels`, `groups`, `dropped` and `notes`.

    Examples
    --------
    >>> table = read_points(b"width;height\n1,5;3\nNA;5\n2;2,25\n")
    >>> table.columns, table.points.tolist(), table.lines.tolist(), table.dropped
    (('width', 'height'), [[1.5, 3.0], [2.0, 2.25]], [2, 4], 1)
    """
    options = Options.of(sheet=sheet, decimal=decimal, header=header, skip=skip, keep=keep)
    return table_points(open_table(read_bytes(path), options), columns, label, group)


def open_table(data: bytes, options: Options) -> Table:
    data = _unpacked(data)
    if not data:
        raise InputError("The file is empty.")
    if data.startswith(_WORKBOOK_SIGNATURES):
        return _sheet_table(_workbook(data), options)
    if options.sheet is not None:
        raise InputError(f"There is no sheet {quoted(options.sheet)}: it is not an Excel workbook.")
    for signature, read in _TYPED.items():
        if re.match(signature, data):
            return typed.typed_table(read, data, options)
    return read_text(data, options)


def sheet_names(data: bytes) -> list[str]:
    """A workbook's sheets; none for any other file."""
    data = _unpacked(data)
    return _workbook(data).sheets if data.startswith(_WORKBOOK_SIGNATURES) else []


def _unpacked(data: bytes) -> bytes:
    check_size(len(data))
    packer = next((module for mark, module in _PACKED.items() if re.match(mark, data)), None)
    try:
        if packer:
            data = packer.open(io.BytesIO(data)).read(MAX_BYTES + 1)
        elif data.startswith(_ZIP):
            archive = zipfile.ZipFile(io.BytesIO(data))
            names = [name for name in archive.namelist() if not re.search("/$|^__MACOSX/", name)]
            if "xl/workbook.xml" in names:
                return data
            if len(names) != 1:
                raise InputError(f"The archive holds {len(names):,} files. Give just the table.")
            data = archive.open(names[0]).read(MAX_BYTES + 1)
    except InputError:
        raise
    except (OSError, EOFError, ValueError, RuntimeError, *_DAMAGE):
        raise InputError("The compressed file is damaged or has a password.") from None
    check_size(len(data))
    return data


def _workbook(data: bytes) -> "Workbook":
    from explorer.io.tables.workbook import Workbook

    return Workbook(data)


def _sheet_table(book: "Workbook", options: Options) -> Table:
    """The sheet that was asked for, or else the first that has two numeric columns."""
    sheet = options.sheet
    choices = ", ".join(quoted(name) for name in book.sheets[:20])
    if sheet is None:
        for name in book.sheets:
            try:
                table = book.table(name, options)
            except NoRows:
                continue
            if len(table.numeric_names) >= 2:
                note = f"Read sheet {quoted(name)} of {choices}."
                return replace(table, notes=[note, *table.notes]) if book.sheets[1:] else table
        raise InputError(f"No sheet has two numeric columns. The sheets are {choices}.")
    key = str(sheet).strip().casefold()
    by_name = {name.strip().casefold(): name for name in book.sheets}
    by_position = {str(position): name for position, name in enumerate(book.sheets)}
    known = by_position if isinstance(sheet, int) else by_position | by_name
    if key not in known:
        raise InputError(f"There is no sheet {quoted(sheet)}. The sheets are {choices}.")
    return book.table(known[key], options)
