"""A scene's summary as plain text and as strict JSON."""

import json
import math
import textwrap
from collections.abc import Sequence
from typing import Any

from explorer.core.quantity import Quantity, counted, percent, rounded
from explorer.io.tables.table import clean_name
from explorer.scene.notices import scene_notices
from explorer.scene.settings.common import AXIS_FIELDS, OVERLAYS
from explorer.scene.summary import Overlay, Summary

RESIDUALS = "Residuals must come from rows that the model was not fitted on, or no guarantee holds."


def heading_lines(summary: Summary) -> list[str]:
    """What was analysed, and how."""
    scene, cloud = summary.scene, summary.scene.cloud
    x, y = map(clean_name, scene.axis_titles)
    dropped = f", {counted(cloud.dropped, 'row')} dropped" if cloud.dropped else ""
    origin = clean_name(cloud.source) or f"A cloud that was {scene.sampling.value}"
    return [
        origin,
        f"{counted(summary.count, 'point')}{dropped}; x: {x}; y: {y}",
        f"epsilon {scene['epsilon']:g}, power {scene['power']:g}, confidence "
        f"{percent(scene['confidence'])}, sense {' and '.join(scene.sense)}",
    ]


def overlay_facts(summary: Summary, key: str) -> tuple[str, str]:
    """An overlay's size, area and true risk in one line, and its guarantee in another."""
    overlay = summary.overlay(key)
    conformal = overlay.symbol == "k"
    area = f"area {overlay.area.text(digits=4)}"
    if key == "pareto":
        area += f" from ({', '.join(rounded(value, 5) for value in summary.reference_corner)})"
    facts = [
        f"{overlay.symbol} = {overlay.size:,} {'(votes needed)' if conformal else '(corners)'}",
        area,
    ]
    if overlay.risk is not None:
        facts.append(f"true risk {overlay.risk.text(percent=True)}")
    note = summary.region.note if conformal else ""
    return ", ".join(facts), f"{note} {overlay.guarantee.sentence}".strip()


def remarks(summary: Summary, notes: Sequence[str]) -> list[str]:
    found = [f"{notice.title}. {notice.text}" for notice in scene_notices(summary.scene)]
    return [*found, *notes, *[RESIDUALS] * summary.scene.cloud.private]


def report_text(summary: Summary, notes: Sequence[str] = ()) -> str:
    lines = [*heading_lines(summary), "The risk is the chance that a new point falls outside."]
    for key, label in OVERLAYS.items():
        facts, guarantee = overlay_facts(summary, key)
        lines += ["", f"{label}: {facts}", _wrapped(guarantee, "  ")]
    lines += ["", *(_wrapped(remark, "- ") for remark in remarks(summary, notes))]
    return "\n".join(lines).rstrip()


def report_json(summary: Summary, notes: Sequence[str] = ()) -> str:
    """An infinite area is null, with `unbounded` true."""
    scene, region = summary.scene, summary.region
    overlays = {key: _overlay_document(summary.overlay(key)) for key in OVERLAYS}
    overlays["pareto"] |= {"sense": scene.sense, "area_from": summary.reference_corner.tolist()}
    overlays["fullcp"] |= {
        "epsilon": scene["epsilon"],
        "power": scene["power"],
        "center": None if region.center is None else region.center.tolist(),
        "unbounded": region.area == math.inf,
        "note": region.note,
    }
    document = {
        "n": summary.count,
        "dropped": scene.cloud.dropped,
        "source": scene.cloud.source,
        "columns": scene.cloud.columns,
        "axes": {name: scene[name] for name in AXIS_FIELDS},
        "confidence": scene["confidence"],
        **overlays,
        "notices": [{"kind": found.kind, "text": found.text} for found in scene_notices(scene)],
        "notes": list(notes),
    }
    return json.dumps(document, indent=2, allow_nan=False)


def _overlay_document(overlay: Overlay) -> dict[str, Any]:
    guarantee = overlay.guarantee
    return {
        "size" if overlay.symbol == "K" else "k": overlay.size,
        **_quantity_entries("area", overlay.area),
        **_quantity_entries("true_risk", overlay.risk),
        "guarantee": {
            "name": guarantee.name,
            **_quantity_entries("risk", guarantee.quantity),
            "confidence": guarantee.confidence,
            "statement": guarantee.sentence,
        },
    }


def _quantity_entries(name: str, quantity: Quantity | None) -> dict[str, Any]:
    if quantity is None:
        return {name: None}
    value = float(quantity.value) if math.isfinite(quantity.value) else None
    error = {f"{name}_error": float(quantity.error)} if quantity.error else {}
    return {name: value, f"{name}_basis": str(quantity.basis), **error}


def _wrapped(text: str, indent: str) -> str:
    return textwrap.fill(text, 100, initial_indent=indent, subsequent_indent="  ")
