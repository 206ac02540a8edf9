"""A user's file as bytes, within the limit."""

import os
from pathlib import Path
from typing import IO

from explorer.core.checks import InputError, quoted

Source = str | os.PathLike[str] | bytes | IO[bytes] | IO[str]

MEGABYTE = 2**20
MAX_BYTES = 50 * MEGABYTE


def read_bytes(source: Source) -> bytes:
    """The whole source, unless it is over the limit."""
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).expanduser().open("rb") as file:
                check_size(os.fstat(file.fileno()).st_size)
                data: bytes | str = file.read(MAX_BYTES + 1)
        else:
            data = source if isinstance(source, bytes) else source.read(MAX_BYTES + 1)
    except InputError:
        raise
    except (OSError, ValueError, RuntimeError, AttributeError) as error:
        name = quoted(Path(source).name if isinstance(source, str | os.PathLike) else source)
        reason = getattr(error, "strerror", None) or "Give a path, an open file or bytes"
        raise InputError(f"Cannot read {name}. {reason}.") from None
    check_size(len(data))
    return data.encode(errors="replace") if isinstance(data, str) else data


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"The file, once unpacked, is over the limit of {MAX_BYTES // MEGABYTE} MB. "
            "Keep only the two columns that you need."
        )
