"""The tail of one overlay's risk beside the beta formula, with a verdict on that formula."""

from dataclasses import dataclass

from explorer.core.clouds import Distribution
from explorer.core.lazy import lazy
from explorer.core.quantity import Quantity
from explorer.core.risk.certificates import Case
from explorer.core.risk.laws import Law
from explorer.core.rules import Rule
from explorer.core.trials.assessment import Assessment, assess
from explorer.core.trials.tail import SimulatedTail, simulated_tail
from explorer.core.types import Progress, no_progress
from explorer.scene.summary import Overlay, Summary


@dataclass(frozen=True, eq=False)
class Tails:
    """`risk` is the true risk of the cloud in hand, where it is known."""

    case: Case
    risk: Quantity | None = None
    simulated: SimulatedTail | None = None

    @property
    def law(self) -> Law | None:
        """The exact law, or else the case's reference."""
        return self.case.law or (self.case.reference.law if self.case.reference else None)

    @lazy
    def assessment(self) -> Assessment | None:
        """How the beta formula fares. A simulation of this very case outranks a reference."""
        if self.case.beta is None:
            return None
        if self.simulated is not None and self.simulated.curve is not None:
            return assess(self.case, self.simulated.trials.risks)
        return assess(self.case, self.law)


def simulation_request(overlay: Overlay) -> tuple[Rule, Distribution, int, int | None] | None:
    """The arguments of `simulated_tail`, where a cloud has a generator but no exact law."""
    case, source = overlay.case, overlay.case.assumptions.source
    if not isinstance(source, Distribution) or case.law or case.distorted or case.beta is None:
        return None
    if case.n < case.rule.fewest_points:
        return None
    return case.rule, source, case.n, case.k if case.rule.has_boundary else None


def compare_tails(overlay: Overlay, simulated: SimulatedTail | None = None) -> Tails:
    return Tails(overlay.case, overlay.risk, simulated)


def scene_tails(summary: Summary, progress: Progress = no_progress) -> Tails:
    """The whole comparison for the overlay that the scene has chosen, simulation included."""
    overlay = summary.overlay(summary.scene["tail_of"])
    request = simulation_request(overlay)
    return compare_tails(overlay, simulated_tail(*request, progress=progress) if request else None)
