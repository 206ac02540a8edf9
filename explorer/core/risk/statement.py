"""A promise about the risk, with what it rests on; or the reason why it cannot be made."""

from dataclasses import dataclass, replace

from explorer.core.quantity import Basis, Quantity, percent


def upper_limit(risk: Quantity) -> str:
    """A percentage, rounded up. An exact quantile gets one more digit, to stay recognisable."""
    digits = 4 if risk.basis is Basis.EXACT else 3
    return Quantity(risk.value, Basis.UPPER_BOUND, risk.error).figure(percent=True, digits=digits)


@dataclass(frozen=True, repr=False)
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

    def __str__(self) -> str:
        return self.sentence

    def __repr__(self) -> str:
        level = "" if self.confidence is None else f" at {percent(self.confidence)}"
        return f"<{self.name}: {self.figure}{level}>"

    @property
    def risk(self) -> float:
        """The limit on the risk. It is 1 where nothing can be promised."""
        if self.quantity is None:
            return 1.0
        return min(float(self.quantity.value + (self.quantity.error or 0)), 1.0)

    @property
    def applies(self) -> bool:
        return self.quantity is not None

    @property
    def vacuous(self) -> bool:
        """Whether it holds but says nothing, because no risk exceeds 1."""
        return self.quantity is not None and self.quantity.value >= 1

    @property
    def approximate(self) -> bool:
        return self.quantity is not None and self.quantity.basis is Basis.APPROXIMATE

    def approximately(self) -> "Certificate":
        """The same number as a guide only, since something that it rests on may not hold."""
        if self.quantity is None:
            return self
        rough = replace(self.quantity, basis=Basis.APPROXIMATE)
        return replace(self, quantity=rough, conditional=False)

    @property
    def limit(self) -> str:
        """The promised risk as a percentage, where there is one."""
        return "" if self.quantity is None else upper_limit(self.quantity)

    @property
    def premise(self) -> str:
        """The assumption as the start of a sentence."""
        return self.assumption[:1].upper() + self.assumption[1:]

    @property
    def figure(self) -> str:
        """The promise in a few characters, rounded so that it stays true."""
        if self.quantity is None:
            return "does not apply"
        if self.vacuous:
            return "vacuous"
        if self.low is not None:
            return f"{self.low.figure(percent=True) if self.low.value else '0'} to {self.limit}"
        return f"{'≲' if self.approximate else '≤'} {self.limit}"

    @property
    def sentence(self) -> str:
        """The whole statement in plain words."""
        if self.quantity is None:
            return self.reason
        if self.vacuous:
            too_few = "These points are too few to promise anything: the bound is vacuous."
            return self.caveat if self.confidence is None else too_few
        high = f"{self.limit} ({self.quantity.basis})"
        if self.confidence is None:
            claim = f"the risk averages at most {high} over samples; one sample's may be higher"
        else:
            span = "at most" if self.low is None else f"from {self.low.figure(percent=True)} to"
            claim = f"the risk is {span} {high} with {percent(self.confidence)} confidence"
        return f"{self.premise}, {claim}. {self.caveat}".strip()
