"""Tables in Excel workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

import numpy as np
import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from explorer.core.checks import InputError
from explorer.io.tables.layout import HEAD_ROWS, Head, layout_notes
from explorer.io.tables.limits import MAX_SHEET_CELLS, check_shape, check_unpacked
from explorer.io.tables.table import Column, Table, column_names

_FAR_COLUMN = re.compile(rb'<c r="([A-Z]{2,3})\d+"[^>/]*>')
_FILLED_ROW = re.compile(rb'<c r="[A-Z]+(\d{1,9})"[^>/]*>')
_SHARED_TEXT = re.compile(rb't="s"[^>]*><v>(\d{1,9})')


class Workbook:
    """An .xlsx or .xls file whose size has been checked. Sheets are read on demand."""

    def __init__(self, data: bytes) -> None:
        with _readable():
            if data.startswith(b"PK"):
                _check_archive(zipfile.ZipFile(io.BytesIO(data)))
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        self.sheets = [sheet.name for sheet in sheets]

    def table(self, name: str) -> Table:
        with _readable():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
        check_shape(sheet.height, sheet.width, MAX_SHEET_CELLS)
        with _readable():
            rows = sheet.to_python()
        top = 1 + (sheet.start or (0, 0))[0]
        filled = (at for at, row in enumerate(rows) if row.count("") < len(row))
        positions = list(islice(filled, HEAD_ROWS))
        head = Head([[_spelt(cell) for cell in rows[at]] for at in positions])
        layout = head.layout()
        if layout.start >= len(positions):
            return Table((), np.arange(0), sheet=name)
        start = positions[layout.start]
        names = column_names(layout.header, layout.width)
        return Table(
            tuple(
                _column(label, [row[at] for row in rows[start:]]) for at, label in enumerate(names)
            ),
            np.arange(top + start, top + len(rows)),
            sheet=name,
            notes=tuple(layout_notes(layout, head.rows, [top + at for at in positions], "row")),
        )


@contextmanager
def _readable() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except BaseException as error:
        expected = (CalamineError, zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError)
        # Calamine reports some damage by a Rust panic, whose class cannot be imported.
        panic = type(error).__name__ == "PanicException"
        if not (panic or isinstance(error, (*expected, RuntimeError, OverflowError))):
            raise
        raise InputError(
            "The workbook is damaged or has a password. Save it again as .xlsx or CSV."
        ) from None


def _spelt(cell: object) -> str:
    return f"{cell:.15g}" if type(cell) is float else str(cell)


def _column(name: str, cells: list[object]) -> Column:
    if set(map(type, cells)) <= {float, int}:
        return Column(name, numbers=np.array(cells, dtype=np.float64))
    stored = [type(cell) in (float, int) for cell in cells]
    pairs = list(zip(cells, stored, strict=True))
    text = [None if number else str(cell) or None for cell, number in pairs]
    return Column(
        name,
        pa.chunked_array([text], pa.string()),
        np.array([cell if number else np.nan for cell, number in pairs], dtype=np.float64),
    )


def _check_archive(archive: zipfile.ZipFile) -> None:
    """Calamine fills the whole rectangle of a sheet and copies shared text into every cell.

    Running out of memory there ends the process, so both sizes are measured first.
    """
    names = archive.namelist()
    if "xl/workbook.xml" not in names:
        raise InputError(
            "The file is an archive but not an .xlsx workbook. Save it as .xlsx or CSV."
        )
    check_unpacked(sum(entry.file_size for entry in archive.infolist()))
    shared = b"".join(archive.read(name) for name in names if name.endswith("sharedStrings.xml"))
    lengths = [len(item) for item in shared.split(b"</si>")]
    for name in names:
        if name.startswith("xl/worksheets/") and name.endswith(".xml"):
            xml = archive.read(name)
            check_shape(_last_row(xml), _last_column(xml), 5 * MAX_SHEET_CELLS)
            used = map(int, _SHARED_TEXT.findall(xml))
            check_unpacked(sum(lengths[item] for item in used if item < len(lengths)))


def _last_row(xml: bytes) -> int:
    """Rows are stored in order, so the last value is in the last row that is not empty."""
    end = max(xml.rfind(b"</v>"), xml.rfind(b"</is>"), 0)
    found = _FILLED_ROW.match(xml, max(xml.rfind(b"<c ", 0, end), 0))
    return int(found[1]) if found else xml.count(b"</row>")


def _last_column(xml: bytes) -> int:
    """Only columns past Z are looked for: 26 columns of any length fit in memory."""
    letters = max(_FAR_COLUMN.findall(xml), key=lambda found: (len(found), found), default=b"")
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters))) or 1
