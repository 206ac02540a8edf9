"""What the reader refuses before it spends time or memory."""

from explorer.core.checks import MAX_POINTS, InputError
from explorer.io.files import MEGABYTE

# Blank and incomplete rows are not points, so a table may be longer than a cloud.
MAX_ROWS = 1_100_000
MAX_COLUMNS = 2_000
MAX_CELLS = 25_000_000
MAX_SHEET_CELLS = 5_000_000
MAX_UNPACKED_BYTES = 250 * MEGABYTE


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            f"The file unpacks to {size // MEGABYTE:,} MB, more than the limit of "
            f"{MAX_UNPACKED_BYTES // MEGABYTE} MB. Keep only the two columns that you need."
        )


def check_shape(rows: int, columns: int, max_cells: int = MAX_CELLS) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"The table has {rows:,} rows; the limit is {MAX_POINTS:,} points.")
    if columns > MAX_COLUMNS or rows * columns > max_cells:
        raise InputError(
            f"The table spans {rows:,} rows by {columns:,} columns; the limits are "
            f"{MAX_COLUMNS:,} columns and {max_cells:,} cells. Keep only the two columns that "
            "you need."
        )
