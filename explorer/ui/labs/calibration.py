"""Play nature against a calibrated forecaster."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.core.quantity import Basis, Quantity, counted
from explorer.figures.labs import calibration as figures
from explorer.figures.palette import BOUND, SIMULATED
from explorer.labs.calibration.forecasters import FORECASTER_LABELS
from explorer.labs.calibration.tournament import Tournament
from explorer.labs.milestone import exact
from explorer.scene.labs import Match, click_horizon_field, clicked_outcomes
from explorer.ui import controls, page, state, text, work
from explorer.ui.chart import chart
from explorer.ui.labs import common

_CLICKS = "calibration.clicks"
_OWN_CONTROL = {"coin": "chance", "periodic": "spell", "paste": "pasted"}
_AGAINST = {
    "adaptive": "an opponent who sees its mix of forecasts",
    "peeking": "an opponent who peeks at its draw",
    "coin": "a biased coin",
    "drift": "a coin that drifts from dry to wet",
    "periodic": "wet and dry spells",
    "click": "you",
    "paste": "your outcomes",
}
_SUBJECTS = {
    "calibrated": "calibrated forecaster",
    "frequency": "running frequency",
    "misprinted": "misprinted forecaster",
}


def view() -> None:
    with st.sidebar:
        nature, shown = _controls()
    page.heading("Calibrated forecaster")
    # The buttons come first, so that a sentence which grows cannot move them under the hand.
    commentary = _weather_buttons() if nature == "click" else None
    words = st.container()
    game = work.with_progress("Playing the rounds", Match.play, Match.of(state.scene()))
    with words:
        text.lead(_reading(game, nature, shown))
    if commentary:
        commentary.markdown(_commentary(game, shown))
    shorter = 45 if commentary else 0
    left, right = st.columns([9, 11], gap="medium")
    with left:
        chart("reliability", figures.reliability_figure(game, shown), 495 - shorter)
    with right:
        chart("calibration-error", figures.error_figure(game, shown), 300 - shorter)
        chart("theta", figures.theta_figure(game, shown), 185)
    if game.rounds:
        _table(game)
    common.relation(
        "Here there is no sample: nature may be hostile, and the guarantee comes from the "
        "forecaster's own randomness. It promises honest frequencies, not good predictions."
    )
    common.proof_panel(
        "calibration",
        "Abernethy, Bartlett and Hazan, *Blackwell Approachability and No-Regret Learning are "
        "Equivalent*. The payoff u of a round is the outcome less each forecast, times its "
        "probability"
        + (". These are the calibrated forecaster's steps" if shown == "frequency" else ""),
        lambda: game.records["calibrated" if shown == "frequency" else shown].milestones,
    )


def _controls() -> tuple[str, str]:
    nature = controls.setting("calibration.nature")
    if nature in _OWN_CONTROL:
        controls.setting(f"calibration.{_OWN_CONTROL[nature]}")
    if nature == "click":
        controls.setting("calibration.click_horizon", click_horizon_field(state.scene()))
    elif nature != "paste":
        controls.setting("calibration.horizon")
    shown = controls.setting("calibration.forecaster")
    controls.seed_button("calibration.seed", "New draws")
    with controls.folded("Grid and seed"):
        controls.setting("calibration.grid")
        controls.setting("calibration.seed")
    return nature, shown


def _reading(game: Tournament, nature: str, shown: str) -> str:
    subject = text.tint(_SUBJECTS[shown], figures.STYLES[shown])
    if not game.rounds:
        task = "Paste some outcomes" if nature == "paste" else "Choose each day's weather"
        return f"{task}, and try to push the marks of the {subject} off the diagonal."
    record = game.records[shown]
    expected, sampled = record.expected_errors[-1], record.sampled_errors[-1]
    amount = f"an expected error of **{exact(round(expected, 12)).figure()}**"
    if expected < 1e-12:
        amount = "**no** expected error beyond rounding to its grid"
    opening = (
        f"After {counted(game.rounds, 'round')} against {_AGAINST[nature]}, "
        f"the {subject} has {amount}"
    )
    bound = f"{text.tint('bound', BOUND)} of **{Quantity(game.bound, Basis.UPPER_BOUND).figure()}**"
    if shown != "calibrated":
        side = "above" if expected > game.bound else "this time within"
        return f"{opening}, {side} the {bound}, which does not cover it."
    if game.rounds < game.horizon:
        return f"{opening}; by round {game.horizon} it must be within the {bound}."
    if game.bound >= 1:
        return f"{opening}; the {bound} says nothing until the horizon passes 2m = {2 * game.m}."
    if nature == "peeking" and sampled > game.bound:
        announced = text.tint("what it announced", SIMULATED)
        return f"{opening}, within the {bound}, but {announced} is off by **{sampled:.3f}**."
    # On a coarse grid, the allowance for rounding alone can hide a wide miss.
    moral = ": it rains about as often as it says" if sampled + 0.5 / game.m < 0.1 else ""
    return f"{opening}, within the {bound}{moral}."


def _click(outcome: str) -> None:
    match = Match.of(state.scene())
    if len(played := clicked_outcomes(state.scene())) < match.horizon:
        state.change({_CLICKS: played + outcome})


def _undo() -> None:
    state.change({_CLICKS: clicked_outcomes(state.scene())[:-1]})


def _start_again() -> None:
    if rounds := len(clicked_outcomes(state.scene())):
        said = f"Ended your game of {counted(rounds, 'round')}."
        state.commit(state.scene().with_settings({_CLICKS: ""}), said)


def _weather_buttons() -> DeltaGenerator:
    """Returns the space beside them."""
    over = len(clicked_outcomes(state.scene())) == Match.of(state.scene()).horizon
    buttons, words = st.columns([9, 11], gap="medium", vertical_alignment="center")
    with buttons, st.container(horizontal=True, gap="xsmall"):
        for label, outcome in ("Rain", "1"), ("Dry", "0"):
            play = partial(_click, outcome)
            controls.button(label, play, repeats=True, type="primary", disabled=over)
        controls.button("Undo", _undo, repeats=True, help="Take back the last round")
        controls.button("Start again", _start_again)
    return words


def _commentary(game: Tournament, shown: str) -> str:
    record, last = game.records[shown], ""
    if record.announced is not None:
        last = f"It said {record.announced:.0%}. "
    if game.rounds == game.horizon:
        return f"{last}The game is over."
    low, share = record.forecast
    options = [
        f"**{index / game.m:.0%}**" + (f" (probability {chance:.2f})" if chance < 1 else "")
        for index, chance in ((low, 1 - share), (low + 1, share))
        if chance > 0
    ]
    return f"{last}In round {game.rounds + 1} it will say {' or '.join(options)}."


def _table(game: Tournament) -> None:
    records = game.records.values()
    expected = text.Cell(
        "Expected error",
        f"beyond the {0.5 / game.m:.3g} allowed for rounding",
        help="The mean distance of the filled marks from the diagonal, less 1/(2m), and at least "
        "0. Each round counts by the probabilities of its forecasts, not by its draw.",
    )
    sampled = text.Cell("Sampled error", "of the forecasts that were drawn")
    names = (
        text.Cell(label, style=figures.STYLES[name]) for name, label in FORECASTER_LABELS.items()
    )
    bound = text.Cell("Bound at T", help="√(2m/T), for the calibrated forecaster on any outcomes.")
    text.table(
        ["", *names, bound],
        [
            [
                expected,
                *(exact(round(record.expected_errors[-1], 12)) for record in records),
                Quantity(game.bound, Basis.UPPER_BOUND),
            ],
            [
                sampled,
                *(Quantity(round(r.sampled_errors[-1], 12), Basis.OBSERVED) for r in records),
                text.Cell("not covered", muted=True),
            ],
        ],
    )
