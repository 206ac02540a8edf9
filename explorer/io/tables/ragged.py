"""Text row by row, for the first lines and for tables that are too uneven for Arrow."""

import csv
import io
from collections.abc import Iterator

import numpy as np

from explorer.core.checks import InputError, quoted
from explorer.core.types import Ints
from explorer.io.tables.layout import COMMENT, listed
from explorer.io.tables.spelling import Kind, kind_of

BLANK = " "


def records(text: str, separator: str, first: int) -> Iterator[tuple[int, list[str]]]:
    """Each row with the number of the line on which it starts."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = first
    try:
        for row in reader:
            yield line, row
            line = first + reader.line_num
    except csv.Error:
        raise InputError(
            f'Line {line:,} starts a cell of over 100,000 characters. Is a quote (") left open?'
        ) from None


def even_out(
    body: str, separator: str, width: int, first_line: int, out: io.StringIO
) -> tuple[Ints, list[str]]:
    """Write the body as CSV with `width` cells a row. Returns each row's line, and notes."""
    write = csv.writer(out, lineterminator="\n").writerow
    lines: list[int] = []
    comments, short, footer = [], [], []
    misfit: InputError | None = None
    has_quotes = '"' in body
    for line, row in records(body, separator, first_line):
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
    notes = [f"{what}: {listed('line', where)}." for what, where in found.items() if where]
    return np.array(lines), notes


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
