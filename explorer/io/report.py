"""A scene's summary as plain text and as strict JSON."""

import json
import math
import textwrap
from dataclasses import replace
from typing import Any

from explorer.core.quantity import Quantity, counted, percent
from explorer.io.convexity import convexity_document
from explorer.io.names import clean_name
from explorer.scene.cloud import Cloud
from explorer.scene.front_rows import front_listing, front_rows
from explorer.scene.notices import scene_notices
from explorer.scene.settings.common import AXIS_FIELDS, OVERLAYS
from explorer.scene.summary import Overlay, Summary

RESIDUALS = "Residuals must come from rows that the model was not fitted on, or no guarantee holds."
_MOST_LISTED = 30


def heading_lines(summary: Summary) -> list[str]:
    """What was analysed, and how."""
    scene, cloud = summary.scene, summary.scene.cloud
    x, y = map(clean_name, scene.axis_titles)
    dropped = f"; {counted(cloud.dropped, 'row')} dropped" if cloud.dropped else ""
    return [
        replace(cloud, source=clean_name(cloud.source)).description,
        f"x: {x}; y: {y}{dropped}",
        f"epsilon {scene['epsilon']:g}, power {scene['power']:g}, confidence "
        f"{percent(scene['confidence'])}, sense {' and '.join(scene.sense)}",
    ]


def overlay_facts(summary: Summary, key: str) -> tuple[str, str]:
    """An overlay's size, area and true risk in one line, and its guarantee in another."""
    overlay = summary.overlay(key)
    rule, note, sentence = overlay.rule, overlay.fit.note, overlay.guarantee.sentence
    where = " inside the cloud's bounding box" if overlay.fit.is_cut_off else ""
    facts = [
        f"{rule.symbol} = {overlay.size:,} ({rule.size_words})",
        f"area {overlay.area.text(digits=4)}{where}",
    ]
    if overlay.risk is not None:
        facts.append(f"true risk {overlay.risk.text(percent=True)}")
    return ", ".join(facts), sentence if note in sentence else f"{note} {sentence}"


def remarks(summary: Summary) -> list[str]:
    found = [f"{notice.title}. {notice.text}" for notice in scene_notices(summary.scene)]
    cloud = summary.scene.cloud
    return [*found, *cloud.notes.splitlines(), *([RESIDUALS] if cloud.private else [])]


def report_text(summary: Summary) -> str:
    lines = [*heading_lines(summary), "The risk is the chance that a new point falls outside."]
    for key, label in OVERLAYS.items():
        facts, guarantee = overlay_facts(summary, key)
        lines += ["", f"{label}: {facts}", _wrapped(guarantee, "  ")]
    if summary.scene.cloud.rows.are_named and summary.count:
        listing = front_listing(summary, _MOST_LISTED)
        table = [list(map(clean_name, cells)) for cells in (listing.header, *listing.cells)]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        padded = ("  ".join(map(str.ljust, cells, widths)).rstrip() for cells in table)
        lines += ["", listing.caption, *(f"  {line}" for line in padded)]
    lines += ["", *(_wrapped(remark, "- ") for remark in remarks(summary))]
    return "\n".join(lines).rstrip()


def report_json(summary: Summary) -> str:
    """An infinite area is null, with `unbounded` true."""
    scene = summary.scene
    overlays = {key: _overlay_document(summary.overlay(key)) for key in OVERLAYS}
    document = {
        "n": summary.count,
        "dropped": scene.cloud.dropped,
        "source": scene.cloud.source,
        "edits": scene.cloud.edits,
        "columns": scene.cloud.columns,
        "axes": {name: scene[name] for name in AXIS_FIELDS},
        "confidence": scene["confidence"],
        **overlays,
        "convexity": convexity_document(summary),
        "front": [_point_document(scene.cloud, row) for row in front_rows(summary)],
        "notices": [{"kind": found.kind, "text": found.text} for found in scene_notices(scene)],
        "notes": scene.cloud.notes.splitlines(),
    }
    return json.dumps(document, indent=2, allow_nan=False)


def _point_document(cloud: Cloud, row: int) -> dict[str, Any]:
    rows = cloud.rows
    return {
        "point": int(rows.numbers[row]),
        "line": int(rows.lines[row]) or None,
        "label": rows.text(rows.label, row) or None,
        "group": rows.text(rows.group, row) or None,
        "values": cloud.points[row].tolist(),
    }


def _overlay_document(overlay: Overlay) -> dict[str, Any]:
    guarantee = overlay.guarantee
    return {
        "size" if overlay.rule.has_boundary else "k": overlay.size,
        **overlay.rule.options,
        **overlay.fit.details,
        "note": overlay.fit.note,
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
