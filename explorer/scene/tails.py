"""The tail of one overlay's risk beside the beta formula, with a verdict on that formula."""

from dataclasses import dataclass
from functools import lru_cache

from explorer.core.checks import InputError
from explorer.core.clouds import Distribution
from explorer.core.lazy import lazy
from explorer.core.quantity import Basis, Quantity
from explorer.core.risk.laws import Law, beta_law
from explorer.core.rules import Rule
from explorer.core.trials.estimates import share_above
from explorer.core.trials.tail import SimulatedTail, simulated_tail
from explorer.core.types import Progress, no_progress
from explorer.scene.summary import Overlay, Summary


@lru_cache(maxsize=1024)
def risk_at_tail(law: Law, tail: float) -> float:
    """Remembered, as a drag asks the same laws the same questions at every step."""
    return float(law.isf(tail))


@lru_cache(maxsize=1024)
def _tail_at_risk(law: Law, risk: float) -> float:
    return float(law.sf(risk))


@dataclass(frozen=True, eq=False)
class Tails:
    """`law` is the law under independent coordinates: exact if they are, and else a reference.

    `gap` says why a curve that one would expect is missing.
    """

    overlay: Overlay
    count: int
    confidence: float
    law: Law | None
    beta: Law | None
    simulated: SimulatedTail | None
    gap: str = ""

    @property
    def is_exact(self) -> bool:
        return self.overlay.guarantee.key == "exact"

    @lazy
    def law_quantile(self) -> Quantity | None:
        if self.law is None:
            return None
        basis = Basis.EXACT if self.is_exact else Basis.REFERENCE
        return Quantity(risk_at_tail(self.law, 1 - self.confidence), basis)

    @lazy
    def beta_quantile(self) -> Quantity | None:
        if self.beta is None:
            return None
        return Quantity(risk_at_tail(self.beta, 1 - self.confidence), Basis.REFERENCE)

    @lazy
    def beta_failure(self) -> Quantity | None:
        """How often the risk exceeds the beta formula's limit. Simulation outranks a reference."""
        if self.beta_quantile is None:
            return None
        if self.simulated is not None and self.simulated.curve is not None:
            return share_above(self.simulated.trials.risks, self.beta_quantile.value)
        if self.law is None or self.law_quantile is None:
            return None
        return Quantity(_tail_at_risk(self.law, self.beta_quantile.value), self.law_quantile.basis)

    @property
    def verdict(self) -> str:
        """The word for the beta formula here, or nothing when the evidence does not tell."""
        if self.beta_failure is None:
            return ""
        excess = self.beta_failure.value - (1 - self.confidence)
        if abs(excess) <= 2 * (self.beta_failure.error or 0):
            return ""
        return "overconfident" if excess > 0 else "conservative"


def simulation_request(
    summary: Summary, key: str
) -> tuple[Rule, Distribution, int, int | None] | None:
    """The arguments of `simulated_tail`, where a cloud has a generator but no exact law."""
    scene, overlay = summary.scene, summary.overlay(key)
    if scene.cloud.pristine_recipe is None or scene.distribution is None:
        return None
    if overlay.guarantee.key == "exact" or not 1 <= overlay.size <= summary.count:
        return None
    if overlay.symbol == "k" and (scene["scales_estimated"] or summary.region.outline is None):
        return None
    condition = overlay.size if overlay.symbol == "K" else None
    return summary.rule(key), scene.distribution, summary.count, condition


def compare_tails(summary: Summary, key: str, simulated: SimulatedTail | None = None) -> Tails:
    overlay, count = summary.overlay(key), summary.count
    law, beta, gap = None, None, ""
    if 1 <= overlay.size <= count:
        beta = beta_law(count, overlay.size)
        try:
            law = summary.rule(key).law(count, overlay.size, independent=True)
        except InputError as error:
            gap = str(error)
    return Tails(overlay, count, summary.scene["confidence"], law, beta, simulated, gap)


def scene_tails(summary: Summary, progress: Progress = no_progress) -> Tails:
    """The whole comparison for the overlay that the scene has chosen, simulation included."""
    key = summary.scene["tail_of"]
    request = simulation_request(summary, key)
    simulated = simulated_tail(*request, progress=progress) if request else None
    return compare_tails(summary, key, simulated)
