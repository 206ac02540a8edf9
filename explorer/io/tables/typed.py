"""Tables whose cells have types and whose rows are all records: Parquet, NumPy and JSON."""

import io
import json
from collections.abc import Callable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.core.checks import InputError, quoted
from explorer.io.names import LONGEST_NAME, column_names
from explorer.io.tables.limits import MAX_SHEET_CELLS, check_shape, check_unpacked
from explorer.io.tables.questions import Options
from explorer.io.tables.table import Column, Table, as_numbers

_NUMERIC = (pa.types.is_integer, pa.types.is_floating, pa.types.is_decimal)


def typed_table(read: Callable[[bytes], Iterator[Column]], data: bytes, options: Options) -> Table:
    if isinstance(options.header, int):
        raise InputError("A Parquet, NumPy or JSON file has no header line to choose.")
    try:
        columns = list(read(data))
    except InputError:
        raise
    except Exception as error:
        # The three libraries report damage by a dozen kinds of exception.
        raise InputError(
            f"The Parquet, NumPy or JSON file cannot be read: {' '.join(str(error)[:150].split())}"
        ) from None
    sizes = {len(cells) for c in columns for cells in (c.numbers, c.text) if cells is not None}
    if len(sizes) != 1:
        raise InputError("The file holds no table.")
    return Table(columns, np.arange(1, sizes.pop() + 1), options)


def parquet_columns(data: bytes) -> Iterator[Column]:
    import pyarrow.parquet

    fields = list(pyarrow.parquet.read_schema(pa.BufferReader(data)))
    words = [field.name for field in fields if "string" in str(field.type).partition("<")[0]]
    # Repeated text is cut short before it is copied into every row.
    file = pyarrow.parquet.ParquetFile(pa.BufferReader(data), read_dictionary=words)
    groups = [file.metadata.row_group(at) for at in range(file.num_row_groups)]
    check_shape(sum(abs(group.num_rows) for group in groups), len(fields))
    check_unpacked(size := sum(abs(group.total_byte_size) for group in groups))
    for at, name in enumerate(column_names([field.name for field in fields], len(fields))):
        if any(is_kind(fields[at].type) for is_kind in _NUMERIC):
            yield Column(name, numbers=as_numbers(file.reader.read_column(at).combine_chunks()))
        elif fields[at].name in words or pa.types.is_dictionary(fields[at].type):
            cells = file.reader.read_column(at).combine_chunks()
            short = pc.utf8_slice_codeunits(cells.dictionary.cast(pa.string()), 0, LONGEST_NAME)
            text = short.take(cells.indices)
            text.validate(full=True)
            check_unpacked(size := size + text.nbytes)
            yield Column(name, text, only_words=True)
        else:
            yield Column(name)


def numpy_columns(data: bytes) -> Iterator[Column]:
    array = np.load(io.BytesIO(data), allow_pickle=False)
    fields = array.dtype.names or ()
    if array.ndim != (1 if fields else 2):
        raise InputError(f"The NumPy array has shape {array.shape}, not rows by columns.")
    width = len(fields) or array.shape[1]
    check_shape(len(array), width)
    for at, name in enumerate(column_names(fields, width)):
        cells = array[fields[at]] if fields else array[:, at]
        if cells.dtype.kind in "iuf" and cells.ndim == 1:
            yield Column(name, numbers=cells.astype(float))
        else:
            yield Column.of(name, cells.tolist())


def json_columns(data: bytes) -> Iterator[Column]:
    rows = json.loads(data, parse_int=float) if data.rstrip().endswith(b"]") else None
    kinds = set(map(type, rows)) if isinstance(rows, list) else set()
    if rows is None or kinds not in ({dict}, {list}):
        raise InputError("The file is JSON, but not one list of records or of pairs.")
    if kinds == {dict}:
        keys = list(dict.fromkeys(key for row in rows for key in row))
        check_shape(len(rows), len(keys), MAX_SHEET_CELLS)
        rows = [[row.get(key) for key in keys] for row in rows]
    else:
        keys = []
        check_shape(len(rows), len(rows[0]), MAX_SHEET_CELLS)
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"Row {number:,}, {quoted(row)}, is not as long as the first.")
    for at, name in enumerate(column_names(keys, len(rows[0]))):
        yield Column.of(name, [row[at] for row in rows])
