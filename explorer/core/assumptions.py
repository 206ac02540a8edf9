"""What is known about how a cloud came to be. With the rule, it decides which statements hold."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from explorer.core.clouds import Distribution


@dataclass(frozen=True)
class Family:
    """Distributions without a formula, of which just this much is known."""

    independent: bool
    """Whether the two coordinates are independent."""


CONTINUOUS, INDEPENDENT = Family(independent=False), Family(independent=True)
Source: TypeAlias = "Distribution | Family"


@dataclass(frozen=True)
class Assumptions:
    """The default is an i.i.d. sample, of which nothing more is known."""

    origin: Source = CONTINUOUS
    """What the points were drawn from, before any edit."""
    iid: bool = True
    """False where nobody can vouch for it, as for drawn and uploaded points."""
    edited: bool = False
    ties: bool = False
    """Whether a value repeats, which shows that the distribution is not continuous."""
    estimated_scales: bool = False
    """Whether the axes were scaled from these very points."""
    chosen_center: bool = False
    """Whether a rule's centre was placed with the points in view."""

    @property
    def source(self) -> Source:
        """What a law may rest on. An edited cloud is no sample of its origin."""
        return CONTINUOUS if self.edited else self.origin

    @property
    def distribution(self) -> "Distribution | None":
        """What new points come from, which gives the true risk of an edited cloud too."""
        return None if isinstance(self.origin, Family) else self.origin

    @property
    def premise(self) -> str:
        if self.edited:
            return "if these were an i.i.d. sample, edits and all"
        return "for i.i.d. points" if self.iid else "if these were an i.i.d. sample"
