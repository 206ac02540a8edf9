"""Tables in text: CSV, TSV and blank-separated."""

import io
import re

import chardet
import numpy as np
import pyarrow as pa
import pyarrow.csv

from explorer.core.checks import InputError, quoted
from explorer.io.tables.layout import COMMENT, HEAD_ROWS, Head, layout_notes
from explorer.io.tables.limits import MAX_COLUMNS, check_shape
from explorer.io.tables.ragged import BLANK, even_out, records
from explorer.io.tables.table import Column, Table, column_names

# A line of column names is too little text to tell one legacy code page from another.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# When two split the rows equally well, the earlier wins.
SEPARATORS = ("\t", ";", "|", BLANK, ",")
HEAD_BYTES = 200_000
HEAD_LINES = 5 * HEAD_ROWS
_WIDE_GAP = re.compile(r"\s{2,}|\t")


def read_text(data: bytes) -> Table:
    encoding = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data))["encoding"]
    if encoding is None:
        raise InputError("The file is not a table. Use CSV, TSV, text, Excel or Parquet.")
    return _parse(data if encoding == "utf-8" else data.decode(encoding, "replace").encode())


def _parse(data: bytes) -> Table:
    """`data` is UTF-8. It stays in bytes, since copies of a large file cost as much as parsing."""
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    line_count = int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))
    line_count += not data.endswith(b"\n")
    check_shape(line_count, 1)
    raw_top = data[:HEAD_BYTES].split(b"\n", HEAD_LINES)
    if len(data) > HEAD_BYTES or len(raw_top) > HEAD_LINES:
        raw_top.pop()
    top = [line.decode(errors="replace") for line in raw_top]
    separator, head, lines = _split_head(top)
    layout = head.layout()
    check_shape(line_count, layout.width)
    if layout.start >= len(lines):
        raise InputError("The table has a header but no rows of data.")
    first_line = lines[layout.start]
    if separator == "," and layout.header_row is None and first_line > 1:
        _check_single_column(top[first_line - 2], head.rows[layout.start :], first_line)
    if separator == BLANK:
        data = _squeezed(data)
    start = 0
    for _ in range(first_line - 1):
        start = data.index(b"\n", start) + 1
    body_lines = np.arange(first_line, line_count + 1)
    notes: list[str] = []
    cells = _even_cells(data, start, separator, layout.width)
    if cells is None or len(cells) != len(body_lines):
        evened = io.StringIO()
        body = data[start:].decode(errors="replace")
        kept, notes = even_out(body, separator, layout.width, first_line, evened)
        cells, body_lines = _even_cells(evened.getvalue().encode(), 0, ",", layout.width), kept
    if cells is None or len(cells) != len(body_lines):
        raise InputError("No rows of data were found, or they are far too long.")
    names = column_names(layout.header, layout.width)
    return Table(
        tuple(Column(name, cells[at]) for at, name in enumerate(names)),
        body_lines,
        separator,
        notes=(*layout_notes(layout, head.rows, lines, "line"), *notes),
    )


def _split_head(top: list[str]) -> tuple[str, Head, list[int]]:
    """The separator that makes the best table of the first lines, their cells and their numbers."""
    sample = "\n".join(top)
    if not sample.strip():
        raise InputError("No table was found: the file is empty, or its lines are far too long.")
    candidates = []
    for separator in SEPARATORS:
        if separator in sample or separator == ",":
            rows, lines = [], []
            source = _squeezed(sample.encode()).decode() if separator == BLANK else sample
            for line, row in records(source, separator, 1):
                if any(cell.strip() for cell in row):
                    rows.append(row[: MAX_COLUMNS + 1])
                    lines.append(line)
                if len(rows) == HEAD_ROWS:
                    break
            candidates.append((separator, Head(rows, separator == BLANK), lines))
    separator, head, lines = max(candidates, key=lambda found: found[1].plausibility())
    if separator == BLANK:
        # In aligned columns, a single blank may be part of a name.
        spaced = (_WIDE_GAP.split(top[line - 1].strip()) for line in lines)
        head = Head(
            [
                wide if len(wide) == head.width < len(row) else row
                for row, wide in zip(head.rows, spaced, strict=True)
            ],
            blanks=True,
        )
    return separator, head, lines


def _check_single_column(above: str, rows: list[list[str]], line: int) -> None:
    """A lone name over 1,5 and 2,25 may head one column of decimal commas."""
    lone_name = above.strip() and "," not in above and not COMMENT.match(above)
    pairs = (len(row) == 2 and "".join(row).removeprefix("-").isdecimal() for row in rows)
    if lone_name and all(pairs):
        raise InputError(
            f"Line {line:,}: {quoted(','.join(rows[0]))} could be two numbers or one with a "
            "decimal comma. Two columns are needed: name both on the line above."
        )


def _squeezed(data: bytes) -> bytes:
    """One blank between cells and none around them."""
    codes = np.frombuffer(b"\n" + data.replace(b"\t", b" ") + b"\n", np.uint8)
    # A run keeps its last blank, unless a line ends there; then leading blanks go.
    for here, neighbour in ((slice(-1), slice(1, None)), (slice(1, None), slice(-1))):
        blank = codes == ord(" ")
        spare = np.zeros_like(blank)
        spare[here] = blank[here] & (blank | (codes == ord("\n")))[neighbour]
        if spare.any():
            codes = codes[~spare]
    return codes[1:-1].tobytes()


def _even_cells(data: bytes, start: int, separator: str, width: int) -> pa.Table | None:
    """The rows from byte `start` on; None if one is a comment or has not `width` cells."""
    if data.find(b"#", start) >= 0 and data.find(b"\n# ", max(start - 1, 0)) >= 0:
        return None
    names = [str(position) for position in range(width)]
    try:
        return pyarrow.csv.read_csv(
            pa.BufferReader(pa.py_buffer(data)[start:]),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=len(data) > HEAD_BYTES),
            pyarrow.csv.ParseOptions(
                delimiter=separator, newlines_in_values=b'"' in data, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()),
                null_values=[""],
                strings_can_be_null=True,
            ),
        )
    except pa.ArrowInvalid:
        return None
