"""Arrays as JSON values: plain lists while they are short, and packed text beyond that."""

import base64
import json
import zlib
from typing import Any

import numpy as np

from explorer.core.checks import MAX_POINTS, InputError, as_floats, quoted
from explorer.core.types import Floats, Ints
from explorer.scene.rows import is_text

MOST_LISTED = 2_000
_MAX_TEXT_BYTES = 50 * 2**20
_LARGEST = 10**12


def pack_floats(values: Floats) -> str:
    """Base64 of little-endian doubles, row by row."""
    return base64.b64encode(values.astype("<f8", copy=False).tobytes()).decode()


def unpack_floats(packed: str, width: int) -> Floats:
    try:
        return np.frombuffer(base64.b64decode(packed, validate=True), "<f8").reshape(-1, width)
    except ValueError:
        raise InputError("The packed numbers are damaged.") from None


def deflate(text: str, level: int) -> str:
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), level)).decode().rstrip("=")


def inflate(packed: str, limit: int, what: str) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), limit)
    except (ValueError, zlib.error):
        content = b""
    if not content or not unpacker.eof:
        raise InputError(f"{what}, {quoted(packed)}, is cut short or damaged. Copy it again.")
    return content


def pack_runs(values: Ints) -> str:
    """
    >>> pack_runs(np.array([2, 3, 4, 7, 0]))
    '2-4,7,0'
    """
    if not len(values):
        return ""
    breaks = np.flatnonzero(np.diff(values) != 1)
    firsts, lasts = values[np.r_[0, breaks + 1]].tolist(), values[np.r_[breaks, -1]].tolist()
    return ",".join(f"{a}-{b}" if a < b else f"{a}" for a, b in zip(firsts, lasts, strict=True))


def unpack_runs(packed: object, name: str) -> Ints:
    problem = InputError(f'{name} must be whole numbers such as "2-4,7", not {quoted(packed)}.')
    if not isinstance(packed, str) or packed.count(",") >= MAX_POINTS:
        raise problem
    runs = [run.partition("-") for run in packed.split(",") if packed]
    try:
        ends = np.array([(int(a), int(b or a)) for a, _, b in runs], dtype=int).reshape(-1, 2)
    except (ValueError, OverflowError):
        raise problem from None
    lengths = ends[:, 1] - ends[:, 0] + 1
    if (ends > _LARGEST).any() or (lengths < 1).any() or lengths.sum() > MAX_POINTS:
        raise problem
    return np.repeat(ends[:, 1] + 1 - lengths.cumsum(), lengths) + np.arange(lengths.sum())


def pack_column(values: np.ndarray) -> dict[str, Any]:
    short = len(values) <= MOST_LISTED
    if is_text(values):
        return {"text": values.tolist() if short else deflate(json.dumps(values.tolist()), 1)}
    # JSON has no NaN and no infinity.
    return {
        "numbers": values.tolist() if short and np.isfinite(values).all() else pack_floats(values)
    }


def unpack_column(stored: object, name: str) -> np.ndarray:
    what = f"The column {quoted(name)}"
    match stored:
        case {"numbers": str(packed)}:
            return unpack_floats(packed, 1).ravel()
        case {"numbers": list(numbers)}:
            return as_floats(numbers, what)
        case {"text": str(packed)}:
            content = inflate(packed, _MAX_TEXT_BYTES, what)
            try:
                return unpack_column({"text": list(json.loads(content))}, name)
            except (ValueError, TypeError, RecursionError):
                raise InputError(f"{what} is damaged.") from None
        case {"text": list(cells)} if all(isinstance(cell, str) for cell in cells):
            # JSON can spell half of a surrogate pair, which nothing downstream can encode.
            return np.array([cell.encode(errors="replace").decode() for cell in cells], object)
    raise InputError(f'{what} must hold "numbers" or "text", not {quoted(stored)}.')
