"""A model's outputs as columns of a table, and their residuals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.checks import InputError, as_floats, check_finite_rows, quoted
from explorer.core.types import Floats

MAX_OUTPUTS = 50

_TRUTH = {"true", "truth", "actual", "actuals", "obs", "observed", "measured", "target", "real"}
_PREDICTION = {"pred", "preds", "predicted", "prediction", "forecast", "hat", "fitted", "estimate"}
_SCALE = {"sd", "std", "sigma", "scale", "stddev", "noise"}


@dataclass(frozen=True)
class Output:
    """Column names. Without a `prediction`, the column `truth` holds residuals already."""

    truth: str
    prediction: str = ""
    scale: str = ""

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.truth, self.prediction, self.scale)))

    @property
    def formula(self) -> str:
        """
        >>> Output("load", "load_pred", "load_sd").formula
        '(load − load_pred) ÷ load_sd'
        """
        if not self.prediction:
            return f"{self.truth} ÷ {self.scale}" if self.scale else self.truth
        residual = f"{self.truth} − {self.prediction}"
        return f"({residual}) ÷ {self.scale}" if self.scale else residual


def stored_outputs(stored: Any) -> tuple[Output, ...]:
    """The outputs in a file, which lists `vars(output)` for each."""
    try:
        outputs = tuple(Output(**names) for names in stored)
        if all(isinstance(name, str) for output in outputs for name in vars(output).values()):
            return outputs
    except TypeError:
        pass
    raise InputError(f"outputs must name columns as truth, prediction and scale: {quoted(stored)}.")


def paired(names: Sequence[str]) -> list[Output]:
    """The outputs that these column names suggest, each with its noise scale if it has one.

    >>> [output.columns for output in paired(["load_true", "Pred load", "wind", "windHat", "id"])]
    [('load_true', 'Pred load'), ('wind', 'windHat')]
    """
    words = {name: _words(name) for name in names}

    def marked(marks: set[str], ignored: set[str]) -> dict[tuple[str, ...], str]:
        return {
            tuple(word for word in parts if word not in marks | ignored): name
            for name, parts in reversed(words.items())
            if marks & set(parts)
        }

    scales = marked(_SCALE, _PREDICTION)
    predictions = marked(_PREDICTION, set())
    truths = {parts: name for name, parts in words.items()} | marked(_TRUTH, set())
    found = [
        Output(truths[stem], prediction, scales.get(stem, ""))
        for stem, prediction in predictions.items()
        if stem in truths and truths[stem] != prediction and prediction not in scales.values()
    ]
    return sorted(found, key=lambda output: list(names).index(output.truth))


def _words(name: str) -> tuple[str, ...]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=\by)(?=hat|pred|true)", " ", name)
    return tuple(re.findall(r"[^\W\d_]+|\d+", spaced.lower()))


def residuals(truth: ArrayLike, prediction: ArrayLike | None, scale: ArrayLike | None) -> Floats:
    """(truth - prediction) / scale, of any shape. The result is still to be checked."""
    values = as_floats(truth, "points")
    with np.errstate(over="ignore", invalid="ignore"):
        if prediction is not None:
            values = values - matching(prediction, "prediction", values.shape)
        return values if scale is None else values / noise_scales(scale, values.shape)


def matching(values: ArrayLike, name: str, shape: tuple[int, ...]) -> Floats:
    """Finite numbers of this shape, or one row or one number that serves for all."""
    array = as_floats(values, name)
    if array.shape not in (shape, shape[1:], ()):
        raise InputError(f"{name} must have shape {shape}, not {array.shape}.")
    check_finite_rows(np.atleast_1d(array), name)
    return array


def noise_scales(scale: ArrayLike, shape: tuple[int, ...]) -> Floats:
    scales = matching(scale, "scale", shape)
    if (scales <= 0).any():
        raise InputError(f"Every noise scale must be above 0, and one is {quoted(scales.min())}.")
    return scales
