"""The view of Your data that says whether a search should go on."""

from functools import partial

import numpy as np
import streamlit as st

from explorer.core.checks import MAX_COORDINATE, InputError
from explorer.core.quantity import counted, percent, rounded
from explorer.core.search.order import FALSE_ALARMS, START_UP
from explorer.core.search.outlook import REACH
from explorer.figures import regions
from explorer.figures.framing import box_around
from explorer.figures.layout import region
from explorer.figures.outlook import growth_figure
from explorer.figures.palette import RESULT, SIMULATED
from explorer.io.outlook_report import growth_words, outlook_json
from explorer.scene.fields import Number
from explorer.scene.model import Scene
from explorer.scene.outlook import Search, reference_of
from explorer.scene.rows import shortened
from explorer.scene.settings import FIELDS, narrowed
from explorer.ui import controls, overlays, page, state, text, work
from explorer.ui.board import Handle, board
from explorer.ui.chart import chart
from explorer.ui.data.front_table import front_table
from explorer.ui.data.sources import search_example, sources
from explorer.ui.text import Cell

_REFERENCES = ("outlook.reference_x", "outlook.reference_y")
_HYPERVOLUME = "The area that the front beats, measured from the worst useful value of each column."


def outlook() -> None:
    with st.sidebar:
        _controls(state.scene())
    _answer()


def _controls(scene: Scene) -> None:
    count = len(scene.points)
    most = REACH * min(scene["outlook.first"] or count, count)
    controls.setting("outlook.more", narrowed("outlook.more", high=max(most, 1)))
    if count and controls.is_shown("outlook.reference_x", "Reference point"):
        _reference_controls(scene)
    with controls.folded("More"):
        for name in "outlook.first", "outlook.random", "confidence":
            controls.setting(name)


def _reference_controls(scene: Scene) -> None:
    def typed(name: str, value: float) -> None:
        changed = state.scene().with_settings({name: repr(value)})
        reference_of(changed)
        state.commit(changed)

    for name, column, value in zip(_REFERENCES, scene.cloud.columns, _shown(scene), strict=True):
        label = f"Worst useful {shortened(column, 24)}"
        field = Number(label, FIELDS[name].help, 0.0, -MAX_COORDINATE, MAX_COORDINATE)
        controls.widget(name, field, value, partial(typed, name))
    if any(scene[name] for name in _REFERENCES):
        controls.button("Back to the worst values", dict.fromkeys(_REFERENCES, ""))


def _shown(scene: Scene) -> list[float]:
    """A reference that a logarithmic axis has since made impossible must stay changeable."""
    worst = scene.raw(reference_of(scene.with_settings(dict.fromkeys(_REFERENCES, ""))))
    try:
        values = scene.raw(reference_of(scene))
    except InputError:
        values = worst
    return [float(f"{value:.10g}") for value in values]


@page.live
def _answer() -> None:
    scene = state.scene()
    search = work.cached(Search, scene)
    try:
        text.lead(_reading(search))
    except InputError as error:
        text.lead("There is no outlook yet.")
        problem = str(error)
    else:
        problem = ""
    left, right = page.columns([1, 2], gap="medium")
    if not state.dragging():
        with left:
            sources(search_example)
    with right:
        if problem:
            text.note(problem)
            return
        _remedies(search)
        chart("growth", growth_figure(search), height=340)
        _facts(search)
        _front(search)


def _reading(search: Search) -> str:
    outlook = search.outlook
    if not outlook.random:
        return f"**No forecast.** {outlook.withheld}"
    chance = text.tint(f"{outlook.chance_figures[0]} chance", RESULT)
    after = f"After {counted(outlook.trials, 'trial')}, the next random one has"
    if search.partial:
        after = f"After the first {counted(outlook.trials, 'trial')} alone, another random one had"
    opening = f"{after} an estimated {chance} to improve the front."
    if outlook.withheld:
        return f"{opening} {outlook.withheld}"
    gain = text.tint(f"about {outlook.gain_figures[0]}", SIMULATED)
    volume = text.term("hypervolume", _HYPERVOLUME)
    return f"{opening} {outlook.more:,} more should add {gain} to its {volume}."


def _remedies(search: Search) -> None:
    outlook, order = search.outlook, search.outlook.order
    with page.place(horizontal=True, gap="xsmall"):
        if order and order.pattern:
            if order.pattern in ("improves", "drifts") and outlook.trials > START_UP:
                label = f"Use only the first {START_UP} trials"
                about = FIELDS["outlook.first"].help + " Set another number under More."
                controls.button(label, {"outlook.first": START_UP}, help=about, type="primary")
            controls.button("They were all random", {"outlook.random": True})
        if search.partial:
            controls.button("Use all the trials", {"outlook.first": 0})


def _facts(search: Search) -> None:
    outlook, whole = search.outlook, search.whole
    units = ", in powers of ten" if any(search.scene.log) else ""
    rows: list[list[str | Cell]] = [
        ["Hypervolume today", Cell(rounded(whole.hypervolume, 4), f"exact{units}"), Cell("")]
    ]
    if search.partial:
        start = Cell(
            rounded(outlook.hypervolume, 4), "exact; the rows below are about these trials"
        )
        rows.append([f"After the first {outlook.trials:,}", start, Cell("")])
    if outlook.random:
        chance, interval = outlook.chance_figures
        level = f"{percent(outlook.confidence)} confidence, for any distribution"
        rows.append(
            ["Next trial improves the front", Cell(chance, "estimate"), Cell(interval, level)]
        )
    if not outlook.withheld:
        gain, span = outlook.gain_figures
        share = "holds in about 8 searches of 10"
        rows.append(
            [f"Gain from {outlook.more:,} more", Cell(gain, "rough estimate"), Cell(span, share)]
        )
    text.table(["", "Value", "Range"], rows, "outlook")
    (x, along_x), (y, along_y) = search.aims
    aims = f"Better is {along_x} {text.literal(x)} and {along_y} {text.literal(y)}."
    grown = growth_words(search).replace("to it", "to the hypervolume")
    text.caption(f"{aims} {grown} {_order_words(search)}")


def _order_words(search: Search) -> str:
    order = search.outlook.order
    if order is None:
        return search.premise
    if order.pattern:
        return (
            f"Shuffled rows show so strong a pattern with chance {order.p_value:.1%} (simulated); "
            f"the forecast is withheld at {FALSE_ALARMS:.0%} or less."
        )
    return f"{search.premise} Their order shows no trend, but a test can miss an adaptive sampler."


def _front(search: Search) -> None:
    scene, whole = search.scene, search.whole
    box = box_around(np.vstack([scene.points, whole.reference]))

    def moved(x: float, y: float) -> dict[str, str]:
        values = state.scene().raw(np.array([x, y]))
        return {name: f"{value:.6g}" for name, value in zip(_REFERENCES, values, strict=True)}

    area = region("Hypervolume", whole.front.ring(whole.reference), RESULT, 0.15, width=0)
    layers = [
        area,
        regions.outline("Front", whole.front, box, RESULT),
        *regions.marks(whole.front, RESULT),
    ]
    handles = [Handle("Reference", whole.reference, moved)]
    board("outlook", layers, height=380, home=box, front=whole.front, handles=handles)
    front_table(overlays.summary())
    if not state.dragging():
        label = "Save the outlook and the front"
        controls.download(label, lambda: outlook_json(search), "outlook.json")
