"""`boundary-explorer calibrate FILE` and `check REGION FILE`: make a region, and test it."""

import argparse
import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from explorer.cli.arguments import Parser, add_file_options, draft_of, writing
from explorer.core.binomial import Tally
from explorer.core.calibrated import file
from explorer.core.calibrated.coverage import groups
from explorer.core.calibrated.outputs import Output
from explorer.core.calibrated.region import CalibratedRegion
from explorer.core.calibrated.shapes import SHAPES
from explorer.core.calibrated.target import Target
from explorer.core.checks import InputError
from explorer.core.notices import order_notice
from explorer.core.quantity import counted, percent
from explorer.core.types import Bools
from explorer.io.draft import Draft
from explorer.io.residuals import predictions_and_scales
from explorer.scene.cloud import Cloud
from explorer.scene.deploy import deployed, promise_of
from explorer.scene.model import Scene

_CHECK_CONFIDENCE = 0.95


def calibrate(words: Sequence[str]) -> int:
    parser = _parser("calibrate", "Find a small region that keeps a promise about two outputs.")
    parser.add_argument("--shape", choices=SHAPES, default="auto", help="default: %(default)s")
    parser.add_argument("--risk", type=float, default=0.1, help="share to miss (%(default)s)")
    promise = parser.add_mutually_exclusive_group()
    promise.add_argument("--confidence", type=float, default=0.95, help="default: %(default)s")
    promise.add_argument("--average", action="store_true", help="promise the mean risk instead")
    parser.add_argument("--seed", type=int, default=0, help="of the split (%(default)s)")
    parser.add_argument("--out", type=Path, metavar="REGION", help="save the region as JSON")
    arguments = parser.parse_args(words)
    target = Target(arguments.risk, None if arguments.average else arguments.confidence)
    cloud = _draft(arguments).read(suggest=False)
    settings = {
        "epsilon": target.risk,
        "confidence": arguments.confidence,
        "calibrated.promise": "average" if arguments.average else "confidence",
        "calibrated.shape": arguments.shape,
        "split_seed": arguments.seed,
    }
    scene = Scene(cloud, settings)
    region = deployed(scene)
    if region.level is None:
        raise InputError(
            f"To miss {target} takes {target.rows_needed:,} rows, not {region.rows:,}."
        )
    saved = "Add --out region.json to save it."
    if arguments.out:
        with writing("--out", arguments.out, arguments.file):
            region.save(arguments.out)
        saved = f"Saved as {arguments.out}. {file.privacy_note(region)}"
    promised, order = promise_of(region, scene), order_notice(cloud.points)
    notes = [*cloud.notes.splitlines(), *([f"{order.title}. {order.text}"] if order else [])]
    document = {
        "shape": region.shape,
        "area": region.area,
        "area_error": region.area_error,
        "risk": promised.risk,
        "confidence": promised.confidence,
        "shaping": len(region.shaping),
        "calibrating": region.rows - len(region.shaping),
        "rank": region.size,
        "limits": dict(zip(cloud.columns, region.level.bounds.T.tolist(), strict=True)),
        "notes": notes,
    }
    lines = [
        f"A region that misses {target}, from {cloud.description}.",
        f"Shape: {region.shape}, with area {region.level.area.text()}. "
        f"{document['shaping']:,} rows shape it and {document['calibrating']:,} calibrate it.",
        *(f"  {name}: {low} to {high}" for name, low, high in region.limits),
        str(promised),
        *notes,
        saved,
    ]
    print(json.dumps(document, indent=2) if arguments.json else "\n".join(lines))
    return 0


def check(words: Sequence[str]) -> int:
    """Returns 1 where the rows are clearly missed more often than the region promises."""
    parser = _parser("check", "Test new rows against a saved region.", region=True)
    parser.add_argument("--out", type=Path, metavar="CSV", help="write each row's answer")
    arguments = parser.parse_args(words)
    region = file.read_region(arguments.region)
    draft = _draft(arguments)
    _choose_like(region, draft)
    cloud = draft.read(suggest=False)
    if any(output.scale for output in cloud.outputs) != region.scaled:
        needs = "with noise scales: give --scales" if region.scaled else "without noise scales"
        raise InputError(f"This region was calibrated {needs}.")
    inside = region.accepts(cloud.points)
    if arguments.out:
        with writing("--out", arguments.out, arguments.file, arguments.region):
            arguments.out.write_bytes(_rows_csv(region, draft, cloud, inside))

    assert region.rule.target is not None
    target, rows = region.rule.target, cloud.rows
    missed = Tally.of(~inside, _CHECK_CONFIDENCE)
    parts = groups(rows.columns[rows.group]) if rows.group else {}
    by_group = {name: Tally.of(~inside[part], _CHECK_CONFIDENCE) for name, part in parts.items()}
    broken = missed.low > target.risk
    notes = cloud.notes.splitlines()
    if region.level and region.level.passes_through(cloud.points):
        notes.append("These rows seem to include those that made the region, which flatters it.")
    document = {
        "rows": missed.count,
        "missed": missed.hits,
        "miss_rate_interval": [missed.low, missed.high],
        "promised_risk": target.risk,
        "above_promise": broken,
        "missed_lines": rows.lines[~inside].tolist(),
        "groups": {
            name: {"rows": group.count, "missed": group.hits} for name, group in by_group.items()
        },
        "notes": notes,
    }
    lines = [
        f"The region misses {_misses(missed)} at {percent(_CHECK_CONFIDENCE)} confidence.",
        f"That is {'clearly above' if broken else 'in line with'} its promise of {target}.",
        *(f"  {name}: {_misses(group)}" for name, group in by_group.items()),
        *notes,
    ]
    print(json.dumps(document, indent=2) if arguments.json else "\n".join(lines))
    return int(broken)


def _parser(command: str, description: str, region: bool = False) -> Parser:
    parser = Parser(prog=f"boundary-explorer {command}", description=description)
    if region:
        parser.add_argument("region", metavar="REGION", help="a saved region")
    parser.add_argument(
        "file", metavar="FILE", help="a table of residuals, or of truths and predictions"
    )
    add_file_options(parser)
    pair = {"nargs": 2, "metavar": ("X", "Y")}
    parser.add_argument("--predictions", **pair, help="columns to subtract from --columns")  # type: ignore[arg-type]
    parser.add_argument("--scales", **pair, help="columns of noise scales to divide by")  # type: ignore[arg-type]
    parser.add_argument("--json", action="store_true", help="print strict JSON")
    return parser


def _draft(arguments: argparse.Namespace) -> Draft:
    if arguments.predictions and not arguments.columns:
        raise InputError("--predictions needs --columns, which names the true values.")
    draft = draft_of(arguments, arguments.columns)
    return replace(
        draft, predictions=arguments.predictions or ("", ""), scales=arguments.scales or ("", "")
    )


def _choose_like(region: CalibratedRegion, draft: Draft) -> None:
    """Columns that the command does not name are those that the region was made from."""
    if len(region.outputs) != 2:
        raise InputError(
            f"The command checks two outputs, and this region has {len(region.outputs)}. "
            "Use explorer.read_region."
        )
    if draft.columns is None and all(output.truth for output in region.outputs):
        draft.take(region.outputs)


def _misses(missed: Tally) -> str:
    share = missed.share.figure(percent=True)
    return (
        f"{missed.hits:,} of {counted(missed.count, 'row')} ({share}): a risk of {missed.interval}"
    )


def _rows_csv(region: CalibratedRegion, draft: Draft, cloud: Cloud, inside: Bools) -> bytes:
    from explorer.io.exports import Columns, csv_bytes

    assert draft.found is not None
    outputs = cloud.outputs or tuple(map(Output, cloud.columns))
    kept = np.isin(draft.found.lines, cloud.rows.lines)
    predictions, scales = (part[kept] for part in predictions_and_scales(draft.found, outputs))
    low, high = region.intervals(predictions, scales if region.scaled else None)
    columns: Columns = [(cloud.rows.unit, cloud.rows.lines), ("inside", inside)]
    for axis, name in enumerate(draft.found.columns):
        columns += [(f"{name}_low", low[:, axis]), (f"{name}_high", high[:, axis])]
    return csv_bytes(columns)
