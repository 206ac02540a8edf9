"""A promise about the risk, with what it rests on; or the reason why it cannot be made."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Protocol

from explorer.core.quantity import Basis, Quantity
from explorer.core.risk.laws import Law


class RuleFacts(Protocol):
    """What a rule declares before it sees any data."""

    @property
    def proper(self) -> bool: ...
    @property
    def fixed_size(self) -> int | None: ...
    @property
    def largest_size(self) -> int | None: ...
    @property
    def dimension(self) -> int | None: ...
    @property
    def discards(self) -> int: ...
    @property
    def violates_discards(self) -> bool: ...
    @property
    def inner_certificate(self) -> bool: ...
    @property
    def fewest_points(self) -> int: ...
    @property
    def assumption(self) -> str: ...
    def sizes_possible(self, n: int) -> Sequence[int]: ...
    def law(self, n: int, k: int, independent: bool) -> Law | None: ...


def percentage(level: float) -> str:
    """A level with all the digits that the user gave it.

    >>> percentage(0.95), percentage(0.999999999)
    ('95%', '99.9999999%')
    """
    return f"{(Decimal(str(level)) * 100).normalize():f}%"


def _rounded_up(risk: Quantity) -> str:
    """An exact quantile is promised as a bound too; one more digit keeps it recognisable."""
    digits = 4 if risk.basis is Basis.EXACT else 3
    return Quantity(risk.value, Basis.UPPER_BOUND).figure(percent=True, digits=digits)


@dataclass(frozen=True)
class Certificate:
    """`quantity` bounds the risk. Where it is None, `reason` says why nothing can be promised.

    `conditional` means that the confidence also holds among the samples that show this K. Without
    a `confidence`, the bound is on the mean risk. `low` is the lower end of an interval, and
    `caveat` is a sentence with any further condition that the rule sets.
    """

    key: str
    name: str
    quantity: Quantity | None = None
    confidence: float | None = None
    assumption: str = ""
    conditional: bool = False
    low: Quantity | None = None
    caveat: str = ""
    reason: str = ""

    @property
    def applies(self) -> bool:
        return self.quantity is not None

    @property
    def vacuous(self) -> bool:
        """Whether it holds but says nothing, because no risk exceeds 1."""
        return self.quantity is not None and self.quantity.value >= 1

    @property
    def figure(self) -> str:
        """The promise in a few characters, rounded so that it stays true."""
        if self.quantity is None:
            return "does not apply"
        if self.vacuous:
            return "vacuous"
        high = _rounded_up(self.quantity)
        if self.low is not None:
            return f"{self.low.figure(percent=True) if self.low.value else '0'} to {high}"
        return f"{'≲' if self.quantity.basis is Basis.APPROXIMATE else '≤'} {high}"

    @property
    def sentence(self) -> str:
        """The whole statement in plain words."""
        if self.quantity is None:
            return self.reason
        if self.vacuous:
            return "These points are too few to promise anything: the bound is vacuous."
        high = f"{_rounded_up(self.quantity)} ({self.quantity.basis})"
        if self.confidence is None:
            claim = f"the risk averages at most {high} over samples; one sample's may be higher"
        else:
            span = "at most" if self.low is None else f"from {self.low.figure(percent=True)} to"
            claim = f"the risk is {span} {high} with {percentage(self.confidence)} confidence"
        premise = self.assumption[:1].upper() + self.assumption[1:]
        return f"{premise}, {claim}. {self.caveat}".strip()
