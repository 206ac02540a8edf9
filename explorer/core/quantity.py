"""A number together with the reason to believe it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import (
    ROUND_CEILING,
    ROUND_DOWN,
    ROUND_FLOOR,
    ROUND_HALF_EVEN,
    ROUND_UP,
    Context,
    Decimal,
    localcontext,
)
from enum import StrEnum
from itertools import product
from numbers import Integral


class Basis(StrEnum):
    EXACT = "exact"
    CERTIFIED = "certified"
    UPPER_BOUND = "upper bound"
    LOWER_BOUND = "lower bound"
    SIMULATED = "simulated"
    OBSERVED = "observed"
    APPROXIMATE = "approximate"
    REFERENCE = "reference"
    PUBLISHED = "published"


_ROUNDING = {Basis.UPPER_BOUND: ROUND_CEILING, Basis.LOWER_BOUND: ROUND_FLOOR}
# What a few operations on doubles may lose, relative to their operands.
NOISE = 1e-12
_LEAST_PERCENT = Decimal("1e-7")
# No hit in n trials puts a share below 3/n with 95% confidence, and its standard error is 0.71/n.
_ERRORS_WITHOUT_HITS = Decimal("4.25")
# Wide enough to add any two doubles without rounding.
_WIDE = Context(prec=700)


def _decimal(value: float) -> Decimal:
    """Fifteen digits drop binary noise, so that a bound of 0.1 is not rounded up to 0.101."""
    return Decimal(value) if isinstance(value, int) else Decimal(f"{value:z.15g}")


def _cut(number: Decimal, digits: int, rounding: str = ROUND_HALF_EVEN) -> Decimal:
    return Context(prec=digits, rounding=rounding).plus(number)


def _spelled(number: Decimal, positional: bool = False) -> str:
    """A `positional` one, such as a percentage, has no negative exponent."""
    if not number:
        return "0"
    plain = abs(number) < 10**7 and (positional or number.adjusted() >= -5)
    return f"{number:,f}" if plain else f"{number:e}"


def rounded(value: float, digits: int = 3, rounding: str = ROUND_HALF_EVEN) -> str:
    """`value` to so many significant digits."""
    if not _decimal(value).is_finite():
        return {math.inf: "∞", -math.inf: "−∞"}.get(value, "undefined")
    return _spelled(_cut(_decimal(value), digits, rounding))


@dataclass(frozen=True)
class Quantity:
    """`error` is one standard error when simulated, and the largest possible error otherwise.

    Simulated and certified numbers print their error; the others print only the digits that it
    leaves right. A `limit` is promised not to be passed, so it rounds up like an upper bound.

    >>> Quantity(0.518512, Basis.EXACT, 2e-5).figure(digits=6)
    '0.5185'
    >>> Quantity(0.51999, Basis.EXACT, 2e-5, limit=True).figure(percent=True)
    '52.1%'
    """

    value: float
    basis: Basis
    error: float | None = None
    limit: bool = False

    def times(self, factor: float) -> "Quantity":
        """In other units, with its error."""
        error = None if self.error is None else self.error * factor
        return replace(self, value=self.value * factor, error=error)

    def figure(self, percent: bool = False, digits: int = 3) -> str:
        """The number alone. Bounds are rounded outward, so that they stay true as printed."""
        if isinstance(self.value, Integral) and not percent and abs(self.value) < 10**15:
            return f"{self.value:,}"
        error = abs(self.error or 0)
        if not _decimal(self.value).is_finite():
            return rounded(self.value)
        if not math.isfinite(error):
            return "unknown"
        with localcontext(_WIDE):
            value, spread = (_decimal(x).scaleb(2 if percent else 0) for x in (self.value, error))
            if spread <= _decimal(NOISE) * abs(value):
                spread = Decimal(0)
            return self._figure(value, spread, digits, percent) + ("%" if percent else "")

    def _figure(self, value: Decimal, error: Decimal, digits: int, percent: bool) -> str:
        if error and self.basis is Basis.SIMULATED and percent and value in (0, 100):
            reach = _cut(_ERRORS_WITHOUT_HITS * error, 1, ROUND_CEILING)
            return f"> {100 - reach:f}" if value else _below(reach, percent)
        rounding = _ROUNDING.get(self.basis, ROUND_CEILING if self.limit else ROUND_HALF_EVEN)
        if rounding != ROUND_HALF_EVEN and self.basis is not Basis.SIMULATED:
            return _outward(value, error, digits, rounding, percent)
        drowned = abs(value) <= error and self.basis not in (Basis.SIMULATED, Basis.CERTIFIED)
        if (error or value) and (drowned or (percent and abs(value) + error < _LEAST_PERCENT)):
            size = _below(_cut(abs(value) + error, 1, ROUND_CEILING), percent)
            return size.replace("< ", "> -") if value + error < 0 else size
        if error and self.basis in (Basis.SIMULATED, Basis.CERTIFIED):
            return _with_error(value, error, digits, self.basis is Basis.CERTIFIED, percent)
        right = _right_digits(value, error, digits)
        if not right:
            return _with_error(value, error, digits, True, percent)
        shown = _cut(value, right)
        if percent and shown == 100 and value + error < 100:
            return f"> {_cut(value - error, max(right, 3), ROUND_FLOOR):f}"
        return _spelled(shown, percent)

    def text(self, percent: bool = False, digits: int = 3) -> str:
        """The number with its basis.

        >>> Quantity(0.43509, Basis.UPPER_BOUND).text(percent=True)
        '43.6% (upper bound)'
        """
        return f"{self.figure(percent, digits)} ({self.basis})"


def _below(size: Decimal, percent: bool) -> str:
    return f"< {_spelled(max(size, _LEAST_PERCENT) if percent else size, percent)}"


def _right_digits(value: Decimal, error: Decimal, most: int) -> int:
    """How many digits have a unit of at least twice the error."""
    if not error:
        return most
    return max(0, min(most, value.adjusted() - (2 * error).adjusted()))


def _outward(value: Decimal, error: Decimal, digits: int, rounding: str, percent: bool) -> str:
    edge = value + error if rounding == ROUND_CEILING else value - error
    if percent and value <= 100 < edge:
        edge = Decimal(100)
    if percent and abs(edge) < _LEAST_PERCENT:
        edge = edge.quantize(_LEAST_PERCENT, rounding)
    return _spelled(_cut(edge, max(_right_digits(value, error, digits), 1), rounding), percent)


def _with_error(value: Decimal, error: Decimal, digits: int, encloses: bool, percent: bool) -> str:
    """Down to the error's first digit, within reason. An enclosure also covers the rounding."""
    first = max(abs(value), error).adjusted()
    place = max(min(error.adjusted(), first - 1), first - digits - 1)
    unit = Decimal(1).scaleb(max(place, _LEAST_PERCENT.adjusted()) if percent else place)
    shown = value.quantize(unit)
    spread = (error + abs(shown - value) if encloses else error).quantize(unit, ROUND_CEILING)
    positional = percent or (shown != 0 and "e" not in _spelled(shown))
    return f"{_spelled(shown, positional)} ± {_spelled(spread, positional)}"


def bracketed(low: float, high: float) -> Quantity:
    """A value certified to lie between two others, which rounding may have swapped."""
    if low == high:
        return Quantity(low, Basis.EXACT)
    return Quantity((low + high) / 2, Basis.CERTIFIED, abs(high - low) / 2)


def probability(value: float, basis: Basis = Basis.EXACT) -> Quantity:
    """One that was found by subtraction, so that a tiny one is only noise.

    >>> probability(-3e-17).figure(), probability(1 - 0.75).figure()
    ('< 1e-12', '0.25')
    """
    inside = 0.0 if value <= NOISE else min(float(value), 1.0)
    return Quantity(inside, basis, NOISE if inside < 1e6 * NOISE else None)


def side_by_side(first: Quantity, second: Quantity, percent: bool = False) -> tuple[str, str]:
    """Figures to compare: equal values read alike, and different ones get digits to differ in.

    >>> side_by_side(Quantity(0.14281, Basis.EXACT), Quantity(1 / 7, Basis.REFERENCE), True)
    ('14.28%', '14.29%')
    """
    if not all(
        isinstance(side.value, float) and math.isfinite(side.value) for side in (first, second)
    ):
        return first.figure(percent), second.figure(percent)
    doubt = sum(abs(side.error or 0) for side in (first, second)) + NOISE * abs(first.value)
    equal = abs(first.value - second.value) <= doubt
    if equal and Basis.SIMULATED not in (first.basis, second.basis):
        outward = first if first.limit or first.basis in _ROUNDING else second
        return outward.figure(percent), outward.figure(percent)
    for digits in range(3, 13):
        one, other = first.figure(percent, digits), second.figure(percent, digits)
        nearest = {rounded(side.value, digits) for side in (first, second)}
        if equal or (one != other and len(nearest) > 1):
            break
    return one, other


def percent_range(low: float, high: float, digits: int = 3) -> str:
    """An interval of shares, rounded outward.

    >>> percent_range(0.03219, 0.37811)
    '3.21% to 37.9%'
    """
    ends = Quantity(low, Basis.LOWER_BOUND), Quantity(high, Basis.UPPER_BOUND)
    return " to ".join(end.figure(percent=True, digits=digits) for end in ends)


def rough_percent(share: float) -> str:
    """For an estimate.

    >>> rough_percent(0.1234)
    '12%'
    """
    return f"{rounded(100 * share, 2)}%"


def typable(value: float, works: Callable[[float], bool], digits: int = 2) -> float:
    """The shortest decimal near `value` that still `works`, to print in full for typing back.

    >>> typable(0.61875, lambda typed: 0.615 < typed <= 0.61875)
    0.618
    """
    for count, rounding in product(range(digits, 16), (ROUND_HALF_EVEN, ROUND_DOWN, ROUND_UP)):
        near = float(_cut(_decimal(value), count, rounding))
        if works(near):
            return near
    return float(value)


def percent(level: float) -> str:
    """A level that the user chose, in full.

    >>> percent(0.999999)
    '99.9999%'
    """
    return f"{(Decimal(str(level)) * 100).normalize():f}%"


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "row"), counted(2000, "point")
    ('1 row', '2,000 points')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
