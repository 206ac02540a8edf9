"""A tail that is simulated where no exact law is known, and tightens while the page is in use."""

from explorer.core.trials.law import Simulation, started_simulation
from explorer.scene.nearby_laws import NearbyLaws, nearby_request
from explorer.scene.summary import Overlay
from explorer.scene.tails import Tails, compare_tails, simulation_request
from explorer.ui import ongoing, state, work


def tails_so_far(overlay: Overlay) -> Tails:
    """It may be slow, so call it late in a live part. `keep_tightening` goes under its chart."""
    return compare_tails(overlay, _simulation(overlay))


def keep_tightening(overlay: Overlay) -> None:
    simulation, k = _simulation(overlay), overlay.case.k
    if simulation is None:
        _prepare_for_drags(overlay)
        return

    def step() -> float:
        simulation.advance()
        return simulation.progress(k)

    ongoing.keep_going("Tightening the band", simulation.progress(k), step)


def _prepare_for_drags(overlay: Overlay) -> None:
    if not state.dragging() and (request := nearby_request(overlay)):
        laws = work.cached(NearbyLaws, *request)
        ongoing.keep_going("", laws.done, laws.step)


def _simulation(overlay: Overlay) -> Simulation | None:
    request = simulation_request(overlay)
    return request and work.with_progress("Simulating samples", started_simulation, *request)
