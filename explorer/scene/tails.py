"""The tail of one overlay's risk beside the beta formula, with a verdict on that formula."""

from dataclasses import dataclass, replace

from explorer.core.assumptions import Assumptions
from explorer.core.clouds import Distribution
from explorer.core.lazy import lazy
from explorer.core.quantity import Quantity
from explorer.core.risk.certificates import Case, Reference
from explorer.core.risk.laws import Law
from explorer.core.rules import Rule
from explorer.core.trials.assessment import Assessment, assess
from explorer.core.trials.law import Simulation
from explorer.core.trials.tail import SimulatedTail, simulated_tail
from explorer.core.types import Progress, no_progress
from explorer.scene.summary import Overlay, Summary


@dataclass(frozen=True, eq=False)
class Tails:
    """`risk` is the true risk of the cloud in hand, where it is known.

    Without `supposing`, nothing is shown that rests on a guess at the distribution.
    """

    case: Case
    risk: Quantity | None = None
    simulated: SimulatedTail | None = None
    supposing: bool = True

    @property
    def reference(self) -> Reference | None:
        return self.case.reference if self.supposing else None

    @property
    def law(self) -> Law | None:
        """The exact law, or else the case's reference."""
        return self.case.law or (self.reference.law if self.reference else None)

    @lazy
    def assessment(self) -> Assessment | None:
        """How the beta formula fares. A simulation of this very case outranks a reference."""
        if self.case.beta is None:
            return None
        if self.simulated is not None and (law := self.simulated.law):
            return assess(self.case, law)
        return assess(self.case, self.law)


def simulation_request(overlay: Overlay) -> tuple[Rule, Distribution, int] | None:
    """What to simulate, where a cloud has a generator whose law is not known exactly.

    For an edited cloud the result is a reference: the law of an unedited sample.
    """
    case, distribution = overlay.case, overlay.case.assumptions.distribution
    if distribution is None or case.distorted or case.beta is None:
        return None
    unedited = replace(case, assumptions=Assumptions(distribution))
    if case.law or unedited.law or case.n < case.rule.fewest_points:
        return None
    return (case.rule, distribution, case.n) if case.k in case.rule.sizes_possible(case.n) else None


def compare_tails(overlay: Overlay, simulation: Simulation | None = None) -> Tails:
    simulated = simulated_tail(simulation, overlay.case.k) if simulation else None
    # Two columns of a real table are rarely independent, so that comparison waits to be asked for.
    supposing = not overlay.scene.cloud.source or overlay.scene["explore.if_independent"]
    return Tails(overlay.case, overlay.risk, simulated, supposing)


def scene_tails(summary: Summary, progress: Progress = no_progress) -> Tails:
    """The whole comparison for the overlay that the scene has chosen, simulation included."""
    overlay = summary.overlay(summary.scene["tail_of"])
    if (request := simulation_request(overlay)) is None:
        return compare_tails(overlay)
    simulation = Simulation(*request)
    simulation.settle(overlay.case.k, progress)
    return compare_tails(overlay, simulation)
