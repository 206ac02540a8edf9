"""Tables in Excel workbooks."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from xml.etree import ElementTree

import numpy as np
import xlrd
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from explorer.core.checks import InputError
from explorer.io.tables.layout import HEAD_ROWS, Head
from explorer.io.tables.limits import MAX_SHEET_CELLS, check_shape, check_unpacked
from explorer.io.tables.questions import Options, skip_or_keep
from explorer.io.tables.table import Column, Row, Table, spelt

_FAR_COLUMN = re.compile(rb'<c r="([A-Z]{2,3})\d+"[^>/]*>')
_FILLED_ROW = re.compile(rb'<c r="[A-Z]+(\d{1,9})"[^>/]*>')
_HIDDEN_ROW = re.compile(rb'<(?:\w+:)?row(?=[^<>]* hidden="(?:1|true)")[^<>]* r="(\d{1,9})"')
_SHARED_TEXT = re.compile(rb't="s"[^>]*><v>(\d{1,9})')


class Workbook:
    """An .xlsx or .xls file whose size has been checked. Sheets are read on demand."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        with _readable():
            self._archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
            if self._archive:
                _check_archive(self._archive)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        self.sheets = [sheet.name for sheet in sheets]

    def table(self, name: str, options: Options) -> Table:
        with _readable():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
        check_shape(sheet.height, sheet.width, MAX_SHEET_CELLS)
        with _readable():
            rows, hidden = sheet.to_python(), self._hidden_rows(name)
        top = 1 + (sheet.start or (0, 0))[0]
        first = options.header if isinstance(options.header, int) else 1
        spelt_rows = (Row(line, list(map(spelt, row))) for line, row in enumerate(rows, top))
        wanted = (row for row in spelt_rows if row.line >= first and row.line not in options.skip)
        head = list(islice((row for row in wanted if any(row.cells)), HEAD_ROWS))
        layout = Head(head).layout(options)
        body = rows[layout.start - top :]
        columns = [Column.of(n, [row[at] for row in body]) for at, n in enumerate(layout.names)]
        lines = np.arange(layout.start, top + len(rows))
        filled = (line for line in hidden if line in range(layout.start, top + len(rows)))
        doubts = []
        if asked := options.unanswered(line for line in filled if set(rows[line - top]) != {""}):
            text = f"Row {asked[0]:,} is hidden in the sheet, by a filter or by hand."
            doubts.append(skip_or_keep(text, asked, "Use the hidden rows too"))
        return replace(layout.table(columns, lines, options, doubts=doubts), sheet=name)

    def _hidden_rows(self, name: str) -> list[int]:
        """Calamine does not tell, so they are looked up in the sheet's XML, or by xlrd."""
        if self._archive is None:
            old = xlrd.open_workbook(
                file_contents=self._data,
                logfile=io.StringIO(),
                formatting_info=True,
                on_demand=True,
                ragged_rows=True,
            )
            rows = old.sheet_by_name(name).rowinfo_map
            return sorted(place + 1 for place, row in rows.items() if row.hidden)
        book, links = (
            ElementTree.fromstring(self._archive.read(f"xl/{part}"))
            for part in ("workbook.xml", "_rels/workbook.xml.rels")
        )
        sheet = next(node for node in book.iterfind(".//{*}sheet") if node.get("name") == name)
        key = next(value for field, value in sheet.items() if field.endswith("}id"))
        path = next(link.get("Target", "") for link in links if link.get("Id") == key)
        xml = self._archive.read(path[1:] if path.startswith("/") else f"xl/{path}")
        return [int(line) for line in _HIDDEN_ROW.findall(xml)] if b" hidden=" in xml else []


@contextmanager
def _readable() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except BaseException as error:
        # Damage shows as a dozen kinds of exception, or as a Rust panic, whose class is private.
        if not (isinstance(error, Exception) or type(error).__name__ == "PanicException"):
            raise
        raise InputError(
            "The workbook is damaged or has a password. Save it again as .xlsx or CSV."
        ) from None


def _check_archive(archive: zipfile.ZipFile) -> None:
    """Calamine fills the whole rectangle of a sheet and copies shared text into every cell.

    Running out of memory there ends the process, so both sizes are measured first.
    """
    names = archive.namelist()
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
