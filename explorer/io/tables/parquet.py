"""Tables in Parquet files. Their columns are typed, so only the numeric ones are unpacked."""

import numpy as np
import pyarrow as pa
import pyarrow.parquet

from explorer.core.checks import InputError
from explorer.io.tables.limits import check_shape, check_unpacked
from explorer.io.tables.table import Column, Table, as_numbers, column_names

_NUMERIC = (pa.types.is_integer, pa.types.is_floating, pa.types.is_decimal)


def read_parquet(data: bytes) -> Table:
    try:
        return _table(pyarrow.parquet.ParquetFile(pa.BufferReader(data)))
    except (pa.ArrowException, OSError, UnicodeError):
        raise InputError(
            "The Parquet file is damaged. Write it again, or save it as CSV."
        ) from None


def _table(file: pyarrow.parquet.ParquetFile) -> Table:
    fields = list(file.schema_arrow)
    groups = [file.metadata.row_group(at) for at in range(file.num_row_groups)]
    rows = sum(abs(group.num_rows) for group in groups)
    check_shape(rows, len(fields))
    check_unpacked(sum(abs(group.total_byte_size) for group in groups))
    columns = []
    for at, name in enumerate(column_names([field.name for field in fields], len(fields))):
        numbers = None
        if rows and any(is_kind(fields[at].type) for is_kind in _NUMERIC):
            numbers = as_numbers(file.reader.read_column(at).combine_chunks())
            if len(numbers) != rows:
                raise pa.ArrowInvalid("the column's length is not the table's")
        columns.append(Column(name, numbers=numbers))
    return Table(tuple(columns), np.arange(1, rows + 1))
