"""Tables in text: CSV, TSV and blank-separated."""

import csv
import io
import re
from collections.abc import Iterator

import chardet
import numpy as np
import pyarrow as pa
import pyarrow.csv

from explorer.core.checks import InputError, quoted
from explorer.core.types import Ints
from explorer.io.tables.layout import COMMENT, HEAD_ROWS, Head, Layout, layout_notes, listed
from explorer.io.tables.limits import MAX_COLUMNS, check_shape
from explorer.io.tables.spelling import Kind, kind_of
from explorer.io.tables.table import Column, Table, column_names

# A line of column names is too little text to tell one legacy code page from another.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
BLANK = " "
# When two split the rows equally well, the earlier wins.
SEPARATORS = ("\t", ";", "|", BLANK, ",")
HEAD_CHARACTERS = 200_000
_WIDE_GAP = re.compile(r"\s{2,}|\t")


def read_text(data: bytes) -> Table:
    encoding = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data))["encoding"]
    if encoding is None:
        raise InputError("The file is not a table. Use CSV, TSV, text, Excel or Parquet.")
    return parse_text(data.decode(encoding, errors="replace"))


def parse_text(text: str) -> Table:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    line_count = text.count("\n") + 1
    check_shape(line_count, 1)
    top = text[:HEAD_CHARACTERS].split("\n")
    if len(text) > HEAD_CHARACTERS:
        top.pop()
    separator, head, lines = _split_head(top)
    layout = head.layout()
    check_shape(line_count, layout.width)
    if layout.start >= len(lines):
        raise InputError("The table has a header but no rows of data.")
    first_line = lines[layout.start]
    body = text[sum(map(len, top[: first_line - 1])) + first_line - 1 :].rstrip("\n")
    cells, body_lines, notes = _read_body(body, separator, layout, first_line)
    names = column_names(layout.header, layout.width)
    return Table(
        tuple(Column(name, cells[at].combine_chunks()) for at, name in enumerate(names)),
        body_lines,
        separator,
        notes=(*layout_notes(layout, head.rows, lines, "line"), *notes),
    )


def _split_head(top: list[str]) -> tuple[str, Head, list[int]]:
    """The separator that makes the best table of the first lines, their cells and their numbers."""
    sample = "\n".join(top[: 5 * HEAD_ROWS])
    if not "".join(top).strip():
        raise InputError("No table was found: the file is empty, or its lines are far too long.")
    candidates = []
    for separator in SEPARATORS:
        if separator in sample or separator == ",":
            rows, lines = [], []
            source = (
                [_squeezed(line) for line in top[: 5 * HEAD_ROWS]] if separator == BLANK else top
            )
            for line, row in _records((f"{line}\n" for line in source), separator, 1):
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


def _squeezed(text: str) -> str:
    """One blank between cells and none around them."""
    text = text.replace("\t", BLANK)
    while "  " in text:
        text = text.replace("    ", BLANK).replace("  ", BLANK)
    return text.replace(" \n", "\n").replace("\n ", "\n").strip(BLANK)


def _records(lines: Iterator[str], separator: str, first: int) -> Iterator[tuple[int, list[str]]]:
    """Each row with the number of the line on which it starts."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = first
    try:
        for row in reader:
            yield line, row
            line = first + reader.line_num
    except csv.Error:
        raise InputError(
            f'Line {line:,} starts a cell of over 100,000 characters. Is a quote (") left open?'
        ) from None


def _read_body(
    body: str, separator: str, layout: Layout, first_line: int
) -> tuple[pa.Table, Ints, list[str]]:
    """Arrow reads an even table at once. Any other is first evened out, row by row."""
    if separator == BLANK:
        body = _squeezed(body)
    count = body.count("\n") + 1
    has_comments = body.startswith("#") or ("#" in body and "\n#" in body)
    try:
        cells = _arrow_cells(body + "\n", separator, layout.width)
        if len(cells) == count and not has_comments:
            return cells, np.arange(first_line, first_line + count), []
    except pa.ArrowInvalid:
        pass
    evened = io.StringIO()
    lines, notes = _even_out(body, separator, layout.width, first_line, evened)
    if not lines:
        raise InputError("The table has a header but no rows of data.")
    return _arrow_cells(evened.getvalue(), ",", layout.width), np.array(lines), notes


def _arrow_cells(body: str, separator: str, width: int) -> pa.Table:
    names = [str(position) for position in range(width)]
    data = body.encode(errors="replace")
    return pyarrow.csv.read_csv(
        pa.BufferReader(data),
        pyarrow.csv.ReadOptions(column_names=names, block_size=len(data) + 1, use_threads=False),
        pyarrow.csv.ParseOptions(
            delimiter=separator, newlines_in_values=True, ignore_empty_lines=False
        ),
        pyarrow.csv.ConvertOptions(
            check_utf8=False,
            column_types=dict.fromkeys(names, pa.string()),
            null_values=[""],
            strings_can_be_null=True,
        ),
    )


def _even_out(
    body: str, separator: str, width: int, first_line: int, out: io.StringIO
) -> tuple[list[int], list[str]]:
    """Write the body as CSV with `width` cells a row. Returns each row's line, and notes."""
    write = csv.writer(out, lineterminator="\n").writerow
    lines: list[int] = []
    comments, short, footer = [], [], []
    misfit: InputError | None = None
    has_quotes = '"' in body
    for line, row in _records(io.StringIO(body), separator, first_line):
        if not row or not (row[0].strip() or "".join(row).strip()):
            continue
        if row[0][:1] in "#%/`" and COMMENT.match(row[0] + " "):
            comments.append(line)
            continue
        if has_quotes:
            _check_quotes(row, separator, width, line)
        if len(row) != width:
            numbers = sum(kind_of(cell) is Kind.NUMBER for cell in row[: 2 * width])
            shifted = separator == BLANK and 2 < width > len(row) and numbers
            if shifted or "".join(row[width:]).strip():
                misfit = misfit or _misfit(row, separator, width, line)
                if 2 * numbers >= min(len(row), 2 * width):
                    raise misfit
                footer.append(line)
                continue
            if len(row) < width and numbers:
                short.append(line)
            row = row[:width] + [""] * (width - len(row))
        if misfit and any(kind_of(cell) is Kind.NUMBER for cell in row):
            raise misfit
        write(row)
        lines.append(line)
    found = {"Skipped as comments": comments + footer, "Cells missing at the end": short}
    return lines, [f"{what}: {listed('line', where)}." for what, where in found.items() if where]


def _misfit(row: list[str], separator: str, width: int, line: int) -> InputError:
    if len(row) < width:
        fix = "Write NA for a missing value."
    elif separator == ",":
        fix = "Put quotes around a value that holds a comma, or separate the columns by semicolons."
    else:
        fix = "Put quotes around a value that holds the separator."
    return InputError(
        f"Line {line:,} has {len(row):,} cells where the table has {width:,}: "
        f"{quoted(separator.join(row[:50]))}. {fix}"
    )


def _check_quotes(row: list[str], separator: str, width: int, line: int) -> None:
    """A stray quote would silently turn the rows after it into one cell."""
    for cell in row:
        if "\n" in cell:
            swallowed = cell.split("\n", 2)[1].split(separator)
            if len(swallowed) == width and Kind.NUMBER in map(kind_of, swallowed):
                raise InputError(
                    f'Line {line:,} opens a quote (") that swallows the next rows: '
                    f"{quoted(cell)}. Close it or remove it."
                )
