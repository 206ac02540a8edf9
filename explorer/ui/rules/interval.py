"""From a prediction to an interval that keeps a promise, one idea at a time."""

import numpy as np
import streamlit as st

from explorer.core.deliveries import Forecast
from explorer.core.quantity import Basis, Quantity, counted, percent
from explorer.figures import layout
from explorer.figures.palette import BOUND, CALIBRATED, RESULT, SIMULATED, VIOLATION
from explorer.figures.rules import interval as figures
from explorer.scene.demonstration import Throws
from explorer.scene.interval import forecast_of
from explorer.scene.settings.interval import SORTED
from explorer.ui import controls, page, state, text
from explorer.ui.chart import chart
from explorer.ui.explore.demonstration import pouring_row
from explorer.ui.text import tint

_HEIGHT = 440


def interval_view() -> None:
    with st.sidebar:
        controls.setting("interval.stage")
        controls.setting("interval.miss_rate", format_func=percent)
        controls.setting("interval.pace")
        controls.setting("interval.n")
        controls.seed_button("interval.seed", "Other deliveries")
        with controls.folded("The town"):
            controls.setting("interval.noise")
            controls.setting("interval.delay")
    _picture()
    text.small_print(
        "The deliveries are made up, so that the true coverage is known. On the errors, this is "
        "the order statistic rule."
    )


@page.live
def _picture() -> None:
    scene = state.scene()
    _STAGES[scene["interval.stage"]](forecast_of(scene))


def _prediction(forecast: Forecast) -> None:
    text.lead(
        f"The {tint('prediction', RESULT)} for 5 km is {forecast.predicted(np.array(5)):g} "
        "minutes. It does not say how far off it may be."
    )
    chart("deliveries", figures.delivery_figure(forecast.samples(1)), _HEIGHT + 50)


def _errors(forecast: Forecast) -> None:
    samples, share = forecast.samples(1), state.scene()["interval.sorted"] / SORTED
    errors = forecast.errors(samples.past[0])
    text.lead(
        f"The {forecast.n} past errors run from {errors.min():.1f} to {errors.max():.1f} minutes "
        "(observed)."
    )
    pouring_row("interval.sorted", SORTED, 1.8, "Each bar is one error, stood on the floor.")
    _pair(figures.delivery_figure(samples, errors=True), figures.sorting_figure(samples, share))


def _ranks(forecast: Forecast) -> None:
    samples = forecast.samples(count := state.scene()["interval.samples"])
    text.lead(
        f"Among this sample's {forecast.n} errors and itself, the {tint('new error', SIMULATED)} "
        f"takes rank {samples.ranks[-1]} of {forecast.n + 1}."
    )
    words = "Start afresh many times, and tally the new error's rank."
    if count > 1:
        words = (
            f"In {counted(count, 'sample')}, it was in {tint(f'the top {forecast.k}', VIOLATION)} "
            f"in {samples.top_share.text(percent=True)} of them."
        )
    pouring_row("interval.samples", 499, 5, words)
    _pair(figures.newcomer_figure(samples), figures.tally_figure(samples))


def _interval(forecast: Forecast) -> None:
    samples, new = forecast.samples(1), forecast.thrown(state.scene()["interval.thrown"])
    thrown = Throws(new, samples.missed(new)) if len(new) else None
    margin = tint(f"± {samples.margins[0]:.1f} minutes", CALIBRATED)
    text.lead(f"The interval is the prediction {margin}. {_promise(forecast)}")
    truth = Quantity(float(samples.coverages[0]), Basis.EXACT).text(percent=True)
    words = f"This one sample's interval has a true coverage of {truth}."
    if thrown:
        covered = Quantity(1 - thrown.rate.value, Basis.OBSERVED).text(percent=True)
        missed = tint(f"{thrown.misses:,} of {len(new):,} missed", VIOLATION)
        words = f"{missed}, so {covered} were covered. {words}"
    pouring_row("interval.thrown", 200, 2.5, words)
    _pair(
        figures.delivery_figure(samples, band=True, thrown=thrown), figures.margin_figure(samples)
    )


def _coverage(forecast: Forecast) -> None:
    samples = forecast.samples(count := state.scene()["interval.samples"])
    text.lead(f"Each sample gives its own interval, with its own coverage. {_promise(forecast)}")
    words = "Start afresh many times, and tally each interval's true coverage."
    if mean := samples.mean_coverage:
        many = tint(counted(count, "sample"), SIMULATED)
        words = f"Over {many}, the mean coverage is {mean.text(percent=True)}."
    pouring_row("interval.samples", 499, 5, words)
    _pair(figures.delivery_figure(samples, band=True), figures.coverage_figure(samples))


def _promise(forecast: Forecast) -> str:
    share = tint(forecast.promise.figure(percent=True), BOUND)
    if forecast.town.delay:
        return f"New deliveries are slower than past ones, so the promise of {share} is **void**."
    return f"On average over samples, it covers {share} of new deliveries (exact)."


def _pair(first: layout.Figure, second: layout.Figure) -> None:
    left, right = page.columns([11, 9], gap="medium")
    with left:
        chart("deliveries", first, _HEIGHT)
    with right:
        chart("errors", second, _HEIGHT)


_STAGES = {
    "prediction": _prediction,
    "errors": _errors,
    "ranks": _ranks,
    "interval": _interval,
    "coverage": _coverage,
}
