"""Tables in text: CSV, TSV, blank-separated, Markdown and LaTeX."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import chardet
import numpy as np
import pyarrow as pa
import pyarrow.csv

from explorer.core.checks import InputError, quoted
from explorer.io.tables.layout import BLANK, HEAD_ROWS, Head, Layout
from explorer.io.tables.limits import check_shape
from explorer.io.tables.questions import Options, Question, skip_or_keep
from explorer.io.tables.spelling import Kind, count_values
from explorer.io.tables.table import Column, Fate, Row, Table, as_strings

# A line of column names is too little text to tell one legacy code page from another.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# When two split the rows equally well, the earlier wins.
SEPARATORS = ("\t", ";", "|", BLANK, ",")
HEAD_BYTES = 200_000
GLANCE_ROWS = 8
_COMMENT = re.compile(r"\s*+(#+(\s|$)|```|(//|%\s)[^,;|\t]*$|(?=[-=+|:_\s─-╿]++$).*[-=─━]{3})")
_FACTOR = re.compile(r"\s*(1\.0+e[-+][0-9]{2,3}) \*\s*")
# A line that may be a comment, a rule or a factor.
_ODD_LINE = re.compile(rb"\n[ \t]*+(#|% |//|```|[|+: ]*(---|===)|\S+ \*)")
_LATEX = re.compile(rb"^[^\n&]*&.*\\\\(\s|\\hline)*$", re.MULTILINE)
_LATEX_STYLE = re.compile(rb"\\(?:(?:text|math)(?:bf|it|tt)|emph|underline)\{([^{}\n]*)\}")
_LATEX_RULES = re.compile(rb"^[ \t]*(%.*|\\[^&\n]*$)|\\\\.*|\\(hline|\w+rule)|\$|\\(?=[%_])", re.M)


def read_text(data: bytes, options: Options) -> Table:
    """The data stay in bytes, since copies of a large file cost as much as parsing."""
    telling = data[:4096] if data.isascii() else data
    encoding = chardet.detect(telling, include_encodings=ENCODINGS, max_bytes=len(data))["encoding"]
    if encoding is None:
        raise InputError("The file is not a table. Use text, Excel, Parquet, JSON or NumPy.")
    if encoding not in ("utf-8", "ascii"):
        data = data.decode(encoding, "replace").encode()
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    last = int(np.count_nonzero(np.frombuffer(data, np.uint8)[:-1] == ord("\n"))) + 1
    check_shape(last, 1)
    separators: tuple[str, ...] = SEPARATORS
    if b"\\\\" in data[:HEAD_BYTES] and _LATEX.search(data[:5000]):
        data, separators = _LATEX_RULES.sub(b"", _LATEX_STYLE.sub(rb"\1", data)), ("&",)
    elif data.find(b"|", 0, HEAD_BYTES) >= 0:
        data = data.replace(b"**", b"")
    head = _head(data, separators, options)
    layout = head.layout(options)
    check_shape(last, len(layout.names))
    _check_single_column(head, layout)
    start = _offset(data, layout.start)
    return _even_table(data, start, last, head.separator, layout, options) or _uneven_table(
        data[start:].decode(errors="replace").split("\n"), head.separator, layout, options
    )


def _offset(data: bytes, line: int) -> int:
    start = 0
    for _ in range(line - 1):
        start = data.find(b"\n", start) + 1 or len(data)
    return start


def _head(data: bytes, separators: tuple[str, ...], options: Options) -> Head:
    """The first rows, split at the separator that makes the best table of them."""
    first = options.header if isinstance(options.header, int) else 1
    start = _offset(data, first)
    for size in (GLANCE_ROWS, HEAD_ROWS):
        *lines, rest = data[start : start + HEAD_BYTES].split(b"\n", 5 * size)
        if start + HEAD_BYTES >= len(data) and len(lines) < 5 * size:
            lines.append(rest)
        top = b"\n".join(lines).decode(errors="replace")
        if size == HEAD_ROWS and not top.strip():
            raise InputError(f"No table starts on line {first:,}: it is empty, or far too long.")
        heads = []
        for separator in [found for found in separators if found in top] or [","]:
            rows = _rows(top.split("\n"), separator, first, options)
            wanted = (row for row in rows if row.line not in options.skip)
            heads.append(_fitted_head(list(islice(wanted, size)), separator))
        head = max(heads, key=Head.plausibility)
        if head.plain:
            break
    return head


def _fitted_head(rows: list[Row], separator: str) -> Head:
    """Among blanks, the row with the shortest label tells how wide the table is."""
    head = Head(rows, separator)
    if separator != BLANK or not head.numeric or head.numeric[0] == 0:
        return head
    tail = head.typical[0][head.numeric[0] :]
    alike = (kinds for kinds in head.kinds if kinds[-len(tail) :] == tail and kinds[0] is Kind.TEXT)
    width = min(map(len, alike), default=head.width)
    return Head([_label_joined(row, width) for row in rows], separator)


def _label_joined(row: Row, width: int) -> Row:
    words = row.cells[: max(0, len(row.cells) - width + 1)]
    if len(words) < 2 or count_values(words) or not count_values(row.cells):
        return row
    return row._replace(cells=[" ".join(words), *row.cells[len(words) :]])


def _rows(lines: Iterable[str], separator: str, first: int, options: Options) -> Iterator[Row]:
    """The rows that are not blank."""
    numbered = enumerate(lines, first)
    for line, text in numbered:
        if line not in options.keep and _COMMENT.match(text):
            yield Row(line, [cell.strip() for cell in text.split(separator)], text, comment=True)
            continue
        if '"' not in text and separator != BLANK:
            cells = text.split(separator)
        else:
            source = text.replace("\t", " ").strip(" ") if separator == BLANK else text
            # A quoted cell may go on over the next lines.
            pieces = chain([source], (f"\n{piece}" for _, piece in numbered))
            try:
                cells = next(csv.reader(pieces, delimiter=separator, skipinitialspace=True))
            except csv.Error:
                raise InputError(f'Line {line:,} has an endless cell. Is a " left open?') from None
        cells = list(map(str.strip, cells))
        if any(cells):
            yield Row(line, cells, text)


def _check_single_column(head: Head, layout: Layout) -> None:
    """A lone name over 1,5 and 2,25 may head one column of decimal commas."""
    if head.separator != "," or not (layout.aside and layout.names == ["column A", "column B"]):
        return
    above, rows = layout.aside[-1][0], head.rows[len(layout.aside) :]
    lone_name = above.line == layout.start - 1 and len(above.cells) == 1 and not above.comment
    if lone_name and all("".join(row.cells).removeprefix("-").isdecimal() for row in rows):
        raise InputError(
            f"Line {layout.start:,}: {quoted(rows[0].shown)} could be two numbers or one with a "
            "decimal comma. Two columns are needed: name both on the line above."
        )


def _even_table(
    data: bytes, start: int, last: int, separator: str, layout: Layout, options: Options
) -> Table | None:
    """The quick route, by Arrow, if every line from byte `start` is a row of the right width."""
    names = layout.names
    marked = any(data.find(mark, start) >= 0 for mark in b"#%/`*|+=")
    if marked and _ODD_LINE.search(b"\n" + data[start:]):
        return None
    if separator == BLANK:
        data, start = b"\n".join([b" ".join(line.split()) for line in data[start:].split(b"\n")]), 0
    try:
        cells = pyarrow.csv.read_csv(
            pa.BufferReader(pa.py_buffer(data)[start:]),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data)),
            pyarrow.csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()),
                null_values=[""],
                strings_can_be_null=True,
            ),
        )
    except pa.ArrowInvalid:
        return None
    if len(cells) != last - layout.start + 1 or cells[0].num_chunks != 1:
        return None
    columns = [column.chunk(0) for column in cells]
    return layout.table(
        [Column(*pair) for pair in zip(names, columns, strict=True)],
        np.arange(layout.start, last + 1),
        options,
        separator=separator,
    )


def _uneven_table(lines: list[str], separator: str, layout: Layout, options: Options) -> Table:
    width, rows, aside, factors = len(layout.names), [], [], []
    for row in _rows(lines, separator, layout.start, options):
        if separator == BLANK:
            row = _label_joined(row, width)
        if row.comment:
            aside.append((row, Fate.WORDS))
        elif row.text.rstrip().endswith("*") and _FACTOR.fullmatch(row.text):
            factors.append(row)
        elif len(row.cells) == width and '"' not in row.text:
            rows.append(row)
        elif (fate := _misfit_fate(row, separator, width)) is Fate.POINT:
            rows.append(row._replace(cells=(row.cells + [""] * width)[:width]))
        elif row.line in options.skip:
            aside.append((row, Fate.CHOICE))
        else:
            aside.append((row, fate))
    misfits = [row for row, fate in aside if fate is Fate.DOUBT]
    doubts = [_misfit_question(misfits, separator, width)] if misfits else []
    if asked := options.unanswered(row.line for row in factors):
        text = f"Line {asked[0]:,} may be MATLAB's common factor for the rows below it."
        doubts.append(skip_or_keep(text, asked, "Multiply by it"))
    aside += [(row, Fate.FACTOR if row.line in options.keep else Fate.CHOICE) for row in factors]
    cells = (as_strings([row.cells[at] or None for row in rows]) for at in range(width))
    return layout.table(
        [Column(*pair) for pair in zip(layout.names, cells, strict=True)],
        np.array([row.line for row in rows], dtype=np.intp),
        options,
        aside,
        doubts,
        separator=separator,
    )


def _misfit_fate(row: Row, separator: str, width: int) -> Fate:
    """A row that fits once it is padded or trimmed is left to the columns, as a point is."""
    if any(count_values(line.split(separator)) > 1 for line in _continued(row)):
        return Fate.DOUBT
    surplus = any(row.cells[width:]) or (separator == BLANK and len(row.cells) < width)
    if surplus:
        values = count_values(row.cells[: 2 * width + 50])
        if values > 1:
            return Fate.DOUBT
        return Fate.MISSING if values else Fate.WORDS
    # The row may have been written with another separator.
    parts = re.split("[,;\t|]", row.text) if len(row.cells) == 1 else []
    return Fate.DOUBT if len(parts) == width and count_values(parts) > 1 else Fate.POINT


def _continued(row: Row) -> list[str]:
    """The further lines inside the row's quoted cells."""
    return [line for cell in row.cells if "\n" in cell for line in cell.split("\n")[1:]]


def _misfit_question(rows: list[Row], separator: str, width: int) -> Question:
    row = rows[0]
    if _continued(row):
        raise InputError(
            f'Line {row.line:,} opens a quote (") that swallows the next rows. Close or remove it.'
        )
    if len(row.cells) < width:
        fix = "Write NA for a missing value, and use one separator throughout."
    elif separator == ",":
        fix = "Put quotes around a value that holds a comma, or separate the columns by semicolons."
    else:
        fix = "Put quotes around a label or value that holds the separator."
    text = f"Line {row.line:,}, {quoted(row.shown)}, has {len(row.cells):,} cells, not {width:,}."
    return skip_or_keep(f"{text} {fix}", [row.line for row in rows])
