"""Pin the scene, change anything, and see what differs."""

from dataclasses import astuple, replace

from explorer.core.quantity import Quantity, side_by_side
from explorer.figures.cloud import box_with_regions, overlay_layers
from explorer.figures.framing import home_box
from explorer.figures.palette import OVERLAY_STYLES
from explorer.figures.what_if import ghost_layers, shared_box
from explorer.scene.model import Scene
from explorer.scene.summary import Summary
from explorer.scene.what_if import area_change, areas, back_to_pin, changes
from explorer.ui import controls, overlays, page, state, text, work
from explorer.ui.board import board
from explorer.ui.text import Cell


@page.live
def compare() -> None:
    scene, summary = state.scene(), overlays.summary()
    pinned = work.cached(_pinned_summary, scene.pinned) if scene.pinned else None
    text.lead(_reading(summary, pinned))
    left, right = page.columns([13, 7], gap="medium")
    with left:
        controls.setting("overlays", label_visibility="collapsed")
        box = box_with_regions(summary, scene["overlays"], home_box(scene))
        layers = overlay_layers(summary, scene["overlays"], box)
        if pinned:
            box = shared_box(pinned.scene, scene)
            layers = ghost_layers(pinned, scene, box) + layers
        board("what-if", layers, height=400, home=box, showlegend=False)
    with right:
        _buttons(scene)
        if pinned and (found := changes(pinned.scene, scene)):
            text.table(["Changed", "Pinned", "Now"], map(astuple, found), "changes")
    if pinned:
        _differences(pinned, summary)
    else:
        overlays.overlay_table(summary, scene["overlays"])


def _pinned_summary(pinned: Scene) -> Summary:
    """Cached under its own name, so that the many scenes of a drag do not push it out."""
    return Summary(pinned)


def _reading(summary: Summary, pinned: Summary | None) -> str:
    if pinned is None:
        return "Pin this scene, then change anything: the old boundaries stay behind as ghosts."
    if not changes(pinned.scene, summary.scene):
        return "The scene is pinned. Move a point or change a setting to see what differs."
    if pinned.scene.log != summary.scene.log:
        return "The pinned scene has another kind of axis, so only sizes and guarantees compare."
    moves = {key: area_change(pinned, summary, key) for key in summary.scene["overlays"]}
    real = {
        key: move for key, move in moves.items() if move and abs(move.value) > (move.error or 0)
    }
    opening = "Pale lines are the pinned boundaries"
    if not real:
        return f"{opening}; the table sets their numbers beside the current ones."
    key = max(real, key=lambda key: abs(real[key].value))
    name = text.tint(summary.overlay(key).label, OVERLAY_STYLES[key])
    return f"{opening}. Largest change in area: {name}, {_signed(real[key])} ({real[key].basis})."


def _buttons(scene: Scene) -> None:
    with page.place(horizontal=True, gap="xsmall"):
        label = "Pin again" if scene.pinned else "Pin this scene"
        controls.button(label, _pin, type="secondary" if scene.pinned else "primary")
        if scene.pinned:
            controls.button("Back to the pin", _go_back)
            controls.button("Unpin", lambda: state.commit(replace(state.scene(), pinned=None)))
        elif 0 < scene["epsilon"] <= 0.5:
            controls.button("What if ε were doubled?", _double_epsilon)


def _pin() -> None:
    state.commit(state.scene().with_pin())


def _double_epsilon() -> None:
    scene = state.scene()
    state.commit(scene.with_pin().with_settings({"epsilon": min(2 * scene["epsilon"], 1)}))


def _go_back() -> None:
    scene = state.scene()
    if scene.pinned and changes(scene.pinned, scene):
        state.commit(back_to_pin(scene), said="Took back the changes made since the pin.")


def _differences(pinned: Summary, current: Summary) -> None:
    rows = []
    for key in current.scene["overlays"]:
        before, after = pinned.overlay(key), current.overlay(key)
        move = area_change(pinned, current, key)
        measured = ", inside the pinned cloud's box" if before.fit.is_cut_off else ""
        promises = (
            overlays.certificate_cell(before.guarantee),
            overlays.certificate_cell(after.guarantee),
        )
        rows.append(
            [
                Cell(after.label, style=OVERLAY_STYLES[key]),
                _arrow(
                    f"{before.size:,}",
                    f"{after.size:,}",
                    after.rule.size_words,
                ),
                _now_and_before(*areas(pinned, current, key)),
                Cell(_signed(move), f"{move.basis}{measured}") if move else None,
                _now_and_before(before.risk, after.risk, percent=True),
                _arrow(promises[0].text, promises[1].text, _either(*(c.note for c in promises))),
            ]
        )
    if rows:
        header = ["Region", "Size", "Area", "Change", "True risk", "Guarantee"]
        known = any(side.scene.distribution is not None for side in (pinned, current))
        overlays.risk_table(header, rows, known)
        text.caption("A guarantee holds for settings that were chosen before the data were seen.")


def _now_and_before(before: Quantity | None, after: Quantity | None, percent: bool = False) -> Cell:
    old, new = (side.figure(percent) if side else "unknown" for side in (before, after))
    if before and after:
        old, new = side_by_side(before, after, percent)
    bases = _either(*(side.basis for side in (before, after) if side))
    return Cell(new, bases, muted=True) if old == new else Cell(new, f"was {old}; {bases}")


def _arrow(before: str, after: str, note: str) -> Cell:
    return Cell(after, note, muted=True) if before == after else Cell(f"{before} → {after}", note)


def _either(*names: str) -> str:
    return " → ".join(dict.fromkeys(names))


def _signed(change: Quantity) -> str:
    figure = change.figure(percent=True)
    return f"+{figure}" if change.value > 0 and figure[0].isdigit() else figure.replace("-", "−")
