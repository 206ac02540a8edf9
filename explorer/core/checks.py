"""Validation at the edge: each check returns a clean value or raises InputError."""

import math
import numbers
import reprlib
from collections.abc import Collection, Mapping
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.types import Floats

MAX_POINTS = 200_000
MAX_SEED = 2**32 - 1
# Squares and areas of coordinates up to this size stay far inside the range of a float.
MAX_COORDINATE = 1e100


class InputError(ValueError):
    """Bad input. The message names the value and what is allowed."""


def quoted(value: object) -> str:
    """A short one-line form of any value, for messages."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number of more than 38 digits"
    return " ".join(reprlib.repr(value).split())


def as_floats(values: ArrayLike, name: str) -> Floats:
    """Real numbers of any shape. They may still be NaN or infinite."""
    try:
        if np.ma.isMaskedArray(values):
            return np.ma.filled(np.ma.asarray(values, dtype=np.float64), np.nan)
        array = np.asarray(values)
        if array.dtype.kind in "cmM":
            raise TypeError(f"found {array.dtype}")
        if array.dtype == object and hasattr(values, "isna"):
            # A DataFrame's own missing value will not become a float.
            array = np.where(values.isna(), np.nan, array)
        return array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must hold real numbers only ({str(error)[:120]}).") from None


def check_finite_rows(rows: Floats, name: str) -> Floats:
    if rows.size and not (rows.min() >= -MAX_COORDINATE and rows.max() <= MAX_COORDINATE):
        row = int(np.argwhere(~(np.abs(rows) <= MAX_COORDINATE))[0, 0])
        raise InputError(
            f"Row {row} of {name} is {quoted(rows[row].tolist())}; "
            f"values must be finite and at most {MAX_COORDINATE:g} in size."
        )
    return rows


def as_points(points: ArrayLike, dims: int | None = 2, name: str = "points") -> Floats:
    """A finite (n, dims) array of at most MAX_POINTS rows; it may share the caller's memory.

    With `dims=None` any dimension is allowed, and a flat sequence is n points on a line.
    """
    array = as_floats(points, name)
    if array.ndim == 1 and (array.size == 0 or dims in (None, 1)):
        array = array.reshape(len(array), dims or 1)
    if array.ndim != 2 or array.shape[1] == 0 or dims not in (None, array.shape[1]):
        raise InputError(f"{name} must have shape (n, {dims or 'd'}), not {array.shape}.")
    check_point_count(len(array))
    return check_finite_rows(array, name)


def own_points(points: ArrayLike, dims: int | None = 2) -> Floats:
    """`as_points` for a result to keep: read-only, and a copy unless nobody can change them."""
    array = as_points(points, dims)
    if array.flags.writeable or not array.flags.owndata:
        array = np.array(array)
        array.flags.writeable = False
    return array


def as_point(point: ArrayLike, name: str = "point") -> Floats:
    """One finite (x, y)."""
    return as_points(as_floats(point, name)[np.newaxis], name=name)[0]


def check_point_count(count: int) -> None:
    if count > MAX_POINTS:
        raise InputError(f"{count:,} points is more than the limit of {MAX_POINTS:,}.")


def as_queries(candidates: ArrayLike, dims: int = 2) -> tuple[Floats, tuple[int, ...]]:
    """Candidates of shape (..., dims) as rows, and the shape that their answers should take.

    Return `answers.reshape(shape)[()]`, so that one candidate gets one scalar.
    """
    array = as_floats(candidates, "candidates")
    if dims == 1 and (array.ndim < 2 or array.shape[-1] != 1):
        array = array[..., np.newaxis]
    elif array.shape == (0,):
        array = array.reshape(0, dims)
    if array.ndim == 0 or array.shape[-1] != dims:
        raise InputError(f"candidates must have shape (..., {dims}), not {array.shape}.")
    return check_finite_rows(array.reshape(-1, dims), "candidates"), array.shape[:-1]


def check_number(
    value: object, name: str, low: float = -math.inf, high: float = math.inf, strict: bool = False
) -> float:
    """A finite real number in [low, high], or in (low, high) when `strict`."""
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        try:
            number = float(value)
        except OverflowError:
            number = math.inf
        if math.isfinite(number) and (low < number < high if strict else low <= number <= high):
            return number
    if high == math.inf:
        allowed = f" {'above' if strict else 'of at least'} {low:g}" if low > -math.inf else ""
    else:
        allowed = f" {'strictly ' if strict else ''}between {low:g} and {high:g}"
    raise InputError(f"{name} must be a finite number{allowed}, not {quoted(value)}.")


def check_integer(value: object, name: str, low: int, high: int) -> int:
    """A whole number in [low, high]; 3.0 counts as 3."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, int | np.integer) and not isinstance(value, bool) and low <= value <= high:
        return int(value)
    raise InputError(
        f"{name} must be a whole number from {low:,} to {high:,}, not {quoted(value)}."
    )


def check_choice(value: object, name: str, options: Collection[str]) -> str:
    if isinstance(value, str) and value in options:
        return value
    raise InputError(f"{name} must be one of {', '.join(options)}, not {quoted(value)}.")


def check_confidence(confidence: object) -> float:
    return check_number(confidence, "confidence", 0, 1, strict=True)


def check_distribution(distribution: Any) -> Any:
    if not hasattr(distribution, "edge_mass"):
        raise InputError(
            f"distribution must come from explorer.distribution, not be {quoted(distribution)}."
        )
    return distribution


class Declared(Protocol):
    """A named value's default, and its check."""

    @property
    def default(self) -> Any: ...

    def check(self, value: object, name: str) -> Any: ...


def check_values(fields: Mapping[str, Declared], values: object, what: str) -> dict[str, Any]:
    """Every field's value: the given ones checked, and the rest at their defaults."""
    if not isinstance(values, Mapping):
        raise InputError(f"The {what}s must be a table of names and values, not {quoted(values)}.")
    for name in values:
        if name not in fields:
            raise InputError(f"There is no {what} named {quoted(name)}.")
    return {
        name: field.check(values[name], name) if name in values else field.default
        for name, field in fields.items()
    }
