"""A number together with the reason to believe it."""

import math
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context, Decimal
from enum import StrEnum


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


def rounded(value: float, digits: int = 3, rounding: str = ROUND_HALF_EVEN) -> str:
    """`value` to so many significant digits."""
    if not math.isfinite(value):
        return {math.inf: "∞", -math.inf: "−∞"}.get(value, "undefined")
    # Fifteen digits drop binary noise, so that a bound of 0.1 is not rounded up to 0.101.
    number = Context(prec=digits, rounding=rounding).plus(Decimal(f"{value:.15g}"))
    return f"{number:,f}" if value == 0 or 1e-5 <= abs(value) < 1e7 else f"{number:e}"


@dataclass(frozen=True)
class Quantity:
    """`error` is one standard error when simulated, and the largest possible error otherwise."""

    value: float
    basis: Basis
    error: float | None = None

    def figure(self, percent: bool = False, digits: int = 3) -> str:
        """The number alone. Bounds are rounded outward, so that they stay true as printed."""
        scale, unit = (100, "%") if percent else (1, "")
        if isinstance(self.value, int) and not percent and abs(self.value) < 10**15:
            return f"{self.value:,}"
        value, error = self.value * scale, (self.error or 0) * scale
        if not (error and math.isfinite(value + error)):
            return rounded(value, digits, _ROUNDING.get(self.basis, ROUND_HALF_EVEN)) + unit
        # Show the value down to the error's first digit, within reason.
        known = math.floor(math.log10(abs(value) or error)) - math.floor(math.log10(error)) + 1
        text = rounded(value, min(max(known, 2), digits + 2))
        if self.basis is Basis.CERTIFIED:
            error += abs(float(text.replace(",", "")) - value)
        return f"{text} ± {rounded(error, 1 if known > 1 else 2, ROUND_CEILING)}{unit}"

    def text(self, percent: bool = False, digits: int = 3) -> str:
        """The number with its basis.

        >>> Quantity(0.43509, Basis.UPPER_BOUND).text(percent=True)
        '43.6% (upper bound)'
        """
        return f"{self.figure(percent, digits)} ({self.basis})"


def bracketed(low: float, high: float) -> Quantity:
    """A value certified to lie in [low, high]."""
    if low == high:
        return Quantity(low, Basis.EXACT)
    return Quantity((low + high) / 2, Basis.CERTIFIED, (high - low) / 2)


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
    return f"{count:,} {noun}{'s' * (count != 1)}"
