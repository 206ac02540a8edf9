"""Where the beta formula is unsafe for the staircase, over correlation and size."""

from explorer.core.quantity import percent
from explorer.core.trials.experiment import Experiment
from explorer.core.trials.safety_map import LEAST_CHANCE, SafetyMap, safety_map
from explorer.figures.palette import COMPARATOR, VIOLATION
from explorer.figures.risk_laws.safety_map import safety_figure
from explorer.scene.risk_laws import map_clouds
from explorer.ui import state, text, work
from explorer.ui.chart import chart
from explorer.ui.text import tint


def map_view(experiment: Experiment) -> None:
    confidence = state.scene()["confidence"]
    arguments = experiment.rule, map_clouds(), experiment.n, confidence
    found = work.with_progress("Computing an exact law for each cell", safety_map, *arguments)
    text.lead(_reading(found, experiment.n, confidence))
    if any(found.values()):
        chart("safety", safety_figure(found, confidence), height=520)
    note = (
        f"Each cell is the true confidence of the beta formula's {percent(confidence)} limit among "
        f"Gaussian samples with that K. Sizes that occur in under {percent(LEAST_CHANCE)} of "
        "samples are left out."
    )
    if not all(found.values()):
        note += " In an empty column, K is too large or the tail too small for the exact law."
    text.small_print(note)


def _reading(found: SafetyMap, n: int, confidence: float) -> str:
    beta = tint("beta formula", COMPARATOR)
    cells = [
        (assessment.delivered.value, correlation, assessment.k, assessment.delivered)
        for correlation, column in found.items()
        for _, assessment in column
        if assessment.delivered
    ]
    if not cells:
        return f"No exact law resolves the tail that {percent(confidence)} confidence asks for."
    value, correlation, k, delivered = min(cells, key=lambda cell: cell[0])
    opening = f"For a staircase of {n:,} points, the {beta} promises {percent(confidence)}"
    if value >= confidence:
        return f"{opening}, and keeps that promise in every cell."
    place = f"{correlation:g}".replace("-", "−")
    return (
        f"{opening}. It is {tint('unsafe', VIOLATION)} in the red cells, and delivers only "
        f"{delivered.text(percent=True)} at correlation {place} with K = {k:,}."
    )
