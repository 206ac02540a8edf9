"""The input that suits each kind of field, for assets/js/inputs.js, and reading what it sends."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from explorer.core.checks import InputError, check_number, quoted
from explorer.scene.fields import Choice, Choices, Field, Flag, Integer, Number, Text

Wording = Callable[[Any], str]

_SEGMENTED_LETTERS = 26
_MOST_STOPS = 2_000
# In 1,200 the comma may separate thousands, so that one is refused.
_DECIMAL_COMMA = re.compile(r"^(?![+-]?[1-9]\d{0,2},\d{3}$)([+-]?\d*),")


def described(
    field: Field, value: Any, wording: Wording | None = None, segmented: bool | None = None
) -> dict[str, Any]:
    """The kind of input, its value, and its options as pairs of a value and its words."""
    match field:
        case Flag():
            return {"kind": "toggle", "value": value}
        case Choice() | Choices():
            wording = wording or field.options.__getitem__
            options = [(name, wording(name)) for name in field.options]
            if segmented is None:
                segmented = sum(map(len, field.options.values())) <= _SEGMENTED_LETTERS
            kind = "pills" if isinstance(field, Choices) else "segments" if segmented else "select"
            return {"kind": kind, "value": value, "options": options}
        case Text():
            return {"kind": "lines" if field.max_length > 1000 else "line", "value": value}
        case Number() | Integer() if len(stops := _stops(field)) > 1:
            wording = wording or "{:,.10g}".format
            places = [(stop, wording(stop)) for stop in sorted({*stops, value})]
            return {"kind": "slider", "value": value, "options": places}
        case Integer():
            return {"kind": "whole", "value": str(value), "low": field.low, "high": field.high}
    return {"kind": "line", "value": repr(float(value)).removesuffix(".0")}


def held_to(field: Field, offer: Sequence[Any]) -> Field:
    """The field with only these options, or from the least of these numbers to the most."""
    match field:
        case Choice() | Choices():
            options = {name: label for name, label in field.options.items() if name in offer}
            return replace(field, options=options)
        case Number() | Integer():
            for end in offer:
                check_number(end, f"A limit of {field.label}")
            ends: list[Any] = [field.nearest(end) for end in offer]
            return replace(field, low=min(ends), high=max(ends))
    return field


def entered(field: Field, value: object) -> Any:
    """The checked value of what an input sent."""
    if isinstance(field, Number | Integer) and isinstance(value, str):
        try:
            value = float(_DECIMAL_COMMA.sub(r"\1.", value.strip().replace("−", "-")))
        except ValueError:
            raise InputError(
                f"{field.label} takes a number such as 1200, with a point before any decimals, "
                f"not {quoted(value)}."
            ) from None
    return field.check(value, field.label)


@lru_cache(maxsize=256)
def _stops(field: Number | Integer) -> tuple[float, ...]:
    """Where a slider's thumb can rest. A field with no such places, or too many, is typed."""
    if field.stops:
        return tuple(stop for stop in field.stops if field.low <= stop <= field.high)
    if field.step is None or (steps := (field.high - field.low) / field.step) > _MOST_STOPS:
        return ()
    return tuple(round(field.low + i * field.step, 12) for i in range(int(steps + 1e-9) + 1))
