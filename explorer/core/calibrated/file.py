"""Region files: versioned JSON that holds all that membership needs."""

import json
import math
from dataclasses import asdict
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from explorer.core.calibrated.coordinates import Coordinates
from explorer.core.calibrated.level import LevelSet
from explorer.core.calibrated.outputs import MAX_OUTPUTS, stored_outputs
from explorer.core.calibrated.region import CalibratedRegion
from explorer.core.calibrated.shapes import SCORES, NeighbourScore, ShapeScore
from explorer.core.calibrated.target import FEWEST_SHAPING, MOST_SHAPING, Target
from explorer.core.checks import (
    MAX_POINTS,
    MAX_SEED,
    InputError,
    as_floats,
    check_choice,
    check_integer,
    check_number,
    quoted,
)
from explorer.core.rules.calibrated import Calibrated
from explorer.core.types import Floats

FORMAT = "boundary-explorer-region"
VERSION = 1
MAX_BYTES = 5 * 2**20


def read_region(path: str | PathLike[str]) -> CalibratedRegion:
    """The region in a file that `save`, the app or the `calibrate` command wrote.

    Parameters
    ----------
    path
        The JSON file.

    Returns
    -------
    CalibratedRegion
        With `contains`, `intervals`, `area` and `guarantee`.

    Examples
    --------
    >>> import explorer, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     explorer.calibrate(explorer.distribution("gaussian").sample(1, 500)).save(f"{folder}/r")
    ...     read_region(f"{folder}/r").contains([(0, 0), (3, 3)]).tolist()
    [True, False]
    """
    try:
        with Path(path).open("rb") as file:
            return loads(file.read(MAX_BYTES + 1))
    except (OSError, TypeError) as error:
        raise InputError(f"Cannot read the region {quoted(str(path))}: {error}.") from None


def write_region(region: CalibratedRegion, path: str | PathLike[str]) -> None:
    text = dumps(region)
    try:
        Path(path).write_text(text, encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write {quoted(str(path))}: {error.strerror}.") from None


def privacy_note(region: CalibratedRegion) -> str:
    """What the file gives away."""
    if region.level and isinstance(region.level.score, NeighbourScore):
        return f"The file holds {region.rule.shaping:,} rows of your data, as residuals."
    return "The file holds no rows of your data, only the region's measurements."


def dumps(region: CalibratedRegion) -> str:
    if region.level is None:
        raise InputError(f"There is nothing to save. {region.note}")
    score, rule, calibrating = region.level.score, region.rule, region.rule.counted(region.rows)
    target = rule.target or Target(math.nextafter(rule.rank / (calibrating + 1), 1), None)
    document = {
        "format": FORMAT,
        "version": VERSION,
        "about": f"Misses {target}. {privacy_note(region)}",
        "outputs": [asdict(output) for output in region.outputs],
        "scaled": region.scaled,
        "risk": target.risk,
        "confidence": target.confidence,
        "seed": rule.split_seed,
        "shaping": rule.shaping,
        "calibrating": calibrating,
        "rank": region.size,
        "shape": score.name,
        "threshold": float(region.level.threshold),
        **{name: values.tolist() for name, values in vars(score.coordinates).items()},
    }
    if isinstance(score, NeighbourScore):
        document |= {"nearest": score.nearest, "rows": score.rows.tolist()}
    lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in document.items())
    return "{\n  " + ",\n  ".join(lines) + "\n}\n"


def loads(content: str | bytes) -> CalibratedRegion:
    if len(content) > MAX_BYTES:
        raise InputError(f"A region file may take at most {MAX_BYTES // 2**20} MB.")
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"This is not a region: its JSON is broken ({str(error)[:120]})."
        ) from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f'This is not a region file: it lacks "format": "{FORMAT}".')
    version = check_integer(document.get("version"), "The region's version", 1, 10**6)
    if version > VERSION:
        raise InputError(
            f"This region has format version {version}, and this Boundary Explorer reads up to "
            f"version {VERSION}. Upgrade it to open the region."
        )
    try:
        return _region(document)
    except KeyError as error:
        raise InputError(f"The region file lacks {error}.") from None


def _region(document: dict[str, Any]) -> CalibratedRegion:
    outputs = stored_outputs(document["outputs"])
    check_integer(len(outputs), "The number of outputs", 1, MAX_OUTPUTS)
    target = Target(document["risk"], document["confidence"])
    shaping = check_integer(document["shaping"], "shaping", FEWEST_SHAPING, MOST_SHAPING)
    calibrating = check_integer(document["calibrating"], "calibrating", 1, MAX_POINTS)
    rank = check_integer(document["rank"], "For this promise, rank", 1, target.rank(calibrating))
    threshold = check_number(document["threshold"], "threshold", 0, 1e150, strict=True)
    level = LevelSet(_score(document, shaping, len(outputs)), threshold)
    seed = check_integer(document["seed"], "seed", 0, MAX_SEED)
    if not isinstance(scaled := document["scaled"], bool):
        raise InputError(f"scaled must be true or false, not {quoted(scaled)}.")
    rule = Calibrated(rank, shaping, level.score.name, split_seed=seed, target=target)
    points, none = np.empty((0, len(outputs))), np.arange(0)
    return CalibratedRegion(rule, points, shaping + calibrating, level, none, none, outputs, scaled)


def _score(document: dict[str, Any], shaping: int, dims: int) -> ShapeScore:
    def array(name: str, *shape: int) -> Floats:
        values = as_floats(document[name], name)
        if values.shape != shape or not (np.abs(values) < 1e150).all():
            raise InputError(f"{name} must hold finite numbers in the shape {shape}.")
        return values

    coordinates = Coordinates(
        array("center", dims), array("scales", dims), array("turn", dims, dims)
    )
    if coordinates.scales.min() <= 0 or np.linalg.slogdet(coordinates.turn)[0] <= 0:
        raise InputError("The region's scales and the determinant of its turn must be above 0.")
    kind = SCORES[check_choice(document["shape"], "shape", SCORES)]
    if kind is not NeighbourScore:
        return kind(coordinates)
    nearest = check_integer(document["nearest"], "nearest", 1, shaping - 1)
    return NeighbourScore(coordinates, array("rows", shaping, dims), nearest)
